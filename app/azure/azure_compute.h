#pragma once

#include "app/core/workspace.h"
#include "connection.h"

namespace trainyard::azure {

class AzureCompute : public ComputeService, public ComputeManager
{
public:
    explicit AzureCompute(ConnectionPtr connection) : m_connection(std::move(connection)) {}

    ComputeCatalogue catalogue(const std::stop_token &stop) override;
    /// A recent catalogue, with the named compute looked up by itself if the list lacks it.
    ComputeCatalogue catalogueWith(const QString &name, const std::stop_token &stop);
    QList<ComputeNode> nodes(const QString &name, const std::stop_token &stop) override;

    void create(const NewCluster &cluster, const std::stop_token &stop) override;
    void resize(const QString &name, const Scaling &scaling, const std::stop_token &stop) override;
    void perform(const QString &name, Action action, const std::stop_token &stop) override;

private:
    ComputeCatalogue fetch(const std::stop_token &stop);
    QList<QJsonObject> regionalList(const QString &what, const std::stop_token &stop) const;
    void change(const Service::Call &call, const std::stop_token &stop);

    const ConnectionPtr m_connection;
    Memo<QList<QJsonObject>> m_sizes{std::chrono::hours(1)};
    Memo<ComputeCatalogue> m_recent{std::chrono::seconds(30)};
};

} // namespace trainyard::azure
