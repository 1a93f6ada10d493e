#pragma once

#include "app/core/workspace.h"

namespace trainyard {

/// Datastores that are named folders, so that one job file finds its data here and on Azure.
class LocalData : public DataService, public LocalDataManager
{
public:
    explicit LocalData(QString root) : m_root(std::move(root)) {}

    /// Where a job's URI is on this disk; empty if it is only on Azure.
    QString locate(const QString &uri) const;
    QString standInFor(const QString &uri) const;

    QList<Datastore> datastores(const std::stop_token &stop) override;
    void list(const QString &datastore, const QString &folder, Depth depth, const OnFiles &onFiles,
              const std::stop_token &stop) override;
    StoredFile file(const QString &datastore, const QString &path, const std::stop_token &stop) override;
    bool upload(const QString &datastore, const QString &path, const QString &localFile, Existing existing,
                Progress &progress, const std::stop_token &stop) override;

    void addDatastore(const QString &name, const QString &folder) override;
    void removeDatastore(const QString &name) override;
    void setStandIn(const QString &uri, const QString &path) override;

private:
    QMap<QString, QString> folders() const;
    QString pathOnDisk(const QString &datastore, const QString &path) const;
    QMap<QString, QString> stored(const QString &section) const;
    void store(const QString &section, const QString &key, const QJsonValue &value);

    const QString m_root;
};

} // namespace trainyard
