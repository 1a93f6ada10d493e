#include "tests/support/window_test.h"
#include "ui/charts/chart.h"
#include "ui/logs/log_view.h"

#include <QLabel>
#include <QLineEdit>

using namespace trainyard;
using namespace trainyard::test;

class MainJobTest : public WindowTest
{
    Q_OBJECT

    qint64 points() { return user().find<Chart>("loss")->curves().first().metric.series.size(); }
    QString visibleLog() { return user().find<LogView>("Log")->visibleLines().join('\n'); }
    void waitForStatus(const QString &status)
    {
        waitUntil([&] { return user().find<QLabel>("Status")->text() == status; }, [&] { return user().screen(); });
    }

private slots:
    void formToCompleted_data()
    {
        QTest::addColumn<bool>("isAzure");
        QTest::newRow("local") << false;
        QTest::newRow("azure") << true;
    }
    void formToCompleted()
    {
        QFETCH(bool, isAzure);
        folder().write({{"src/train.py", steppingScript()}});
        if (isAzure) {
            user().click("Connect to Azure");
            user().openRow("Workspaces", "speech");
        }
        user().click("New job");
        user().type("Experiment", "spine");
        user().type("Run name", "<b>first</b> & best");
        user().type("Code folder", folder() / "src");
        user().type("Command", "python3 train.py");
        if (isAzure)
            user().choose("Compute", "cpu");
        user().click("MPI");
        user().type("Nodes", "2");
        user().type("Processes a node", "2");
        user().type("Image", "python:3.12");
        user().click("Add input");
        user().type("Name of input", "stop");
        user().type("Value of input", folder() / "stop");
        user().click("Input options");
        user().pick({"Add to the command"});
        user().type("Command", "python3 train.py '${{inputs.stop}}'");
        user().waitFor("train.py is in the upload");
        user().click("Submit");

        waitForStatus("Running");
        user().waitFor("All 4 ranks");
        user().waitFor("MPI, 2 nodes × 2");
        const qint64 pointsBefore = points();
        const QString logBefore = visibleLog();
        waitUntil([&] { return points() > pointsBefore + 20 && visibleLog() != logBefore; });
        user().screenshot(QString("running-") + QTest::currentDataTag());

        folder().write({{"stop", ""}});
        waitForStatus("Completed");
        VERIFY_CONTAINS(user().screen(), "<b>first</b> & best");
        QVERIFY(!user().sees("Cancel"));
        user().click("All 4 ranks");
        user().pick({"rank 0"});
        waitUntil([&] { return visibleLog().endsWith(QString("rank 0 step %1").arg(points() - 1)); },
                  [&] { return visibleLog(); });
    }

    void theExampleOutlivesTheWindowAndCanBeCanceled()
    {
        user().screenshot("welcome");
        user().click("Run the example");
        waitForStatus("Running");
        user().restart();
        user().clickRow("Runs", "Two spirals");
        const qint64 before = points();
        waitUntil([&] { return points() > before; });
        user().click("Cancel");
        user().screenshot("confirm");
        user().click("Cancel the run");
        waitForStatus("Canceled");
    }

    void badInputKeepsTheForm()
    {
        user().click("New job");
        user().type("Code folder", folder() / "nowhere");
        user().type("Command", "pyhton train.py");
        user().click("Submit");
        user().waitFor("Not submitted: There is no folder or file");
        user().waitFor("The command “pyhton” is not found");
        user().restart();
        user().click("New job");
        QCOMPARE(user().find<QLineEdit>("Code folder")->text(), folder() / "nowhere");
    }

    void dataThatIsOnlyOnAzureGetsALocalFolder()
    {
        folder().write({{"data/x", "from here\n"},
                        {"job.yml", "command: cat ${{inputs.d}}/x\ncompute: azureml:gpu\nenvironment: azureml:e:1\n"
                                    "inputs: {d: {path: 'azureml://datastores/keyed/paths/set/'}}"}});
        user().openAzure();
        user().window().openJobFile(folder() / "job.yml");
        user().waitFor("job.yml");
        user().click("Try on this computer");
        user().waitFor("Input “d” is not on this computer");
        user().click("Use a local folder…");
        user().answerFileDialog(folder() / "data");
        user().waitWhile("Use a local folder…");
        user().click("Try on this computer");
        waitForStatus("Completed");
        waitUntil([&] { return visibleLog() == "from here"; });
        user().waitFor("The compute gpu is not used on this computer.");
    }
};

QTEST_MAIN(MainJobTest)
#include "tst_main_job.moc"
