#include "tests/support/window_test.h"
#include "ui/charts/chart.h"
#include "ui/logs/log_view.h"
#include "ui/widgets/table.h"

#include <QClipboard>
#include <QDBusConnection>
#include <QScrollBar>

using namespace trainyard;
using namespace trainyard::test;

class NotificationService : public QObject
{
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")

public:
    QStringList shown;

public slots:
    uint Notify(const QString &, uint, const QString &, const QString &title, const QString &body, const QStringList &,
                const QVariantMap &, int)
    {
        shown << title + ": " + body;
        return uint(shown.size());
    }
};

class MonitorTest : public WindowTest
{
    Q_OBJECT

    void setRun(const QString &name, QJsonObject fields = {})
    {
        fields["name"] = name;
        azure().call("set_run", fields);
    }
    void logMetric(const QString &run, const QString &name, const QJsonArray &values)
    {
        azure().call("log_metric", {{"run", run}, {"name", name}, {"values", values}});
    }
    static QJsonArray curve(double rate)
    {
        QJsonArray values;
        for (int step = 0; step < 400; ++step)
            values << std::exp(-step * rate) + 0.1 * std::abs(std::sin(step * step));
        return values;
    }
    void open(const QString &run)
    {
        user().openAzure();
        user().clickRow("Runs", run);
    }
    LogView &log() { return *user().find<LogView>("Log"); }
    void waitForLines(const QStringList &lines)
    {
        waitUntil([&] { return log().visibleLines() == lines; }, [&] { return log().visibleLines().join('\n'); });
    }
    QStringList titles() { return user().rows("Runs").replaceInStrings(QRegularExpression(" \\|.*"), {}); }

private slots:
    void runsAreFilteredGroupedEditedAndExported()
    {
        setRun(
            "a",
            {{"displayName", "=cmd"}, {"status", "Failed"}, {"target", "gpu"}, {"params", QJsonObject{{"lr", "0.1"}}}});
        QTest::qSleep(2); // Or both may be created in the same millisecond.
        setRun("b", {{"experiment", "second"}, {"target", "gpu"}});
        setRun("b1", {{"experiment", "second"}, {"parentRunId", "b"}, {"status", "Completed"}});
        logMetric("a", "loss", {0.25});
        user().openAzure();
        waitUntil([&] { return titles() == QStringList{"b 1", "=cmd"}; }, [&] { return user().screen(); });
        user().click("Group by experiment");
        QCOMPARE(titles(), (QStringList{"second 1", "b 1", "tests 1", "=cmd"}));
        user().click("Columns");
        user().pick({"Metrics", "loss"});
        user().screenshot("runs");
        user().type("Filter runs", "status:failed compute:gpu loss<0.5");
        user().click("Saved views");
        user().pick({"Save this view…"});
        user().type("View name", "Bad ones");
        user().click("Save view");
        user().click("Saved views");
        user().pick({"Default view"});

        user().clickRow("Runs", "b", Qt::ControlModifier);
        user().clickRow("Runs", "=cmd", Qt::ControlModifier);
        user().click("Actions");
        user().pick({"Tag…"});
        user().type("Tag", "best");
        user().click("Set tag");
        user().click("Actions");
        user().pick({"Archive"});
        waitUntil([&] { return titles() == QStringList{"b1"}; }, [&] { return user().screen(); });
        user().type("Filter runs", "is:archived tag:best");
        waitUntil([&] { return titles().size() == 2; }, [&] { return user().screen(); });
        user().clickRow("Runs", "=cmd", Qt::ControlModifier);
        user().click("Actions");
        user().pick({"Restore"});
        user().type("Filter runs", "");
        user().clickRow("Runs", "=cmd", Qt::ControlModifier);

        azure().fail(".", 0, {{"times", -1}});
        user().restart();
        user().click("Saved views");
        user().pick({"Bad ones"});
        user().waitFor("Offline");
        QCOMPARE(titles(), (QStringList{"tests 1", "=cmd"}));
        user().click("Export as CSV…");
        user().answerFileDialog(folder() / "runs.csv");
        waitUntil([&] { return QFileInfo::exists(folder() / "runs.csv"); });
        VERIFY_CONTAINS(readText(folder() / "runs.csv"), "\n'=cmd,Failed,tests,gpu,");
        azure().call("heal");
        user().waitWhile("Offline");
    }

