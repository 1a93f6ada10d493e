#include "measure.h"

#include "ui/charts/chart.h"
#include "ui/theme/theme.h"

#include <QImage>

namespace trainyard::bench {

static Metric metricOf(const std::vector<MetricPoint> &points)
{
    const test::Folder folder;
    const MetricStore store(folder.path());
    store.append("m", points);
    MetricSet set;
    set.update(store, 0);
    return set.metrics()["m"];
}

static void frames(const QString &what, int runs, qint64 points)
{
    ChartOptions options;
    options.set(&ChartOptions::Values::smoothing, 0);
    Chart chart("loss", options);
    QList<Chart::Curve> curves;
    for (int i = 0; i < runs; ++i)
        curves.append({i, metricOf(lossCurve(points))});
    chart.setCurves(curves);
    chart.resize(1200, 600);
    chart.show();
    until([] { return true; });
    int frame = 0;
    const double ours = medianOf(41, [&] {
        options.set(&ChartOptions::Values::zoom, ChartOptions::Range(double(points) * ++frame / 4000, points));
        chart.repaint();
    });
    const QString theirs =
        output(test::toolsFolder() + "/peers/bin/qcustomplot", {QString::number(runs), QString::number(points)});
    report(what, ours, "ms", "QCustomPlot", theirs.toDouble());
}

static void streaming()
{
    ChartOptions options;
    Chart chart("loss", options);
    chart.resize(1200, 600);
    Metric metric = metricOf(lossCurve(1'000'000));
    QImage image(2400, 1200, QImage::Format_RGB32);
    image.setDevicePixelRatio(2);
    report("Chart frame, 1M points, smoothed, at 2× scale, while points arrive", medianOf(41, [&] {
               for (int i = 0; i < 100; ++i)
                   metric.series.add({{double(metric.series.size()), 0.2}});
               chart.setCurves({{0, metric}});
               chart.render(&image);
           }));
    // A row just below the spikes' tips that is no grid line.
    const int y = 190;
    int spikes = 0;
    for (int x = 120; x < 2360; ++x)
        spikes += image.pixel(x, y) != image.pixel(118, y) && image.pixel(x - 1, y) == image.pixel(118, y);
    report("Spikes visible in that frame, of 20", spikes, "spikes");
}

void charts()
{
    applyTheme(false);
    frames("Chart frame, 1M points", 1, 1'000'000);
    frames("Chart frame, 10M points", 1, 10'000'000);
    frames("Chart frame, 50 runs × 100k points", 50, 100'000);
    streaming();
}

} // namespace trainyard::bench
