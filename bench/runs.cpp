#include "measure.h"

#include "app/local/run_folder.h"
#include "tests/support/user.h"
#include "ui/charts/chart.h"
#include "ui/widgets/table.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QProcess>

#include <cstdio>
#include <ctime>

namespace trainyard::bench {

constexpr int cachedRuns = 10'000;

static double openChart(MainWindow &window, const QString &run, qint64 points)
{
    return timeOf([&] {
        window.openRun(run);
        until([&] {
            return std::ranges::any_of(window.findChildren<Chart *>(), [points](const Chart *chart) {
                return chart->curves().value(0).metric.series.size() == points;
            });
        });
        window.repaint();
    });
}

void launch(const QString &profileRoot)
{
    const auto say = [](double figure) {
        std::printf("%f\n", figure);
        std::fflush(stdout);
    };
    Desktop desktop(Profile::inFolder(profileRoot), CLI_PROGRAM);
    MainWindow &window = desktop.window();
    window.show();
    until([&] { return window.findChild<Table *>()->model()->rowCount() == cachedRuns; });
    window.repaint();
    say(0);
    QTest::qWait(1500);
    say(openChart(window, "run0", 100'000));
    say(residentMegabytes());
    QTest::qWait(1000);
    const std::clock_t before = std::clock();
    QEventLoop idle;
    QTimer::singleShot(std::chrono::seconds(10), &idle, &QEventLoop::quit);
    idle.exec();
    say(10.0 * double(std::clock() - before) / CLOCKS_PER_SEC);
    say(takeLongestStall());
}

static void launches(const test::Folder &folder)
{
    QProcess process;
    const double time = timeOf([&] {
        process.start(QCoreApplication::applicationFilePath(), {"launch", folder.path()});
        process.waitForReadyRead();
    });
    process.waitForFinished(-1);
    const QByteArrayList figures = process.readAllStandardOutput().split('\n');
    report("Launch to a painted table of 10,000 cached runs", time, "ms", "MLflow's page, 100 runs (quoted)", 2100);
    report("Open a run with a 100k-point metric", figures[1].toDouble(), "ms", "MLflow's page (quoted)", 3800);
    report("Memory with that table and chart", figures[2].toDouble(), "MB", "MLflow and browser (quoted)", 2150);
    report("Processor use while idle there", figures[3].toDouble(), "%");
    report("Longest stall there", figures[4].toDouble());
}

static void filtering(test::User &user)
{
    RunList &list = user.session().runs();
    const QList<RunPtr> stored = list.runs();
    for (int copy = 1; copy < 10; ++copy) {
        for (const RunPtr &original : stored) {
            Run run = *original;
            run.name += QString("_%1").arg(copy);
            list.note(run);
        }
    }
    auto *table = user.find<Table>("Runs");
    until([table] { return table->model()->rowCount() == 10 * cachedRuns; });
    double slowest = 0;
    const auto note = [&](const std::function<void()> &action) {
        slowest = std::max(slowest, timeOf([&] {
                               action();
                               user.window().repaint();
                           }));
    };
    auto *filter = user.find<QLineEdit>("Filter runs");
    for (const char key : QByteArray("run status:completed m1<0.5"))
        note([&] { QTest::keyClick(filter, key); });
    note([&] { filter->clear(); });
    report("Filter 100,000 runs: slowest keystroke", std::exchange(slowest, 0));
    for (int column = 0; column < table->model()->columnCount(); ++column)
        note([&] { table->sortByColumn(column, Qt::AscendingOrder); });
    report("Sort 100,000 runs: slowest column", slowest);
}

void runs()
{
    const test::Folder folder;
    for (int i = 0; i < cachedRuns; ++i) {
        const RunFolder run(makeLocalRun(folder.profile(), QString("run%1").arg(i)));
        if (i < 2)
            run.metrics().append("loss", lossCurve(i == 0 ? 100'000 : 10'000'000));
    }
    {
        test::User user(folder.profile());
        user.session().settings().setValue("workspace", user.session().workspace()->info().id);
        user.window().showPage(PageId::Runs);
        until([&] { return user.session().runs().hasLoaded(); });
    }
    QTest::qWait(3000);
    launches(folder);
    const auto cli = [&folder](const QStringList &words) {
        output("bash",
               QStringList{"-c", "XDG_DATA_HOME=$PWD/data exec \"$0\" job \"$@\" --local >/dev/null", CLI_PROGRAM}
                   + words,
               folder.path());
    };
    report("`job list` of those runs", timeOf([&] { cli({"list"}); }));
    report("`job metrics`: 10M points as CSV", timeOf([&] { cli({"metrics", "-n", "run1"}); }));

    test::User user(folder.profile());
    until([&, start = QDateTime::currentDateTime()] { return user.session().runs().updated() > start.addSecs(-1); });
    takeLongestStall();
    double time = 0;
    const double memory = extraMegabytes([&] { time = openChart(user.window(), "run1", 10'000'000); });
    report("Open a run with a 10M-point metric", time);
    report("The same: memory added", memory, "MB");
    report("The same: longest stall", takeLongestStall());
    report("Switch the theme", timeOf([&] {
               applyTheme(true);
               until([] { return true; });
               user.window().repaint();
           }));
    user.click("Close the run");
    filtering(user);
}

} // namespace trainyard::bench
