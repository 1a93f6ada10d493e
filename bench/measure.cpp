#include "measure.h"

#include "app/local/run_folder.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QRandomGenerator>
#include <QTimer>

#include <cstdio>

namespace trainyard::bench {

static double longestStall = 0;

double timeOf(const std::function<void()> &work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

double medianOf(int times, const std::function<void()> &work)
{
    QList<double> all(times);
    std::ranges::generate(all, [&work] { return timeOf(work); });
    std::ranges::sort(all);
    return all[times / 2];
}

void until(const std::function<bool()> &condition)
{
    QTimer tick;
    tick.setTimerType(Qt::PreciseTimer);
    tick.start(1);
    const QDeadlineTimer deadline(std::chrono::minutes(2));
    do {
        longestStall =
            std::max(longestStall, timeOf([] { QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents); }));
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (deadline.hasExpired())
            qFatal("Timed out.");
    } while (!condition());
}

double takeLongestStall()
{
    return std::exchange(longestStall, 0);
}

static double megabytesOf(const QString &field)
{
    return readText("/proc/self/status").section(field + ':', 1).section("kB", 0, 0).toDouble() / 1024;
}

double residentMegabytes()
{
    return megabytesOf("VmRSS");
}

double extraMegabytes(const std::function<void()> &work)
{
    QFile peak("/proc/self/clear_refs");
    openFile(peak, QIODevice::WriteOnly);
    writeAll(peak, "5");
    const double before = residentMegabytes();
    work();
    return megabytesOf("VmHWM") - before;
}

QString output(const QString &program, const QStringList &arguments, const QString &folder)
{
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitCode() != 0)
        qFatal("%s failed: %s", qPrintable(program), process.readAllStandardError().constData());
    return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
}

QStringList peer(const QString &script, const QStringList &arguments)
{
    return output(test::toolsFolder() + "/peers/bin/python",
                  QStringList{SOURCE_FOLDER "/bench/peers/" + script} + arguments)
        .split('\n');
}

void report(const QString &what, double ours, const QString &unit, const QString &peerName, double theirs)
{
    const auto figure = [&unit](double value) { return QString::number(value, 'f', value < 10 ? 1 : 0) + ' ' + unit; };
    const QStringList cells{what, figure(ours), theirs > 0 ? peerName + ": " + figure(theirs) : QString(),
                            theirs > 0 ? QString::number(theirs / ours, 'f', 1) + "×" : QString()};
    std::printf("| %s |\n", qPrintable(cells.join(" | ")));
    std::fflush(stdout);
}

test::FakeAzure &theFake()
{
    static test::FakeAzure *const fake = [] {
        qAddPostRoutine([] { delete &theFake(); });
        return new test::FakeAzure;
    }();
    return *fake;
}

std::vector<MetricPoint> lossCurve(qint64 points)
{
    std::vector<MetricPoint> curve(points);
    QRandomGenerator &random = *QRandomGenerator::global();
    for (qint64 i = 0; i < points; ++i) {
        const bool isSpike = i % (points / 20) == points / 40;
        curve[i] = {i, i, isSpike ? 6 : 2 * std::exp(-3 * double(i) / double(points)) + random.bounded(0.2)};
    }
    return curve;
}

QString makeLocalRun(const Profile &profile, const QString &name)
{
    const QDateTime then = QDateTime::currentDateTimeUtc().addDays(-1).addSecs(-qint64(qHash(name) % 1'000'000));
    Run run{.name = name,
            .experiment = "e" + name.right(1),
            .status = RunStatus::Completed,
            .created = then,
            .started = then,
            .ended = then.addSecs(60)};
    for (int i = 0; i < 10; ++i)
        run.params.insert(QString("p%1").arg(i), QString::number(qHash(name, i) % 1000));
    for (int i = 0; i < 5; ++i)
        run.lastMetrics.insert(QString("m%1").arg(i), QString::number(double(qHash(name, i) % 1000) / 1000));
    const RunFolder folder(profile.data + "/local/runs/" + name);
    folder.create(run);
    return folder.path();
}

} // namespace trainyard::bench
