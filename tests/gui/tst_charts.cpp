#include "tests/support/helpers.h"
#include "ui/charts/chart.h"
#include "ui/charts/curve_painter.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QRandomGenerator>

using namespace trainyard;
using namespace trainyard::test;

static Metric metricOf(const std::vector<MetricPoint> &points, size_t batch = SIZE_MAX)
{
    const Folder folder;
    const MetricStore store(folder.path());
    MetricSet set;
    for (size_t first = 0; first < points.size(); first += std::min(batch, points.size())) {
        store.append("m", std::span(points).subspan(first, std::min(batch, points.size() - first)));
        set.update(store, 0);
    }
    return set.metrics()["m"];
}

static Metric metricOf(const QList<double> &values)
{
    std::vector<MetricPoint> points;
    for (const double value : values)
        points.push_back({qint64(points.size()), 0, value});
    return metricOf(points);
}

static QList<double> valuesOf(const Series &series)
{
    QList<double> values;
    for (qint64 i = 0; i < series.size(); ++i)
        values << series.at(i).y;
    return values;
}

static QImage plot(const Series &series, const Scale &x, const Scale &y, double smoothing = 0)
{
    QImage image(400, 100, QImage::Format_ARGB32);
    image.fill(0);
    QPainter painter(&image);
    CurvePainter(painter, image.rect(), x, y).paint(series, Qt::blue, smoothing);
    return image;
}

/// How many separate marks cross a row of pixels.
static int marksAlong(const QImage &image, int y)
{
    int marks = 0;
    for (int x = 0; x < image.width(); ++x)
        marks += qAlpha(image.pixel(x, y)) > 0 && (x == 0 || qAlpha(image.pixel(x - 1, y)) == 0);
    return marks;
}

