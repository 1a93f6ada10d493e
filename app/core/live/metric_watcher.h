#pragma once

#include "app/core/workspace.h"
#include "models/run/metric_set.h"
#include "poller.h"

namespace trainyard {

/// Follows one run's metrics while it is active.
class MetricWatcher : public QObject
{
    Q_OBJECT

public:
    MetricWatcher(WorkspacePtr workspace, Run run, QObject *parent = nullptr);

    const Run &run() const { return m_run; }
    const MetricSet &metrics() const { return m_metrics; }
    bool isComplete() const { return m_isComplete; }

    void setRun(const Run &run);
    void setAxis(MetricAxis axis);
    void setActive(bool isActive);

signals:
    void changed();
    void failed(const trainyard::Error &error);

private:
    void show(const MetricSet &metrics, bool isComplete);

    const WorkspacePtr m_workspace;
    Run m_run;
    MetricSet m_metrics;
    bool m_isActive = false;
    bool m_isComplete = false;
    Poller m_poller;
};

} // namespace trainyard
