#pragma once

#include "models/run/log_file.h"
#include "models/run/metric_store.h"
#include "models/run/run.h"
#include "stored_file.h"

#include <QSet>

#include <chrono>
#include <memory>

namespace trainyard {

enum class Backlog {
    More,     ///< Ask again at once.
    CaughtUp, ///< Ask again after the poll interval.
    Complete  ///< The run is over and all is on disk.
};

/// Keeps a run's status and logs on this disk up to date. For one thread at a time.
class LogFeed
{
public:
    struct State
    {
        Run run;
        QList<LogFile> logs;
        Backlog backlog = Backlog::CaughtUp;
    };
    struct Wishes
    {
        bool endFirst = false; ///< Let the end of a large log stand in while the rest is fetched.
        bool systemLogs = false;
    };

    virtual ~LogFeed() = default;
    /// What is on disk already. The run has no name if nothing is.
    virtual State cached() = 0;
    virtual State sync(const Wishes &wishes, const std::stop_token &stop) = 0;
};

/// Keeps a run's metric store up to date. For one thread at a time.
class MetricFeed
{
public:
    virtual ~MetricFeed() = default;
    virtual MetricStore store() const = 0;
    /// `onGained` tells of new points during a long fetch. Its calls never overlap.
    virtual Backlog sync(const Run &run, const std::function<void()> &onGained, const std::stop_token &stop) = 0;
};

struct RunEdit
{
    std::optional<QString> displayName;
    std::optional<bool> archived;
    QMap<QString, QString> setTags;
    QStringList removeTags;
};

/// JupyterLab, TensorBoard and the like, on a run's first node.
struct RunEndpoint
{
    QString name;
    QString status;
    QString link;    ///< To open, if it is safe to.
    QString details; ///< To copy.
    bool operator==(const RunEndpoint &) const = default;
};

class RunService
{
public:
    using OnRuns = std::function<void(const QList<Run> &)>;

    virtual ~RunService() = default;

    /// Every run created since then, children too; all runs if `since` is not valid. Calls to `onRuns` never overlap.
    virtual void list(const QDateTime &since, const OnRuns &onRuns, const std::stop_token &stop) = 0;
    virtual Run get(const QString &name, const std::stop_token &stop) = 0;
    virtual QList<Run> children(const QString &name, const std::stop_token &stop) = 0;
    virtual bool isJobOfItsOwn(const QString &name, const std::stop_token &stop) = 0;
    /// Only the run itself; see `cancelWithChildren`.
    virtual void cancel(const QString &name, const std::stop_token &stop) = 0;
    virtual Run edit(const QString &name, const RunEdit &edit, const std::stop_token &stop) = 0;
    /// Needs Ability::DeleteRuns.
    virtual void remove(const QString &name) = 0;
    /// Empty without Ability::Studio.
    virtual QString studioLink(const QString &name, const std::stop_token &stop) = 0;

    virtual QList<RunEndpoint> endpoints(const QString &name, const std::stop_token &stop) = 0;
    virtual QStringList outputNames(const QString &name, const std::stop_token &stop) = 0;
    /// A named output's files; with no name, the run's own logs and outputs.
    virtual QList<StoredFile> files(const QString &name, const QString &output, const std::stop_token &stop) = 0;

    virtual std::unique_ptr<LogFeed> followLogs(const QString &name) = 0;
    virtual std::unique_ptr<MetricFeed> followMetrics(const QString &name) = 0;
    virtual std::chrono::milliseconds pollInterval() const = 0;
};

void cancelWithChildren(RunService &runs, const QString &name, const std::stop_token &stop);

/// The files of the given outputs under the paths that `az ml job download` uses. An empty name is the run's own files.
QList<StoredFile> filesForDownload(RunService &runs, const QString &name, const QStringList &outputs,
                                   const std::stop_token &stop);

} // namespace trainyard
