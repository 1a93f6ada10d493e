#pragma once

#include "app/core/run_service.h"
#include "run_folder.h"

namespace trainyard {

class LocalRuns : public RunService
{
public:
    explicit LocalRuns(QString root) : m_root(std::move(root)) {}

    QList<Run> all(const QDateTime &since, const std::stop_token &stop) const;

    void list(const QDateTime &since, const OnRuns &onRuns, const std::stop_token &stop) override;
    Run get(const QString &name, const std::stop_token &stop) override;
    QList<Run> children(const QString &name, const std::stop_token &stop) override;
    bool isJobOfItsOwn(const QString &name, const std::stop_token &stop) override;
    QList<RunEndpoint> endpoints(const QString &, const std::stop_token &) override { return {}; }
    void cancel(const QString &name, const std::stop_token &stop) override;
    Run edit(const QString &name, const RunEdit &edit, const std::stop_token &stop) override;
    void remove(const QString &name) override;
    QString studioLink(const QString &, const std::stop_token &) override { return {}; }
    QStringList outputNames(const QString &name, const std::stop_token &stop) override
    {
        return get(name, stop).outputs;
    }
    QList<StoredFile> files(const QString &name, const QString &output, const std::stop_token &stop) override;
    std::unique_ptr<LogFeed> followLogs(const QString &name) override;
    std::unique_ptr<MetricFeed> followMetrics(const QString &name) override;
    std::chrono::milliseconds pollInterval() const override { return std::chrono::milliseconds(150); }

private:
    RunFolder folderOf(const QString &name) const;

    const QString m_root;
    std::atomic<qint64> m_listedAt = 0;
};

} // namespace trainyard
