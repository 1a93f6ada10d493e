#include "app/core/templates.h"
#include "models/job/job_file.h"
#include "models/job/sweep.h"
#include "tests/support/helpers.h"
#include "tests/support/screen_faults.h"
#include "tests/support/window_test.h"

#include <QScrollArea>
#include <QScrollBar>
#include <QTextEdit>

using namespace trainyard;
using namespace trainyard::test;

static const QString longName =
    "音声認識モデルの学習 — обучение модели распознавания речи — تدريب النموذج 🚂 <b>warm-up</b> & decay";
static const QString longWord = "speech_recognition_conformer_large_" + QString("0123456789abcdef").repeated(6);
static const QSize smallestWindow(1280, 720);

/// Every page and dialog in the smallest window, in each of its states, with long and foreign names.
class EveryScreenTest : public WindowTest
{
    Q_OBJECT

    void look(const QString &name)
    {
        QTest::qWait(60);
        user().screenshot(QString("screen-%1%2").arg(QTest::currentDataTag(), name));
        const QStringList faults = screenFaults();
        QVERIFY2(faults.isEmpty(), qPrintable(name + ": " + faults.join('\n')));
        QVERIFY2(user().window().size() == smallestWindow, qPrintable(name + " has made the window grow"));
    }

    void start()
    {
        azure().call("configure", {{"executes", false}});
        user().window().resize(smallestWindow);
        user().openAzure();
    }

    void lookAfter(const QString &button, const QString &name)
    {
        user().click(button);
        look(name);
    }

    void lookAtDialog(const QString &button, const QString &text, const QString &name)
    {
        user().click(button);
        user().waitFor(text);
        look(name);
        user().press(Qt::Key_Escape);
    }

    void addRun(const QString &name, QJsonObject fields = {})
    {
        fields["name"] = name;
        fields["displayName"] = fields.value("displayName").toString(name + ' ' + longName);
        fields["params"] = QJsonObject{{longWord, name}, {"学習率", longWord}};
        azure().call("set_run", fields);
        for (const QString &metric : {QString("loss"), longName})
            azure().call("log_metric",
                         {{"run", name}, {"name", metric}, {"values", QJsonArray{3, 2, int(qHash(name) % 9) / 10.0}}});
    }

    void showDraft(const QString &yaml)
    {
        user().click("New job");
        user().window().draft().startOver(
            {folder().job(QString(yaml).replace("NAME", longName).replace("WORD", longWord)),
             folder() / (longWord + ".yml")});
    }

    void lookDownTheForm(const QString &name)
    {
        for (QScrollArea *area :
             user().find("Checks")->parentWidget()->findChildren<QScrollArea *>(Qt::FindDirectChildrenOnly)) {
            QScrollBar *bar = area->verticalScrollBar();
            look(name + "-0");
            for (int part = 1; bar->value() < bar->maximum(); ++part) {
                bar->triggerAction(QScrollBar::SliderPageStepAdd);
                look(QString("%1-%2").arg(name).arg(part));
            }
        }
    }

private slots:
    void pagesWithNothingToShow_data()
    {
        QTest::addColumn<QJsonObject>("fault");
        QTest::addColumn<QString>("sentence");
        const QJsonObject refusal{
            {"error", QJsonObject{{"message", "Refused: " + longName + " /subscriptions/" + longWord}}}};
        QTest::newRow("empty") << QJsonObject{{"status", 200}, {"body", json(R"({"value": []})")}} << "no";
        QTest::newRow("loading") << QJsonObject{{"delay", 20}} << "Loading";
        QTest::newRow("failing") << QJsonObject{{"status", 403}, {"body", refusal}} << "Refused";
    }

    void pagesWithNothingToShow()
    {
        QFETCH(QJsonObject, fault);
        QFETCH(const QString, sentence);
        fault["match"] = R"(:query|/(computes|datastores|data|environments|tenants)\?)";
        fault["times"] = -1;
        azure().call("fault", fault);
        start();
        for (const QString page : {"Runs", "Compute", "Datastores", "Data assets", "Environments", "Workspaces"}) {
            user().click(page);
            if (sentence != "Loading")
                user().waitWhile("Loading");
            QVERIFY(user().screen().contains(sentence, Qt::CaseInsensitive));
            look('-' + page);
        }
    }

