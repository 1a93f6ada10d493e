#include "draft_claim.h"

#include "app/core/task.h"

#include <QDir>
#include <QLockFile>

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
    Task::inOrder([lock = m_lock] { lock->unlock(); }); // After the draft's last save.
}

bool DraftClaim::claim(const QString &path)
{
    m_path = path;
    m_lock = std::make_shared<QLockFile>(path + ".open");
    m_lock->setStaleLockTime(0);
    // Where nothing can be written, the first save says so.
    return m_lock->tryLock() || m_lock->error() != QLockFile::LockFailedError;
}

} // namespace trainyard
