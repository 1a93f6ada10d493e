#pragma once

#include "app/core/profile.h"

#include <memory>

namespace trainyard {

class FileLock;

/// Gives a window a draft file that no other window has open: the one that was saved last, or else a new one.
class DraftClaim
{
    Q_DISABLE_COPY_MOVE(DraftClaim)

public:
    explicit DraftClaim(const Profile &profile);
    ~DraftClaim();

    QString path() const { return m_path; }

private:
    bool claim(const QString &path);

    QString m_path;
    std::shared_ptr<FileLock> m_lock;
};

} // namespace trainyard