    void localRunsAreRenamedAndDeleted()
    {
        Workspace &local = *user().session().localWorkspace();
        finish(local, submit(local, folder().job("name: one\ncommand: 'true'")).name);
        user().click("Runs");
        user().click("Refresh");
        user().clickRow("Runs", "one", Qt::ControlModifier);
        user().click("Actions");
        user().pick({"Rename…"});
        user().type("New name", "uno");
        user().press(Qt::Key_Return);
        user().waitFor("uno | Completed");
        user().click("Actions");
        user().pick({"Delete…"});
        user().click("Delete");
        user().waitFor("There are no runs here yet");
        VERIFY_CONTAINS(errorOf([&] { local.runs().get("one", {}); }), "no run named one");
    }

    void whyItWaitsAndWhyItFailed()
    {
        setRun("r", {{"status", "Preparing"}, {"startTimeUtc", QJsonValue()}, {"target", "gpu"}});
        open("r");
        user().waitFor("Waiting for logs");
        azure().writeLog("r", "azureml-logs/20_image_build_log.txt", "Step 1/9\n");
        waitForLines({"Step 1/9"});
        setRun("r", {{"status", "Queued"}, {"queueingInfo", QJsonObject{{"message", "Waiting for 2 nodes."}}}});
        user().waitFor("Waiting for 2 nodes.");
        user().waitFor("Queued 0 s");

        azure().writeLog("r", "user_logs/std_log_process_0.txt", QByteArray("fine\n").repeated(100));
        azure().writeLog("r", "user_logs/std_log_process_1.txt",
                         "Traceback (most recent call last):\n  File \"train.py\", line 9\nValueError: bad batch\n"
                             + QByteArray("exit\n").repeated(99));
        const QDateTime now = QDateTime::currentDateTimeUtc();
        setRun("r", {{"status", "Failed"},
                     {"error", QJsonObject{{"error", QJsonObject{{"message", "User process exited with code 1."}}}}},
                     {"startTimeUtc", now.toString(Qt::ISODate)},
                     {"endTimeUtc", now.addSecs(1800).toString(Qt::ISODate)}});
        user().waitFor("User process exited with code 1.");
        user().waitFor("ValueError: bad batch");
        user().waitFor("about $2.50");
        user().click("Show in the log of rank 1");
        waitUntil([&] { return log().visibleLines().value(0).startsWith("Traceback"); });
        user().screenshot("failed");
    }

    void logsAreFollowedSearchedCopiedAndSaved()
    {
        setRun("r");
        const QByteArray bytes = "start\n\x1b[32mgreen\x1b[0m\n10%\r100%\nERROR: one\n"
                                 + QByteArray("step\n").repeated(200) + QByteArray(400, 'w') + '\n';
        azure().writeLog("r", "user_logs/std_log_process_0.txt", bytes);
        azure().writeLog("r", "user_logs/std_log_process_1.txt", "second\n");
        azure().writeLog("r", "user_logs/retry_001/std_log_process_0.txt", "again\n");
        open("r");
        user().clickTab("Logs");
        waitUntil([&] { return log().visibleLines().join("").endsWith("www"); });
        QTest::keyClick(&log(), Qt::Key_PageUp);
        QVERIFY(!log().isFollowing());
        azure().writeLog("r", "user_logs/std_log_process_1.txt", "late\n");
        user().type("Search the logs", "late");
        user().waitFor("1 of 1 line");

        user().click("First error");
        waitUntil([&] {
            return log().visibleLines().mid(0, 6)
                   == QStringList{"start", "second", "again", "green", "100%", "ERROR: one"};
        });
        user().click("Regular expression");
        user().type("Search the logs", "^(start|late)$");
        user().screenshot("logs");
        user().click("Matching lines only");
        waitForLines({"start", "late"});
        QTest::keySequence(&log(), QKeySequence::SelectAll);
        QTest::keySequence(&log(), QKeySequence::Copy);
        waitUntil([] { return QApplication::clipboard()->text() == "start\nlate"; });
        user().type("Search the logs", "(");
        user().waitFor("Not a valid pattern");
        user().type("Search the logs", "");

        user().click("Log options");
        user().pick({"Wrap lines"});
        QTest::keyClick(&log(), Qt::Key_End);
        waitUntil([&] { return log().visibleLines().endsWith("late") && log().horizontalScrollBar()->maximum() == 0; });
        user().click("Log options");
        user().pick({"Save the raw logs…"});
        user().answerFileDialog(folder().path());
        waitUntil([&] { return QFileInfo::exists(folder() / "r/user_logs/std_log_process_0.txt"); });
        QCOMPARE(readBytes(folder() / "r/user_logs/std_log_process_0.txt"), bytes);
        user().click("Logs shown");
        user().pick({"Add or remove", "rank 0"});
        waitForLines({"second", "again", "late"});
    }