    void theFirstStart()
    {
        user().window().resize(smallestWindow);
        look("welcome");
        user().press(Qt::Key_F, Qt::AltModifier);
        look("menu");
        user().pick({"Sign in to Azure…"});
        lookAfter("Service principal", "sign-in");
        user().press(Qt::Key_H, Qt::AltModifier);
        user().pick({"About Trainyard"});
        look("about");
        user().click("Close");
        user().press(Qt::Key_F1);
        user().clickRow("Pages", "Command line");
        QVERIFY(user().find<QTextEdit>("Page")->toPlainText().contains("--max-results"));
        look("manual");
        user().press(Qt::Key_Escape);
        lookAfter("Compute", "local-compute");
        user().click("Datastores");
        lookAfter("Add a folder…", "local-datastores");
        lookAfter("New job", "job-empty");
        lookAtDialog("Templates…", "Use template", "templates");
    }

    void runs()
    {
        const QJsonObject error{{"error", QJsonObject{{"message", "Failed: " + longWord + longWord + ' ' + longName}}}};
        addRun("a", {{"experiment", longWord},
                     {"target", longWord},
                     {"tags",
                      QJsonObject{{longName, longWord}, {"service." + longName, "https://example.com/" + longWord}}}});
        addRun("b", {{"status", "Failed"}, {"error", error}});
        azure().call("log_metric", {{"run", "a"}, {"name", "address"}, {"values", QJsonArray{longName}}});
        for (const QString run : {"a", "b"})
            azure().writeLog(
                run, "user_logs/std_log.txt",
                (longName + "\nTraceback (most recent call last):\nValueError: " + longWord + longWord + '\n')
                    .toUtf8());
        azure().writeLog("a", "outputs/予測 " + longWord + ".csv",
                         ("name,名前\n" + longWord + ',' + longName).toUtf8());
        start();
        user().clickRow("Runs", "b", Qt::ControlModifier);
        user().click("Actions");
        user().pick({"Rename…"});
        look("runs");
        user().click("Cancel");
        lookAtDialog("Go to…", "Running", "go-to");
        user().openRow("Runs", "a");
        user().find("loss");
        for (const QString tab : {"Monitor", "Metrics", "Logs", "Details"}) {
            user().clickTab(tab);
            look("run-" + tab);
        }
        user().clickTab("Files");
        user().clickRow("Run files", "予測");
        user().find("Rows");
        look("run-Files");
        lookAtDialog("Cancel", "Not now", "confirm");
        user().clickRow("Runs", "b");
        user().waitFor("Show in the log");
        look("run-failed");
        user().clickRow("Runs", "a", Qt::ControlModifier);
        user().waitFor("params.");
        look("compare");
    }

    void aSweepAndAPipeline()
    {
        start();
        Workspace &workspace = *user().session().workspace();
        const QString sweep =
            submit(workspace, folder().job("{type: sweep, trial: {command: ls, environment: {image: i}}, "
                                           "sampling_algorithm: grid, limits: {max_total_trials: 9},"
                                           "objective: {goal: minimize, primary_metric: loss}, search_space: {言語: "
                                           "{type: choice, values: [a]}, "
                                           + longWord + ": {type: choice, values: [1]}}}"))
                .name;
        for (const QString trial : {"t1", "t2", "t3"})
            addRun(trial, {{"parentRunId", sweep},
                           {"tags", QJsonObject{{"hyperparameters",
                                                 QString(R"({"言語": "%1 日本語", "%2": 1})").arg(trial, longWord)}}}});
        user().window().openRun(sweep);
        user().find("loss");
        look("sweep");
        const Run pipeline = submit(workspace, loadJob(unpackTemplate("pipeline", folder().path())));
        user().session().runs().note(pipeline);
        user().window().openRun(pipeline.name);
        user().find("Pipeline graph");
        look("pipeline");
    }

