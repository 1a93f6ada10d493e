#pragma once

#include <QLockFile>

#include <stop_token>

namespace trainyard {

/// Gives one thread of one process at a time the use of something in a profile that several processes share.
class FileLock
{
public:
    explicit FileLock(const QString &path, const std::stop_token &stop = {});

private:
    QLockFile m_lock;
};

} // namespace trainyard
