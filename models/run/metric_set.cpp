#include "metric_set.h"

#include "models/base/error.h"

namespace trainyard {

void MetricSet::update(const MetricStore &store, qint64 startTime, const std::stop_token &stop)
{
    if (std::exchange(m_startTime, startTime) != startTime && m_axis == MetricAxis::Elapsed)
        m_metrics.clear();
    for (const QString &name : store.names()) {
        if (store.count(name) > m_metrics.value(name).series.size()) {
            readNew(store, name, m_metrics[name], stop);
            ++m_revision;
        }
    }
    const QMap<QString, MetricTable> tables = store.tables();
    m_revision += std::exchange(m_tables, tables) != tables;
}

void MetricSet::readNew(const MetricStore &store, const QString &name, Metric &metric,
                        const std::stop_token &stop) const
{
    std::vector<Series::Point> late;
    store.read(name, metric.series.size(), [&](std::span<const MetricPoint> points) {
        throwIfStopped(stop);
        if (metric.series.isEmpty())
            metric.first = points.front();
        metric.last = points.back();
        const qint64 step = metric.first.step;
        if (metric.stepsAllEqual
            && std::ranges::any_of(points, [step](const MetricPoint &p) { return p.step != step; })) {
            metric.stepsAllEqual = false;
            std::vector<Series::Point> earlier;
            for (qint64 i = 0; m_axis == MetricAxis::Step && i < metric.series.size(); ++i)
                earlier.push_back({double(step), metric.series.at(i).y});
            if (!earlier.empty())
                (metric.series = {}).add(std::move(earlier));
        }

        const qint64 origin = m_axis == MetricAxis::WallTime ? 0 : m_startTime > 0 ? m_startTime : metric.first.time;
        qint64 position = metric.series.size();
        std::vector<Series::Point> block(points.size());
        std::ranges::transform(points, block.begin(), [&](const MetricPoint &point) -> Series::Point {
            if (m_axis != MetricAxis::Step)
                return {double(point.time - origin) / 1000, point.value};
            return {double(metric.stepsAllEqual ? step + position++ : point.step), point.value};
        });
        // A run that restarted repeats its steps. Merging those in once, not block by block, keeps loading linear.
        constexpr qint64 nearTheEnd = 65'536;
        const double earliest = std::ranges::min(block, {}, &Series::Point::x).x;
        if (late.empty() && metric.series.size() - metric.series.lowerBound(earliest) < nearTheEnd)
            metric.series.add(std::move(block));
        else
            late.insert(late.end(), block.begin(), block.end());
    });
    metric.series.add(std::move(late));
}

} // namespace trainyard
