#pragma once

#include "app/core/run_service.h"
#include "connection.h"

namespace trainyard::azure {

class AzureRuns : public RunService
{
public:
    explicit AzureRuns(ConnectionPtr connection) : m_connection(std::move(connection)) {}

    void list(const QDateTime &since, const OnRuns &onRuns, const std::stop_token &stop) override;
    Run get(const QString &name, const std::stop_token &stop) override;
    QList<Run> children(const QString &name, const std::stop_token &stop) override;
    bool isJobOfItsOwn(const QString &name, const std::stop_token &stop) override;
    QList<RunEndpoint> endpoints(const QString &name, const std::stop_token &stop) override;
    void cancel(const QString &name, const std::stop_token &stop) override;
    Run edit(const QString &name, const RunEdit &edit, const std::stop_token &stop) override;
    void remove(const QString &name) override;
    QString studioLink(const QString &name, const std::stop_token &stop) override;
    QStringList outputNames(const QString &name, const std::stop_token &stop) override;
    QList<StoredFile> files(const QString &name, const QString &output, const std::stop_token &stop) override;
    std::unique_ptr<LogFeed> followLogs(const QString &name) override;
    std::unique_ptr<MetricFeed> followMetrics(const QString &name) override;
    std::chrono::milliseconds pollInterval() const override { return std::chrono::seconds(1); }

private:
    void addNodes(Run &run, const std::stop_token &stop);
    QJsonObject experiments(const std::stop_token &stop);
    QList<Run> runsOf(const QString &experimentId, const QString &experiment, const QDateTime &since,
                      const std::stop_token &stop) const;
    QString experimentOf(const QJsonObject &run, const std::stop_token &stop);
    void addParamsAndMetrics(Run &run, const std::stop_token &stop) const;
    QJsonObject outputsOf(const QString &name, const std::stop_token &stop) const;
    QString outputUri(const QString &name, const QString &output, const std::stop_token &stop) const;
    QList<StoredFile> artifacts(const QString &name, const std::stop_token &stop) const;
    QString spoolOf(const QString &name) const;

    const ConnectionPtr m_connection;
    Memo<QJsonObject> m_jobs{std::chrono::hours(24)};
    Memo<Run> m_finishedChildren{std::chrono::minutes(2)};
    Memo<QJsonObject> m_experiments{std::chrono::hours(1)}; ///< Names by id.
};

} // namespace trainyard::azure
