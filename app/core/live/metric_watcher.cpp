#include "metric_watcher.h"

#include <QDeadlineTimer>

namespace trainyard {

using namespace std::chrono_literals;

MetricWatcher::MetricWatcher(WorkspacePtr workspace, Run run, QObject *parent)
    : QObject(parent)
    , m_workspace(std::move(workspace))
    , m_run(std::move(run))
{
}

void MetricWatcher::setRun(const Run &run)
{
    if (std::exchange(m_run, run).status != run.status)
        m_poller.hurry();
}

void MetricWatcher::setAxis(MetricAxis axis)
{
    if (axis == m_metrics.axis())
        return;
    m_metrics = MetricSet(axis);
    setActive(m_isActive);
}

void MetricWatcher::show(const MetricSet &metrics, bool isComplete)
{
    const bool isNews = metrics.revision() != m_metrics.revision() || isComplete != m_isComplete;
    m_metrics = metrics;
    m_isComplete = isComplete;
    if (isNews)
        emit changed();
}

void MetricWatcher::setActive(bool isActive)
{
    m_isActive = isActive;
    if (!isActive)
        return m_poller.stop();

    const std::shared_ptr<MetricFeed> feed = m_workspace->runs().followMetrics(m_run.name);
    const auto makeWork = [this, feed] {
        return [this, workspace = m_workspace, feed, run = m_run,
                metrics = m_metrics](const std::stop_token &stop) mutable {
            const auto read = [&] { metrics.update(feed->store(), run.started.toMSecsSinceEpoch(), stop); };
            QDeadlineTimer nextShowing(metrics.revision() == 0 ? 0ms : 500ms);
            const auto showSoFar = [&] {
                if (!nextShowing.hasExpired())
                    return;
                read();
                Task::post(stop, [this, metrics] { show(metrics, false); });
                nextShowing = QDeadlineTimer(500ms);
            };
            showSoFar();
            const Backlog backlog = feed->sync(run, showSoFar, stop);
            read();
            return std::pair(metrics, backlog);
        };
    };
    const auto take = [this](const std::pair<MetricSet, Backlog> &update) {
        show(update.first, update.second == Backlog::Complete);
        return update.second;
    };
    m_poller.start(m_workspace->runs().pollInterval(), makeWork, take,
                   [this](const Error &error) { emit failed(error); });
}

} // namespace trainyard
