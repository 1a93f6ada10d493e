#pragma once

#include "app/core/workspace.h"
#include "connection.h"

namespace trainyard::azure {

class AzureData : public DataService
{
public:
    explicit AzureData(ConnectionPtr connection) : m_connection(std::move(connection)) {}

    QList<Datastore> datastores(const std::stop_token &stop) override;
    void list(const QString &datastore, const QString &folder, Depth depth, const OnFiles &onFiles,
              const std::stop_token &stop) override;
    StoredFile file(const QString &datastore, const QString &path, const std::stop_token &stop) override;
    bool upload(const QString &datastore, const QString &path, const QString &localFile, Existing existing,
                Progress &progress, const std::stop_token &stop) override;

private:
    const ConnectionPtr m_connection;
};

} // namespace trainyard::azure
