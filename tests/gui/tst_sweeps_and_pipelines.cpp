#include "models/job/job_file.h"
#include "tests/support/window_test.h"
#include "ui/logs/log_view.h"
#include "ui/widgets/editors.h"

#include <QClipboard>
#include <QLabel>

using namespace trainyard;
using namespace trainyard::test;

class SweepsAndPipelinesTest : public WindowTest
{
    Q_OBJECT

    const Job &draft() { return user().window().draft().job(); }
    void useTemplate(const QString &title)
    {
        user().click("New job");
        user().click("Templates…");
        user().clickRow("Templates", title);
        user().screenshot("templates");
        user().click("Use template");
        waitUntil([&] { return draft().text("display_name") == title; });
    }
    void option(const QString &button, const QString &entry)
    {
        user().click(button);
        user().pick({entry});
    }
    void startWithCommand()
    {
        openFormOnAzure();
        user().type("Command", "echo");
        user().type("Image", "python");
    }

private slots:
    void aSweepRunsHereAndItsBestTrialIsCloned()
    {
        useTemplate("Two spirals");
        user().click("YAML");
        user().type("Job YAML", "code: " + draft().localPath("code")
                                    + "\ncommand: python3 train.py --seconds 1 --lr ${{inputs.lr}}\ninputs: {lr: 0}");
        user().click("Form");
        option("Input options", "Sweep over this value");
        user().type("Values of dimension", "0, 0.02, 1e-7");
        user().type("Objective metric", "loss");
        user().waitFor("= 3 trials");
        user().screenshot("sweep-form");
        user().click("Submit");
        user().find("Leaderboard");
        waitUntil([&] {
            return user().find<QLabel>("Status")->text() == "Completed" && user().rows("Leaderboard").size() == 3;
        });
        waitUntil([&] { return user().rows("Leaderboard").first().endsWith("| 0.02"); },
                  [&] { return user().screen(); });
        user().screenshot("sweep-run");
        user().click("Clone the best trial");
        QCOMPARE(draft().kind(), Job::Kind::Command);
        QCOMPARE(draft().text("inputs.lr"), "0.02");
    }

    void aSweepOnAzureShowsItsCostAndYieldsItsBestModel()
    {
        startWithCommand();
        user().choose("Compute", "gpu");
        user().click("MPI");
        user().click("Limits and resources");
        user().type("Time limit", "1h");
        user().click("Add input");
        option("Input options", "Add to the command");
        option("Input options", "Sweep over this value");
        user().choose("Type of dimension", "uniform");
        user().type("Values of dimension", "1e-4, 0.1");
        user().waitFor("Grid sampling cannot use uniform");
        user().choose("Sampling", "Random");
        user().choose("Early termination", "Bandit");
        user().waitFor("needs 128");
        user().waitFor("$5.00 an hour for each of 20 trials, at most $100.00");
        const QJsonValue job = submitted();
        QCOMPARE(job["searchSpace"]["input"], (QJsonArray{"uniform", QJsonArray{0.0001, 0.1}}));
        QCOMPARE(job["trial"]["distribution"]["processCountPerInstance"], 4);
        QCOMPARE(job["limits"]["trialTimeout"], "PT3600S");
        QCOMPARE(job["earlyTermination"]["slackFactor"], 0.1);

        const QString sweep = azure().runNames().first();
        azure().call(
            "set_run",
            {{"name", "t0"}, {"parentRunId", sweep}, {"tags", QJsonObject{{"hyperparameters", R"({"input": 0.05})"}}}});
        azure().call("log_metric", {{"run", "t0"}, {"name", "loss"}, {"values", QJsonArray{2, 0.5}}});
        user().click("Refresh");
        waitUntil([&] { return user().rows("Leaderboard") == QStringList{"t0 | 0.5 | 0.05"}; },
                  [&] { return user().screen(); });

        azure().writeLog("t0", "outputs/model.pt", "weights");
        user().click("Open the best trial");
        user().clickTab("Files");
        user().clickRow("Run files", "model.pt");
        user().click("Download…");
        user().answerFileDialog(folder().path());
        waitUntil([&] { return QFileInfo::exists(folder() / "model.pt"); });
        QCOMPARE(readText(folder() / "model.pt"), "weights");
    }

    void aStepAfterAFailedOneIsShownAsNotRun()
    {
        user().click("New job");
        user().window().draft().startOver(
            {folder().job("type: pipeline\njobs:\n  a: {command: 'false', outputs: {x: }}\n"
                          "  b: {command: ls, inputs: {x: '${{parent.jobs.a.outputs.x}}'}}")});
        user().click("Submit");
        user().find("Run views");
        waitUntil([&] { return user().find("Step b")->accessibleDescription() == "Not run"; });
        user().screenshot("pipeline-failed");
    }

    void thePipelineTemplateRunsHere()
    {
        useTemplate("Three-step pipeline");
        user().click("Step train");
        user().screenshot("pipeline-form");
        user().click("Submit");
        user().find("Run views");
        waitUntil([&] { return user().find("Step score")->accessibleDescription() == "Completed"; });
        user().screenshot("pipeline-run");
        user().click("Step score");
        user().click("Open the parent run");
        user().find("Pipeline graph");
        Workspace &local = *user().session().localWorkspace();
        for (const RunPtr &run : user().session().runs().runs()) {
            if (run->title() == "score")
                VERIFY_CONTAINS(finish(local, run->name).logs["std_log.txt"], "mean error 0.0");
        }
        QCOMPARE(user().session().runs().runs().size(), 4);
    }

