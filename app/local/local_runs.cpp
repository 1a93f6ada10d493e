#include "local_runs.h"

#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/tr.h"

#include <QDirIterator>

namespace trainyard {
namespace {

// The supervisor writes straight to where views read, so these feeds have nothing to fetch.
class FolderLogFeed : public LogFeed
{
public:
    explicit FolderLogFeed(RunFolder folder) : m_folder(std::move(folder)) {}

    State cached() override { return sync({}, {}); }
    State sync(const Wishes &, const std::stop_token &) override
    {
        const Run run = m_folder.load();
        return {run, m_folder.logs(), run.isFinished() ? Backlog::Complete : Backlog::CaughtUp};
    }

private:
    const RunFolder m_folder;
};

class FolderMetricFeed : public MetricFeed
{
public:
    explicit FolderMetricFeed(RunFolder folder) : m_folder(std::move(folder)) {}

    MetricStore store() const override { return m_folder.metrics(); }
    Backlog sync(const Run &run, const std::function<void()> &, const std::stop_token &) override
    {
        return run.isFinished() ? Backlog::Complete : Backlog::CaughtUp;
    }

private:
    const RunFolder m_folder;
};

} // namespace

RunFolder LocalRuns::folderOf(const QString &name) const
{
    return RunFolder(pathInside(m_root + "/runs", name));
}

QList<Run> LocalRuns::all(const QDateTime &since, const std::stop_token &stop) const
{
    QList<Run> runs;
    for (QDirIterator entries(m_root + "/runs", QDir::Dirs | QDir::NoDotAndDotDot); entries.hasNext();) {
        throwIfStopped(stop);
        const QFileInfo entry = entries.nextFileInfo();
        const RunFolder folder(entry.filePath());
        if ((since.isValid() && entry.lastModified() < since) || !folder.exists())
            continue;
        try {
            runs << folder.load();
        } catch (const Error &error) {
            runs.append({.name = entry.fileName(),
                         .status = RunStatus::Failed,
                         .created = entry.lastModified(),
                         .error = error.text()});
        }
    }
    return runs;
}

void LocalRuns::list(const QDateTime &since, const OnRuns &onRuns, const std::stop_token &stop)
{
    // A new run changes the folder's time. The slack covers a run that was being written during the last listing.
    constexpr qint64 slackSeconds = 2;
    const qint64 now = QDateTime::currentSecsSinceEpoch();
    if (since.isValid() && QFileInfo(m_root + "/runs").lastModified().toSecsSinceEpoch() + slackSeconds < m_listedAt)
        return;
    onRuns(all(since, stop));
    m_listedAt = now;
}

Run LocalRuns::get(const QString &name, const std::stop_token &)
{
    return folderOf(name).load();
}

QList<Run> LocalRuns::children(const QString &name, const std::stop_token &stop)
{
    QList<Run> found = all(get(name, stop).created.addSecs(-2), stop);
    found.removeIf([&name](const Run &run) { return run.parent != name; });
    return found;
}

bool LocalRuns::isJobOfItsOwn(const QString &name, const std::stop_token &)
{
    return QFileInfo::exists(folderOf(name).lifeLockPath());
}

void LocalRuns::cancel(const QString &name, const std::stop_token &stop)
{
    const RunFolder folder = folderOf(name);
    const Run run = folder.load();
    if (run.isFinished())
        return;
    if (!isJobOfItsOwn(name, stop))
        throw Error(Tr::tr("This run is part of its parent's script."), Tr::tr("Cancel %1 instead.").arg(run.parent));
    folder.requestCancel();
    folder.update([](Run &current) { current.status = current.isFinished() ? current.status : RunStatus::Canceling; });
}

Run LocalRuns::edit(const QString &name, const RunEdit &edit, const std::stop_token &)
{
    return folderOf(name).update([&edit](Run &run) {
        run.displayName = edit.displayName.value_or(run.displayName);
        run.archived = edit.archived.value_or(run.archived);
        run.tags.insert(edit.setTags);
        for (const QString &tag : edit.removeTags)
            run.tags.remove(tag);
    });
}

void LocalRuns::remove(const QString &name)
{
    const RunFolder folder = folderOf(name);
    if (!folder.exists())
        return;
    if (const Run run = folder.load(); !run.isFinished())
        throw Error(Tr::tr("%1 has not ended.").arg(run.title()), Tr::tr("Cancel it first."));
    if (!QDir(folder.path()).removeRecursively())
        throw Error(Tr::tr("Some of %1 could not be deleted.").arg(folder.path()));
}

QList<StoredFile> LocalRuns::files(const QString &name, const QString &output, const std::stop_token &stop)
{
    get(name, stop);
    return folderOf(name).files(output);
}

std::unique_ptr<LogFeed> LocalRuns::followLogs(const QString &name)
{
    return std::make_unique<FolderLogFeed>(folderOf(name));
}

std::unique_ptr<MetricFeed> LocalRuns::followMetrics(const QString &name)
{
    return std::make_unique<FolderMetricFeed>(folderOf(name));
}

} // namespace trainyard
