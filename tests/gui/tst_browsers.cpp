#include "tests/support/window_test.h"
#include "ui/files/file_browser.h"

#include <QClipboard>
#include <QJsonDocument>
#include <QMimeData>

using namespace trainyard;
using namespace trainyard::test;

class BrowsersTest : public WindowTest
{
    Q_OBJECT

    const Job &draft() { return user().window().draft().job(); }
    void store(const QString &path, const QByteArray &properties)
    {
        azure().call("store", {{"path", path}, {"properties", QJsonDocument::fromJson(properties).object()}});
    }
    QJsonValue settingsOf(const QString &compute)
    {
        return azure().properties("computes/" + compute).value("properties");
    }
    void waitForActivities()
    {
        waitUntil([this] { return user().session().activities().unfinishedCount() == 0; });
    }
    void drop(const QString &path)
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        // Qt 6.4 takes only a QPoint here, and Qt 6.12 wants a QPointF.
        QT_IGNORE_DEPRECATIONS(QDragEnterEvent enter(QPoint(9, 9), Qt::CopyAction, &data, Qt::LeftButton, {});)
        QDropEvent release({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        for (QEvent *event : std::initializer_list<QEvent *>{&enter, &release})
            QApplication::sendEvent(user().window().findChild<FileBrowser *>(), event);
    }

private slots:
    void computeShowsNodesErrorsQuotaAndIdleCost()
    {
        store(
            "computes/gpu",
            R"({"properties": {"scaleSettings": {"minNodeCount": 1, "maxNodeCount": 8}, "nodeStateCounts": {"runningNodeCount": 2, "idleNodeCount": 1}}})");
        store("computes/cpu", R"({"provisioningErrors": [{"error": {"message": "The subnet is full."}}]})");
        azure().call("set_run", {{"name", "busy"}, {"displayName", "baseline"}});
        azure().call("set_nodes", {{"compute", "gpu"},
                                   {"nodes", QJsonArray{QJsonObject{{"nodeId", "tvm-1"},
                                                                    {"nodeState", "running"},
                                                                    {"privateIpAddress", "10.0.0.4"},
                                                                    {"runId", "busy"}}}}});
        user().openAzure();
        user().click("Compute");
        user().waitFor("The subnet is full.");
        user().clickRow("Compute targets", "gpu");
        user().waitFor("Bills while idle | Standard_NC64as_T4_v3 4 GPUs · 64 cores · 256 GB | 2 of 8 | $5.00/h");
        user().waitFor("1 idle · 2 running · 5 not allocated");
        user().waitFor("tvm-1 | running | 10.0.0.4 | baseline");
        user().waitFor("standardNCT4Family | 8 | 192");
        user().screenshot("compute");
        user().click("Scale to zero");
        user().waitWhile("Bills while idle");
        QCOMPARE(settingsOf("gpu")["scaleSettings"],
                 (QJsonObject{{"minNodeCount", 0}, {"maxNodeCount", 8}, {"nodeIdleTimeBeforeScaleDown", "PT120S"}}));
    }

    void aClusterIsCreatedFromTheFormThenResizedAndDeleted()
    {
        user().openAzure();
        user().click("New job");
        user().choose("Compute", "gpu");
        user().click("New cluster…");
        user().type("Cluster name", "gpu");
        user().click("Create…");
        user().waitFor("exists already");
        user().type("Cluster name", "fresh");
        user().choose("Cluster VM size", "Standard_NC64as_T4_v3");
        user().type("Maximum nodes", "3");
        user().screenshot("new-cluster");
        user().click("Create…");
        user().waitFor("It costs up to $15.00 an hour");
        QVERIFY(azure().requests("^PUT").isEmpty());
        user().click("Create");
        waitForActivities();
        QCOMPARE(draft().computeName(), "fresh");
        QCOMPARE(settingsOf("fresh")["remoteLoginPortPublicAccess"], "Disabled");
        QCOMPARE(settingsOf("fresh")["scaleSettings"]["minNodeCount"], 0);

        user().click("Compute");
        user().clickRow("Compute targets", "fresh");
        user().click("Resize…");
        user().type("Maximum nodes", "5");
        user().click("Apply…");
        user().click("Resize");
        user().waitFor("0 of 5");
        user().click("Delete…");
        user().waitFor("Delete fresh?");
        user().click("Delete");
        user().waitWhile("fresh Cluster");
        QVERIFY(azure().properties("computes/fresh").isEmpty());
    }

    void anInstanceStartsAndStops()
    {
        store("computes/dev",
              R"({"computeType": "ComputeInstance", "properties": {"vmSize": "Standard_D4s_v3", "state": "Stopped"}})");
        user().openAzure();
        user().click("Compute");
        user().clickRow("Compute targets", "dev");
        for (const QString verb : {"Start", "Stop"}) {
            user().click(verb + "…");
            user().click(verb);
            waitForActivities();
            QCOMPARE(settingsOf("dev")["state"], verb == "Start" ? "Running" : "Stopped");
        }
    }

    void pagesWorkWithReadOnlyRightsAndOpenFromTheCache()
    {
        azure().putBlob("workspaceblobstore", "a.txt", "1");
        azure().fail("^(POST .*/list(Secrets|Nodes)|GET .*/locations/)", 403, {{"times", -1}});
        user().openAzure();
        const auto visit = [this] {
            user().click("Compute");
            user().clickRow("Compute targets", "gpu");
            user().click("Datastores");
            user().clickRow("Files", "a.txt");
        };
        visit();
        azure().call("fault", {{"match", "."}, {"times", -1}, {"delay", 100}});
        user().restart();
        visit();
        user().waitFor("Updated");
    }

    void filesArePreviewedByRangeInEveryKindOfDatastore()
    {
        QImage picture(40, 20, QImage::Format_RGB32);
        picture.fill(Qt::darkCyan);
        folder().write({{"set/rows.csv", "\xEF\xBB\xBFname;score\r\n" + QByteArray("Zoë;1,5\r\n").repeated(50'000)},
                        {"set/excel.csv", "name\r\nZo\xEB\r\n"},
                        {"set/a.json", R"({"k":[1]})"}});
        picture.save(folder() / "set/p.png");
        azure().call("put_blob", {{"datastore", "lake"}, {"path", "set"}, {"text", ""}, {"meta_hdi_isfolder", "true"}});
        user().openAzure();
        user().click("Datastores");
        for (const char *store : {"lake", "share", "keyed"}) {
            user().clickRow("Datastores", store);
            drop(folder() / "set");
            waitForActivities();
            user().openRow("Files", "set");
            user().clickRow("Files", "a.json");
            user().waitFor("\"k\": [\n");
            user().clickRow("Files", "p.png");
            user().find("Image");
            user().clickRow("Files", "excel.csv");
            user().waitFor("The file is not all UTF-8");
            user().clickRow("Files", "rows.csv");
            user().waitFor("Zoë | 1,5");
        }
        user().waitFor("The start of 500 kB");
        user().screenshot("datastores");
        QVERIFY(azure().requests("^GET .*rows.csv").last()["size"].toInt() < 100'000);

        user().click("More");
        user().pick({"Copy the URI"});
        QCOMPARE(QApplication::clipboard()->text(), "azureml://datastores/keyed/paths/set/rows.csv");
        user().click("More");
        user().pick({"Use in a job"});
        QCOMPARE(draft().inputs().first().type, "uri_file");
    }

    void transfersKeepExistingFilesAndCanBeCanceledAndRetried()
    {
        azure().putBlob("workspaceblobstore", "a.txt", "remote");
        folder().write({{"a.txt", "local"}, {"down/other", ""}});
        user().openAzure();
        user().click("Datastores");
        user().clickRow("Files", "a.txt");
        user().waitFor("remote");
        const auto upload = [this] {
            user().click("Upload");
            user().pick({"Files…"});
            user().answerFileDialog(folder() / "a.txt");
            waitForActivities();
        };
        upload();
        user().waitFor("1 existing one kept");

        azure().call("fault", {{"match", "^GET .*a.txt"}, {"delay", 20}});
        user().click("Download…");
        user().answerFileDialog(folder() / "down");
        waitUntil([this] { return user().session().activities().all().last()->clock.elapsed() > 500; });
        user().click("Cancel");
        waitUntil([this] { return filesBelow(folder() / "down") == QStringList{"other"}; });
        user().click("Retry");
        waitForActivities();
        QCOMPARE(readText(folder() / "down/a.txt"), "remote");

        user().click("Upload");
        user().pick({"Overwrite files that exist"});
        upload();
        QCOMPARE(azure().call("blobs", {{"datastore", "workspaceblobstore"}})["a.txt"], "local");
    }

    void onThisComputerADatastoreIsANamedFolder()
    {
        folder().write({{"data/set/x", "local data"}});
        user().click("Compute");
        user().waitFor("Nothing is running.");
        user().screenshot("compute-local");
        user().click("Datastores");
        user().click("Add a folder…");
        user().type("Datastore name", "keyed");
        user().type("Datastore folder", folder() / "data");
        user().click("Add");
        user().clickRow("Files", "set");
        user().click("More");
        user().pick({"Use in a job"});
        user().type("Command", "ls");
        user().waitFor("Input “data” exists");
        QCOMPARE(draft().inputs().first().path, "azureml://datastores/keyed/paths/set/");
    }

    void dataIsRegisteredAndUsed()
    {
        user().openAzure();
        user().click("Data assets");
        for (const QString version : {"1", "2"}) {
            user().click("Register data…");
            user().type("Asset name", "corpus");
            user().type("Asset path", "azureml://datastores/keyed/paths/v" + version + '/');
            user().click("Register");
            user().waitFor("Registered as azureml:corpus:" + version);
        }
        user().clickRow("Assets", "corpus");
        user().waitFor("paths/v2/");
        user().choose("Version", "Version 1");
        user().waitFor("paths/v1/");
        user().screenshot("data-assets");
        user().click("Use in a job");
        QCOMPARE(draft().inputs().first().path, "azureml:corpus:1");
        user().click("Input options");
        user().pick({"Data asset…"});
        user().find("Choices");
        user().press(Qt::Key_Return);
        QCOMPARE(draft().inputs().first().path, "azureml:corpus@latest");
    }

    void aCuratedEnvironmentIsClonedUnderANewName()
    {
        user().openAzure();
        user().click("Environments");
        user().click("Curated");
        user().clickRow("Assets", "sklearn-1.5");
        user().click("Clone…");
        user().type("Asset name", "ours");
        user().type("Asset conda file", "dependencies: [dask]");
        user().screenshot("environments");
        user().click("Create");
        user().waitFor("Registered as azureml:ours:1");
        QCOMPARE(azure().properties("environments/ours/versions/1")["image"], "curated.example.com/image:12");
        user().click("This workspace");
        user().clickRow("Assets", "ours");
        user().waitFor("dependencies: [dask]");
        user().click("Use in a job");
        QCOMPARE(draft().text("environment"), "azureml:ours:1");
    }
};

QTEST_MAIN(BrowsersTest)
#include "tst_browsers.moc"