    void aMatchFarToTheRightIsBroughtIntoView()
    {
        setRun("r");
        azure().writeLog("r", "user_logs/std_log.txt", QByteArray(900, '.') + "needle\n");
        open("r");
        user().type("Search the logs", "needle");
        waitUntil([&] { return log().horizontalScrollBar()->value() > 3000; });
    }

    void aMatchInThePartOfALineThatIsLeftOutIsShownAndCanBeCopied()
    {
        setRun("r");
        const QByteArray padding(500'000, '=');
        azure().writeLog("r", "user_logs/std_log.txt", padding + "the_needle" + padding + '\n');
        open("r");
        user().type("Search the logs", "needle");
        waitUntil([&] { return log().visibleLines().value(0).contains("=the_needle="); });
        QTRY_VERIFY(log().horizontalScrollBar()->value() > 0);
        const QPoint match(log().viewport()->width() - log().horizontalScrollBar()->pageStep() / 2, 8);
        QTest::mouseClick(log().viewport(), Qt::LeftButton, {}, match);
        QTest::mouseDClick(log().viewport(), Qt::LeftButton, {}, match);
        QTest::keySequence(&log(), QKeySequence::Copy);
        QTRY_COMPARE(QApplication::clipboard()->text(), "the_needle");
    }

    void chartsAreLinkedSearchedAndExported()
    {
        setRun("r");
        for (const char *name : {"train/loss", "train/lr", "val/loss", "val/accuracy"})
            logMetric("r", name, curve(0.01));
        logMetric("r", "grad", {2, "NaN", 1});
        logMetric("r", "address", {"node-a:8786"});
        open("r");
        user().clickTab("Metrics");
        user().waitFor("node-a:8786");
        auto *chart = user().find<Chart>("train/loss");
        QTest::mousePress(chart, Qt::LeftButton, {}, {150, 80});
        QTest::mouseMove(chart, {250, 80});
        QTest::mouseRelease(chart, Qt::LeftButton, {}, {250, 80});
        const QStringList readout = user().find<Chart>("val/loss")->readout();
        QCOMPARE(readout.last().toDouble(), curve(0.01)[readout.first().mid(5).toInt()].toDouble());
        user().click("Reset zoom");
        user().click("Log scale");
        user().screenshot("metrics");
        user().click("Clock");
        waitUntil([&] { return !chart->curves().isEmpty() && chart->curves().first().metric.series.at(0).x > 1e9; });
        user().type("Filter metrics", "val/");
        QVERIFY(user().sees("val/loss") && !user().sees("train/loss"));

        for (const auto &[entry, file] :
             {std::pair("Charts as PNG…", "m.png"), {"Charts as SVG…", "m.svg"}, {"Every point as CSV…", "m.csv"}}) {
            user().click("Export metrics");
            user().pick({entry});
            user().answerFileDialog(folder() / file);
            waitUntil([this, path = folder() / file] { return QFileInfo::exists(path); });
        }
        QVERIFY(QImage(folder() / "m.png").width() > 800);
        VERIFY_CONTAINS(readText(folder() / "m.svg"), "val/accuracy");
        QCOMPARE(readText(folder() / "m.csv").count('\n'), 1605);
    }

    void comparingShowsOnlyWhatDiffers()
    {
        for (const QString rate : {"0.01", "0.03"}) {
            setRun("lr" + rate.right(1), {{"params", QJsonObject{{"lr", rate}, {"batch", "64"}}}});
            logMetric("lr" + rate.right(1), "loss", curve(rate.toDouble()));
        }
        open("lr1");
        user().clickRow("Runs", "lr3", Qt::ControlModifier);
        user().waitFor("Comparing 2 runs");
        waitUntil([&] { return user().find<Chart>("loss")->curves().size() == 2; });
        QCOMPARE(user().rows("Differences").mid(1), QStringList{"params.lr | 0.03 | 0.01"});
        QVERIFY(user().rows("Differences").first().startsWith("Last loss | 0."));
        user().screenshot("compare");
    }

    void filesAreBrowsedDownloadedAndUsed()
    {
        setRun("r", {{"outputs", QJsonObject{{"model", QJsonObject{{"assetId", "asset"}, {"type", "UriFolder"}}}}},
                     {"params", QJsonObject{{"lr", "0.1"}}}});
        azure().writeLog("r", "outputs/m.txt", "artifact");
        azure().putBlob("workspaceblobstore", "asset/m.txt", "named");
        open("r");
        user().clickTab("Details");
        user().waitFor("0.1");
        user().clickTab("Files");
        user().clickRow("Run files", "m.txt");
        user().waitFor("\nartifact\n");
        user().screenshot("files");
        user().click("Download…");
        user().answerFileDialog(folder().path());
        user().click("Download all…");
        user().answerFileDialog(folder().path());
        waitUntil([&] { return user().session().activities().unfinishedCount() == 0; });
        QCOMPARE(readText(folder() / "m.txt") + readText(folder() / "r/named-outputs/model/m.txt"), "artifactnamed");
        user().clickRow("Run files", "model");
        user().click("More");
        user().pick({"Use in a job"});
        QCOMPARE(user().window().draft().job().inputs().first().path, "azureml://jobs/r/outputs/model/paths/");
    }

    void goToFindsRunsPagesAndActions()
    {
        setRun("needle", {{"displayName", "warm-up 500"}});
        user().openAzure();
        user().waitFor("warm-up 500");
        for (const auto &[typed, widget] :
             {std::pair("datast", "Datastores"), {"warm", "Run views"}, {"new job", "Command"}}) {
            user().press(Qt::Key_K, Qt::ControlModifier);
            user().type("Go to a run, page or action", typed);
            user().screenshot("go-to");
            user().press(Qt::Key_Return);
            QVERIFY(user().find(widget));
        }
    }

    void theDesktopIsToldOfNaNAndOfTheEnd()
    {
        NotificationService service;
        QDBusConnection bus = QDBusConnection::connectToBus(QDBusConnection::SessionBus, "desktop");
        QVERIFY(bus.registerObject("/org/freedesktop/Notifications", &service, QDBusConnection::ExportAllSlots)
                && bus.registerService("org.freedesktop.Notifications"));
        setRun("mine");
        setRun("theirs");
        user().openAzure();
        user().waitFor("theirs");
        user().session().noteSubmitted(user().session().workspace()->info().id, *user().session().runs().find("mine"));
        logMetric("mine", "loss", {"NaN"});
        user().click("Refresh");
        waitUntil([&] { return service.shown.size() == 1; });
        setRun("theirs", {{"status", "Failed"}});
        setRun("mine", {{"status", "Failed"}, {"error", QJsonObject{{"message", "<b>"}}}});
        user().click("Refresh");
        waitUntil([&] { return service.shown.size() == 2; });
        QCOMPARE(service.shown, (QStringList{"mine: loss is NaN", "mine: Failed · &lt;b&gt;"}));
    }

    void hiddenViewsCostNothing()
    {
        setRun("r");
        azure().writeLog("r", "user_logs/std_log.txt", "a\n");
        open("r");
        waitForLines({"a"});
        user().click("Workspaces");
        QTest::qWait(500);
        const qsizetype polls = azure().requests("/details|/metric/|\\.blob\\.").size();
        QTest::qWait(2500);
        QCOMPARE(azure().requests("/details|/metric/|\\.blob\\.").size(), polls);
    }
};

QTEST_MAIN(MonitorTest)
#include "tst_monitor.moc"
