#pragma once

#include <QString>

namespace trainyard {

/// Where one user's settings, data and cache are kept.
struct Profile
{
    /// In the XDG folders.
    static Profile standard();
    static Profile inFolder(const QString &root);

    /// Creates the folders, closed to other users.
    void create() const;
    QString accountCache(const QString &accountId) const { return cache + '/' + accountId; }
    /// Spans all accounts.
    QString workspaceListCache() const { return cache + "/workspaces.cache"; }

    QString config;
    QString data;
    QString cache;
};

} // namespace trainyard