class ChartsTest : public QObject
{
    Q_OBJECT

private slots:
    void everyRangeKeepsItsExtremes()
    {
        QRandomGenerator random(5);
        std::vector<MetricPoint> points;
        for (qint64 i = 0; i < 30'000; ++i)
            points.push_back({i - random.bounded(50), 0, random.generateDouble()});
        const Series series = metricOf(points, 777).series;
        std::ranges::stable_sort(points, {}, &MetricPoint::step);
        for (int round = 0; round < 500; ++round) {
            const int first = random.bounded(29'999);
            const auto range = std::span(points).subspan(first, 1 + random.bounded(30'000 - first));
            const Series::Summary summary = series.summary(first, first + qint64(range.size()));
            QCOMPARE(summary.min, std::ranges::min(range, {}, &MetricPoint::value).value);
            QCOMPARE(summary.max, std::ranges::max(range, {}, &MetricPoint::value).value);
            QCOMPARE(summary.count, qint64(range.size()));
        }
    }

    void oneSpikeInTenMillionShowsAtEveryZoom()
    {
        constexpr int spike = 7'654'321;
        std::vector<Series::Point> points(10'000'000);
        for (int i = 0; i < int(points.size()); ++i)
            points[i] = {double(i), i == spike ? 90.0 : 1.0};
        Series series;
        series.add(std::move(points));
        for (const double width : {1e7, 1e6, 1e4, 300.0, 20.0}) {
            for (const double smoothing : {0.0, 0.9})
                QCOMPARE(
                    marksAlong(plot(series, {spike - width * 0.76, spike + width * 0.24}, {0, 100}, smoothing), 11), 1);
        }
    }

    void pointsAreDrawnInStepOrder()
    {
        QCOMPARE(valuesOf(metricOf({{3, 0, 5}, {1, 0, 9}, {2, 0, 7}}, 1).series), (QList<double>{9, 7, 5}));
    }

    void pointsWithoutStepsKeepTheirOrder()
    {
        ChartOptions options;
        Chart chart("m", options);
        chart.setCurves({{0, metricOf({{0, 5, 3}, {0, 5, 2}, {0, 5, 1}}, 1)}});
        QCOMPARE(valuesOf(chart.curves().first().metric.series), (QList<double>{3, 2, 1}));
        QCOMPARE(chart.curves().first().metric.series.at(2).x, 2);
        QCOMPARE(chart.remark(), "no steps: in logged order");
        QCOMPARE(metricOf({{0, 5, 3}, {0, 5, 2}, {1, 5, 1}}, 1).series.at(1).x, 0);
    }

    void sparseStepsAreAllDrawn()
    {
        std::vector<MetricPoint> points;
        for (qint64 i = 0; i < 200; ++i)
            points.push_back({i * 500, 0, double(i % 10 == 5)});
        QCOMPARE(marksAlong(plot(metricOf(points).series, {0, 100'000}, {0, 1.1}), 12), 20);
    }

    void notFiniteValuesAreMarkedAndLeaveTheAxisAlone()
    {
        const Metric metric = metricOf(QList{2.0, qQNaN(), qInf(), 1.0});
        const Series::Summary all = metric.series.summary(0, 4);
        QCOMPARE((QList{all.min, all.max}), (QList{1.0, 2.0}));
        QCOMPARE(marksAlong(plot(metric.series, {-1, 4}, {0, 3}), 1), 2);
        ChartOptions options;
        Chart chart("m", options);
        chart.setCurves({{0, metric}});
        QCOMPARE(chart.remark(), "2 NaN or infinite");
    }

    void aPointBetweenNaNsIsADot()
    {
        QCOMPARE(marksAlong(plot(metricOf(QList{qQNaN(), 0.4, qQNaN()}).series, {0, 2}, {0, 1}), 60), 1);
    }

    void aSmallConstantStaysFlat()
    {
        const Scale y = Scale::around(0.0003, 0.0003, false);
        QVERIFY(y.min > 0.0002 && y.max < 0.0004);
        QVERIFY(y.ticks(5).size() > 1);
        const QImage image = plot(metricOf(QList<double>(100, 0.0003)).series, {0, 99}, y, 0.9);
        QCOMPARE((QList{marksAlong(image, 46), marksAlong(image, 50), marksAlong(image, 54)}), (QList{0, 1, 0}));
    }

    void theLogAxisIsLogarithmicBelowOne()
    {
        const Scale y = Scale::around(0.0001, 1, true);
        QCOMPARE(y.fraction(1) - y.fraction(0.01), y.fraction(0.01) - y.fraction(0.0001));
        const QImage image = plot(metricOf(QList{1.0, 0.01, 0.0001, 0.0}).series, {0, 4}, y);
        QCOMPARE(image.pixelColor(300, 98), theme().warning);
    }

    void ticksAreRound()
    {
        const auto labels = [](const Scale &scale) {
            QStringList texts;
            std::ranges::transform(scale.ticks(4), std::back_inserter(texts), &Scale::Tick::label);
            return texts.join('|');
        };
        QCOMPARE(labels({0, 123'456, false, Scale::Unit::Count}), "0|50k|100k");
        QCOMPARE(labels({1e12, 1e12 + 8}).split('|').removeDuplicates(), 0);
        QVERIFY(Scale::around(0.99, 0.99001, true).max < 0.99002);
        QCOMPARE(labels({-0.13, 0.27}), "-0.1|0.0|0.1|0.2");
        QCOMPARE(labels({0, 7000, false, Scale::Unit::Seconds}), "0 s|30 min|1 h|1 h 30 min");
    }

    void exportHasEveryPointExactly()
    {
        const Folder folder;
        const MetricStore store(folder.path());
        std::vector<MetricPoint> points(5000, {0, 7, 1});
        points[3217] = {3217, 7, 0.1 + 0.2};
        points[4999].value = qQNaN();
        store.append("=a,b", points);
        QByteArray csv;
        store.writeCsv([&csv](const QByteArray &part) { csv += part; });
        const QByteArrayList lines = csv.trimmed().split('\n');
        QCOMPARE(lines.size(), 5001);
        QCOMPARE(lines[3218], "\"'=a,b\",3217,7,0.30000000000000004");
        QVERIFY(lines.last().endsWith(",NaN"));
    }

    void bothThemesHaveReadableText()
    {
        const auto luminance = [](const QColor &colour) {
            const auto linear = [](double part) {
                return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
            };
            return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF())
                   + 0.05;
        };
        for (const bool dark : {true, false}) {
            applyTheme(dark);
            const Theme &t = theme();
            for (const QColor &text :
                 QList{t.text, t.muted, t.accent, t.success, t.warning, t.danger} + t.seriesColours) {
                for (const QColor &ground : {t.panel, t.window, t.card}) {
                    const double ratio = luminance(text) / luminance(ground);
                    QVERIFY2(std::max(ratio, 1 / ratio) >= 4.5, qPrintable(text.name() + " on " + ground.name()));
                }
            }
        }
    }
};

QTEST_MAIN(ChartsTest)
#include "tst_charts.moc"
