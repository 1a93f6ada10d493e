#include "draft_claim.h"

#include "app/core/file_lock.h"
#include "app/core/task.h"

#include <QDir>

namespace trainyard {

DraftClaim::DraftClaim(const Profile &profile)
{
    const QDir folder(profile.data);
    for (const QString &name : folder.entryList({"draft*.json"}, QDir::Files, QDir::Time)) {
        if (claim(folder.filePath(name)))
            return;
    }
    for (int n = 1; !claim(folder.filePath(n == 1 ? "draft.json" : QString("draft-%1.json").arg(n)));)
        ++n;
}

DraftClaim::~DraftClaim()
{
    Task::inOrder([lock = std::move(m_lock)]() mutable { lock.reset(); }); // After the draft's last save.
}

bool DraftClaim::claim(const QString &path)
{
    m_path = path;
    try {
        m_lock = std::make_shared<FileLock>(path + ".open", std::stop_token(), FileLock::IfHeld::Throw);
        return true;
    } catch (const Error &error) {
        return error.kind != Error::Kind::Conflict; // Where nothing can be written, the first save says so.
    }
}

} // namespace trainyard
