#pragma once

#include "app/core/run_service.h"
#include "connection.h"

#include <QDeadlineTimer>

namespace trainyard::azure {

/// Brings a run's metrics into a store on disk, asking only for what is new.
class AzureMetricFeed : public MetricFeed
{
public:
    AzureMetricFeed(ConnectionPtr connection, QString runName, QString folder);

    MetricStore store() const override { return MetricStore(m_folder); }
    Backlog sync(const Run &run, const std::function<void()> &onGained, const std::stop_token &stop) override;

private:
    /// The id of each metric's latest point; empty where the service does not say.
    QMap<QString, QString> latestPoints(const Service &service, const std::stop_token &stop) const;
    void fetch(const Service &service, const QString &name, std::optional<qint64> lookBack,
               const std::function<void()> &onGained, const std::stop_token &stop);

    const ConnectionPtr m_connection;
    const QString m_runName;
    const QString m_folder;
    QMap<QString, QString> m_latest;
    QDeadlineTimer m_nextWideLook;
    std::mutex m_mutex;
};

} // namespace trainyard::azure
