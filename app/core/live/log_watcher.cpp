#include "log_watcher.h"

namespace trainyard {

LogWatcher::LogWatcher(WorkspacePtr workspace, QString runName, QObject *parent)
    : QObject(parent)
    , m_workspace(std::move(workspace))
    , m_runName(std::move(runName))
{
}

void LogWatcher::includeSystemLogs()
{
    if (!std::exchange(m_wishes.systemLogs, true))
        m_poller.hurry();
}

void LogWatcher::setActive(bool isActive)
{
    if (!isActive)
        return m_poller.stop();

    struct Update
    {
        LogFeed::State state;
        LogSet logs;
    };
    // A feed of its own for each start, since a stopped round may still be using the last one.
    const std::shared_ptr<LogFeed> feed = m_workspace->runs().followLogs(m_runName);
    const auto isFirst = std::make_shared<bool>(m_run.name.isEmpty());
    const auto makeWork = [this, feed, isFirst] {
        return [workspace = m_workspace, feed, fromCache = std::exchange(*isFirst, false), wishes = m_wishes,
                logs = m_logs](const std::stop_token &stop) {
            Update update{fromCache ? feed->cached() : feed->sync(wishes, stop), logs};
            if (update.logs.update(update.state.logs))
                update.state.backlog = Backlog::More;
            return update;
        };
    };
    const auto take = [this](const Update &update) {
        m_logs = update.logs;
        m_isComplete = update.state.backlog == Backlog::Complete;
        if (!update.state.run.name.isEmpty() && std::exchange(m_run, update.state.run) != update.state.run)
            emit runChanged();
        emit logsChanged();
        return update.state.backlog;
    };
    m_poller.start(m_workspace->runs().pollInterval(), makeWork, take,
                   [this](const Error &error) { emit failed(error); });
}

} // namespace trainyard