    void browsers()
    {
        const QJsonObject problem{
            {"errors", QJsonArray{QJsonObject{{"error", QJsonObject{{"message", longName + longWord}}}}}}};
        azure().call("store", {{"path", "computes/cpu"}, {"properties", QJsonObject{{"properties", problem}}}});
        azure().call("set_nodes", {{"compute", "cpu"},
                                   {"nodes", QJsonArray{QJsonObject{{"nodeId", longWord}, {"nodeState", "idle"}}}}});
        for (const QString kind : {"data", "environments"})
            azure().call("store", {{"path", kind + '/' + longWord + "/versions/1"},
                                   {"properties", QJsonObject{{"description", longName},
                                                              {"dataUri", "https://example.com/" + longWord},
                                                              {"condaFile", "name: " + longWord}}}});
        const QString deep = QString("資料 " + longWord.left(40) + '/').repeated(9);
        azure().putBlob("workspaceblobstore", deep + longWord + ".txt", longName);
        start();
        user().click("Compute");
        user().waitFor("idle");
        look("compute");
        lookAfter("New cluster…", "new-cluster");
        lookAfter("Resize…", "resize");
        user().click("Datastores");
        for (int depth = 0; depth < 9; ++depth)
            user().openRow("Files", "資料");
        user().clickRow("Files", longWord + ".txt");
        user().waitFor("warm-up");
        user().click("Download…");
        user().answerFileDialog(folder().path());
        user().waitFor("1 file");
        look("datastores");
        user().click("Clear finished");
        user().click("Folders above");
        user().pick({"資料 " + longWord.left(40)});
        user().waitWhile("warm-up");
        QVERIFY(!user().sees("Folders above"));
        for (const auto &[page, add] :
             {std::pair("Data assets", "Register data…"), {"Environments", "New environment…"}}) {
            user().click(page);
            user().clickRow("Assets", longWord);
            user().waitFor("In a job file");
            look(page);
            lookAfter(add, QString(page) + "-form");
        }
        user().click("Workspaces");
        user().clickRow("Workspaces", "speech");
        look("workspaces");
        lookAfter("Open by name…", "open-by-name");
        lookAfter("New workspace…", "new-workspace");
    }

    void aCloneBetweenABannerAndTransfers()
    {
        folder().write({{"src/a", ""}});
        start();
        const Run run = submit(
            *user().session().workspace(),
            folder().job("{code: src, environment: {image: i}, command: echo one two three four five six seven}"));
        showDraft("command: ls");
        user().type("Command", "edited");
        user().window().openRun(run.name);
        for (int i = 0; i < 5; ++i)
            user().window().saveFile(folder() / "saved", [](QFileDevice &, const std::stop_token &) {});
        user().find("Clone");
        look("run-crowded");
        user().click("Clone");
        user().type("Command", "echo one two three four ${{inputs.a}} ${{inputs.b}} ${{inputs.c}} seven");
        user().waitFor("command: … four five six … → … four ${{inputs.a}}");
        user().find("Add inputs.c");
        look("clone-crowded");
    }

    void theJobForm()
    {
        folder().write({{longWord + "/train.py", ""}, {longWord + "/データ/" + longWord + "/.env", "A=1"}});
        start();
        showDraft("display_name: NAME\ncode: WORD\ncommand: python train.py --WORD ${{inputs.WORD}}\ncompute: WORD\n"
                  "environment: {image: WORD, conda_file: {dependencies: [WORD]}}\ndescription: NAME\n"
                  "inputs: {WORD: {path: 'azureml://datastores/keyed/paths/WORD', path_on_compute: /a}, 言語: NAME}\n"
                  "outputs: {WORD: }\ntags: {NAME: WORD}\nservices: {WORD: {type: ssh}}\nidentity: {type: managed}\n"
                  "distribution: {type: tensorflow}\nresources: {instance_count: 2}");
        user().waitFor("has nothing at");
        for (const char *fold : {"Outputs", "Limits and resources", "Variables and tags", "Interactive services",
                                 "Id and description", "Private…"})
            user().click(fold);
        lookDownTheForm("job");
        lookAtDialog("Upload preview", "Looks like a secret", "upload-preview");
        user().click("Input options");
        user().pick({"Datastore…"});
        user().waitFor("This folder is empty");
        look("datastore-picker");
        user().press(Qt::Key_Escape);
        lookAfter("YAML", "job-yaml");
        user().click("Form");
        showDraft("{type: sweep, trial: {command: ls, environment: {build: {dockerfile: FROM a}}}, search_space: "
                  "{WORD: {type: uniform}}, early_termination: {type: bandit}}");
        user().waitFor("cannot be searched");
        lookDownTheForm("job-sweep");
        showDraft("{type: pipeline, inputs: {a: NAME}, jobs: {WORD: {type: parallel, task: {environment: "
                  "'azureml:a:1'}}, b: {component: a.yml}}}");
        user().waitFor("cannot be read");
        lookDownTheForm("job-parallel");
    }
};

QTEST_MAIN(EveryScreenTest)
#include "tst_every_screen.moc"
