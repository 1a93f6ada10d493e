#pragma once

#include "metric_store.h"
#include "series.h"

#include <stop_token>

namespace trainyard {

enum class MetricAxis { Step, Elapsed, WallTime };

struct Metric
{
    Series series;
    MetricPoint first;
    MetricPoint last;
    bool stepsAllEqual = true; ///< Then the step axis counts points in logged order.
};

/// A run's metrics ready to draw. Copies are cheap.
class MetricSet
{
public:
    explicit MetricSet(MetricAxis axis = MetricAxis::Step) : m_axis(axis) {}

    /// Reads what the store has gained. Elapsed time counts from `startTime`, in milliseconds.
    void update(const MetricStore &store, qint64 startTime, const std::stop_token &stop = {});

    /// Rises whenever an update finds something.
    int revision() const { return m_revision; }
    MetricAxis axis() const { return m_axis; }
    const QMap<QString, Metric> &metrics() const { return m_metrics; }
    const QMap<QString, MetricTable> &tables() const { return m_tables; }

private:
    void readNew(const MetricStore &store, const QString &name, Metric &metric, const std::stop_token &stop) const;

    MetricAxis m_axis;
    int m_revision = 0;
    qint64 m_startTime = 0;
    QMap<QString, Metric> m_metrics;
    QMap<QString, MetricTable> m_tables;
};

} // namespace trainyard
