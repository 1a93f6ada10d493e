#pragma once

#include <QFile>

#include <stop_token>

namespace trainyard {

/// Gives one thread of one process at a time the use of something in a profile that several processes share.
/// The kernel frees it when its holder dies, whereas a QLockFile stays locked if that happens while it is written.
class FileLock
{
    Q_DISABLE_COPY_MOVE(FileLock)

public:
    enum class IfHeld { Wait, Throw };

    explicit FileLock(const QString &path, const std::stop_token &stop = {}, IfHeld ifHeld = IfHeld::Wait);
    ~FileLock();

private:
    bool tryToLock();

    QFile m_file;
};

} // namespace trainyard
