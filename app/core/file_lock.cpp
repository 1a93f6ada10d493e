#include "file_lock.h"

#include "models/base/files.h"
#include "models/base/tr.h"
#include "task.h"

#include <QFileInfo>

namespace trainyard {

FileLock::FileLock(const QString &path, const std::stop_token &stop) : m_lock(path + ".lock")
{
    using namespace std::chrono_literals;
    makeFolder(QFileInfo(path).path());
    m_lock.setStaleLockTime(0); // Only the death of its owner frees a lock.
    while (!m_lock.tryLock()) {
        if (m_lock.error() != QLockFile::LockFailedError)
            throw Error(Tr::tr("Nothing can be written to %1.").arg(QFileInfo(path).path()),
                        Tr::tr("Is the disk full?"));
        sleepFor(5ms, stop);
    }
}

} // namespace trainyard
