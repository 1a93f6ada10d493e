#include "file_lock.h"

#include "models/base/files.h"
#include "models/base/tr.h"
#include "task.h"

#include <sys/file.h>
#include <sys/stat.h>

namespace trainyard {

FileLock::FileLock(const QString &path, const std::stop_token &stop, IfHeld ifHeld) : m_file(path + ".lock")
{
    using namespace std::chrono_literals;
    while (!tryToLock()) {
        if (ifHeld == IfHeld::Throw)
            throw Error(Tr::tr("%1 is in use.").arg(path), {}, Error::Kind::Conflict);
        sleepFor(5ms, stop);
    }
}

FileLock::~FileLock()
{
    QFile::remove(m_file.fileName()); // While it is still held.
}

bool FileLock::tryToLock()
{
    m_file.close();
    openFile(m_file, QIODevice::Append);
    if (flock(m_file.handle(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK)
            throw Error(m_file.fileName() + ": " + qt_error_string(errno) + '.');
        return false;
    }
    // The last holder may have removed the file since it was opened.
    struct stat held = {};
    struct stat named = {};
    return fstat(m_file.handle(), &held) == 0 && stat(QFile::encodeName(m_file.fileName()), &named) == 0
           && held.st_ino == named.st_ino;
}

} // namespace trainyard
