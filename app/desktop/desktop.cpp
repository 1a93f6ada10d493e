#include "desktop.h"

#include "app/azure/azure_directory.h"
#include "app/core/cache.h"
#include "app/local/local_workspace.h"

namespace trainyard {

Desktop::Desktop(const Profile &profile, const QString &supervisorProgram)
    : m_session(profile, openLocalWorkspace(profile, supervisorProgram), azure::openDirectory(profile, m_keychain))
    , m_window(m_session)
{
    m_trimming.start([cache = profile.cache](const std::stop_token &) { trimCache(cache); }, [] {},
                     [](const Error &) {});
    QObject::connect(m_keychain.get(), &Keychain::failed, &m_window,
                     [this](const QString &message) { m_window.report(Error(message)); });
    QObject::connect(
        &m_session, &Session::attention, &m_window,
        [this](const QString &title, const QString &text, const QString &workspaceId, const QString &runName) {
            m_notifier.show(title, text, [this, workspaceId, runName] {
                if (m_session.reopen(workspaceId))
                    m_window.openRun(runName);
                m_window.activateWindow();
            });
        });
}

} // namespace trainyard
