#pragma once

#include "run_folder.h"

namespace trainyard {

/// An input's `path_on_compute`: a link that lasts while any run that uses it is alive.
class FixedPath
{
public:
    FixedPath(QString workspaceRoot, const QString &path);

    /// What keeps the path from leading to `target`; empty if nothing does.
    QString obstacleTo(const QString &target) const;
    void link(const QString &target, const RunFolder &run) const;
    void release(const RunFolder &run) const;

private:
    /// Forgets dead runs and `leaving`, and removes the link with the last of them. Returns the runs that are left.
    QStringList tidy(const QString &leaving = {}) const;
    QString describeObstacle(const QString &target, const QStringList &users) const;

    QString m_root;
    QString m_path;
    QString m_users; ///< A folder with a file for each run, which holds the link's target.
};

} // namespace trainyard
