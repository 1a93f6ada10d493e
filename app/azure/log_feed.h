#pragma once

#include "app/core/run_service.h"
#include "connection.h"

#include <QDeadlineTimer>

namespace trainyard::azure {

/// Whether a run ended long enough ago for its last uploads to have arrived.
bool hasSettled(const Run &run);

/// Spools a run's logs to disk. A spool's size is the offset to go on from, so any process can continue it.
class AzureLogFeed : public LogFeed
{
public:
    AzureLogFeed(ConnectionPtr connection, RunService &runs, QString runName, QString folder);

    State cached() override;
    State sync(const Wishes &wishes, const std::stop_token &stop) override;

private:
    struct Record
    {
        static auto members(auto &r) { return std::tie(r.run, r.names, r.unavailable, r.complete); }
        bool operator==(const Record &) const = default;

        Run run;
        QStringList names;
        QSet<QString> unavailable;
        QHash<QString, qint64> complete;
    };
    enum class Outcome { Nothing, Gained, Behind, Missing };

    QJsonObject details(const std::stop_token &stop) const;
    void dropWhatIsDamaged();
    void refreshRun(const QJsonObject &details, const std::stop_token &stop);
    Outcome fetch(const QString &name, const QUrl &link, qint64 budget, bool endFirst,
                  const std::stop_token &stop) const;
    QStringList spoolsOf(const QString &name) const;
    State state(Backlog backlog, bool endFirst) const;

    const ConnectionPtr m_connection;
    RunService &m_runs;
    const QString m_runName;
    const QString m_folder;
    Record m_record;
    QDeadlineTimer m_nextRunRefresh;
    QSet<QString> m_drained; ///< Logs that had nothing new after the run was over.
};

} // namespace trainyard::azure