    void aPipelineIsBuiltInTheForm()
    {
        startWithCommand();
        user().click("Outputs");
        user().click("Add output");
        option("Job options", "Turn into a pipeline");
        user().choose("Pipeline compute", "cpu");
        user().click("Reuse unchanged steps");
        option("Add step", "Command");
        user().type("Step name", "score");
        user().press(Qt::Key_Return);
        user().type("Command", "ls");
        user().click("Add input");
        option("Input options", "model from train");
        user().click("Step train");
        option("Run after", "score");
        user().waitFor("waits on a cycle");
        user().screenshot("pipeline-cycle");
        user().click("Remove input");
        option("Add step", "Command");
        user().click("Step score");
        option("Run after", "step");
        user().click("Step step");
        user().click("Remove step");
        user().click("Step train");
        user().type("Step name", "fit");
        user().press(Qt::Key_Return);
        user().waitWhile("waits on a cycle");

        const QJsonValue job = submitted();
        QCOMPARE(job["jobs"]["score"]["inputs"]["input"]["value"], "${{parent.jobs.fit.outputs.model}}");
        QCOMPARE(job["settings"]["force_rerun"], true);
        VERIFY_CONTAINS(job["settings"]["default_compute"].toString(), "/computes/cpu");

        const QString pipeline = azure().runNames().first();
        azure().call("set_run", {{"name", "earlier"}, {"status", "Completed"}});
        azure().call("log_metric", {{"run", "earlier"}, {"name", "reused loss"}, {"values", QJsonArray{1}}});
        azure().writeLog("earlier", "user_logs/std_log.txt", "from before\n");
        azure().call("set_run", {{"name", "reused"},
                                 {"parentRunId", pipeline},
                                 {"displayName", "fit"},
                                 {"status", "Completed"},
                                 {"properties", QJsonObject{{"azureml.reusedrunid", "earlier"}}}});
        user().click("Refresh");
        waitUntil([&] { return user().find("Step fit")->accessibleDescription() == "Completed"; });
        user().click("Step fit");
        user().find("reused loss");
        waitUntil([&] { return user().find<LogView>("Log")->visibleLines().contains("from before"); });
    }

    void aParallelStepIsFilledInTheForm()
    {
        folder().write({{"src/score.py", "pass"}});
        startWithCommand();
        user().type("Code folder", folder() / "src");
        option("Job options", "Turn into a pipeline");
        option("Add step", "Parallel, over many files");
        user().type("Entry script", "score.py");
        user().type("Mini-batch", "8");
        user().type("Seconds a batch", "90");
        user().type("Value of input", "azureml://datastores/keyed/paths/");
        const QJsonValue step = submitted()["jobs"]["step"];
        QCOMPARE(step["task"]["entry_script"], "score.py");
        QCOMPARE(step["mini_batch_size"], 8);
        QCOMPARE(step["retry_settings"]["timeout"], 90);
    }

    void aParentRunIsChosenFromTheList()
    {
        azure().call("set_run", {{"name", "scheduler"}});
        startWithCommand();
        waitUntil([this] { return user().session().runs().hasLoaded(); });
        user().click("Id and description");
        user().click("Choose the parent run");
        user().press(Qt::Key_Return);
        QCOMPARE(submitted()["parentJobName"], "scheduler");
    }

    void aTemplateIsCopiedToAFolder()
    {
        user().click("New job");
        user().click("Templates…");
        user().clickRow("Templates", "Two spirals");
        user().click("Copy to a folder…");
        user().answerFileDialog(folder().path());
        user().waitFor("train.py is in the upload");
        QCOMPARE(draft().localPath("code"), folder() / "example/src");
    }

    void servicesAreTurnedOnOpenedAndCopied()
    {
        startWithCommand();
        user().click("Interactive services");
        user().click("Add service");
        user().type("Name of service", "lab");
        user().choose("Type of service", "JupyterLab");
        user().click("Add service");
        user().choose("Type of service", "SSH");
        user().type("Public key", "ssh-ed25519 AAAA");
        user().screenshot("services-form");
        submitted();
        azure().call("set_run", {{"name", azure().runNames().first()},
                                 {"tags", QJsonObject{{"service.odd", "http://127.0.0.1:1/"}}}});
        user().click("Open lab");
        QCOMPARE(user().openedLinks(), QList{QUrl("https://lab-0.example.com/")});
        user().click("Copy service");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "az ml job connect-ssh");
        user().find("Copy odd");
        user().screenshot("services-run");
        QVERIFY(!user().sees("Open odd"));
    }

    void ownTemplatesAreSavedUsedAndDeleted()
    {
        user().click("New job");
        user().type("Command", "echo mine");
        user().type("Run name", "Mine");
        option("Job options", "Save as a template");
        option("Job options", "Start empty");
        useTemplate("Mine");
        QCOMPARE(draft().text("command"), "echo mine");
        user().click("Templates…");
        user().click("Delete");
        user().click("Delete the template");
        waitUntil([&] { return !user().rows("Templates").contains("Mine"); });
    }
};

QTEST_MAIN(SweepsAndPipelinesTest)
#include "tst_sweeps_and_pipelines.moc"
