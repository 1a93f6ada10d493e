#pragma once

#include "app/core/live/session.h"
#include "keychain.h"
#include "notifier.h"
#include "ui/shell/main_window.h"

namespace trainyard {

/// The window, wired to Azure, This computer and the desktop's services.
class Desktop
{
public:
    Desktop(const Profile &profile, const QString &supervisorProgram);

    MainWindow &window() { return m_window; }
    Session &session() { return m_session; }

private:
    /// Destroyed after all that starts work, and before the keychain that the work may call.
    struct WorkGuard
    {
        ~WorkGuard() { Task::waitForAll(); }
    };

    const std::shared_ptr<Keychain> m_keychain = std::make_shared<Keychain>();
    WorkGuard m_workGuard;
    Notifier m_notifier;
    Session m_session;
    MainWindow m_window;
    Task m_trimming;
};

} // namespace trainyard
