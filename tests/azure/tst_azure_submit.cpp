#include "app/core/submitting.h"
#include "app/core/task.h"
#include "models/job/job_file.h"
#include "tests/support/azure_test.h"

using namespace trainyard;
using namespace trainyard::test;

class AzureSubmitTest : public AzureTest
{
    Q_OBJECT

    Job job(const QString &yaml) const
    {
        return folder().job((yaml.contains("environment:") ? "" : "environment: {image: i}\n") + yaml);
    }
    QJsonValue sent(const QString &yaml) { return azure().properties("jobs/" + submit(workspace(), job(yaml)).name); }
    QJsonValue behind(const QJsonValue &id) { return azure().properties(id.toString()); }
    QString checked(const QString &yaml) const
    {
        return describe(runChecks(workspace().jobs(), job("command: ls\n" + yaml), {}));
    }

private slots:
    void everyFieldReachesTheRequestAndComesBackInAClone()
    {
        const QString yaml = readText(SOURCE_FOLDER "/tests/azure/every_field.yml");
        QJsonObject first = sent(yaml).toObject();
        QJsonObject expected = readJson(SOURCE_FOLDER "/tests/azure/every_field.json");
        expected["computeId"] = FakeAzure::address.resourceId() + "/computes/gpu";
        expected["environmentId"] = FakeAzure::address.resourceId() + "/environments/torch/versions/3";
        first.remove("properties");
        QCOMPARE(first, expected);

        QJsonObject clone =
            sent(jobYaml(asNewJob(workspace().jobs().definition(azure().runNames().first(), {})))).toObject();
        clone.remove("properties");
        QCOMPARE(clone, expected);
    }

    void codeIsUploadedOnceUnderItsOwnNames()
    {
        folder().write({{"src/my set.csv", "1"}, {"src/a%20b.csv", "2"}, {"src/pkg/__init__.py", ""}});
        const QJsonValue code = sent("command: ls\ncode: src")["codeId"];
        QCOMPARE(azure().call("blobs", {{"url", behind(code)["codeUri"]}}),
                 json(R"({"my set.csv": "1", "a%20b.csv": "2", "pkg/__init__.py": ""})"));
        QCOMPARE(azure().requests(R"(^PUT .*/src/(my%20set|a%2520b)\.csv\?sv)").size(), 2);
        const qsizetype uploads = azure().requests("^PUT .*blob").size();
        QCOMPARE(sent("command: ls\ncode: src")["codeId"], code);
        QCOMPARE(azure().requests("^PUT .*blob").size(), uploads);
    }

    void twoSubmitsAtOnceEachHaveAllTheirFiles()
    {
        folder().write({{"src/a", "1"}, {"src/b", "2"}});
        azure().fail("^PUT .*/src/b\\?", 409,
                     {{"act", true}, {"headers", QJsonObject{{"x-ms-error-code", "BlobAlreadyExists"}}}});
        parallelFor(2, 2, {}, [this](qsizetype, const std::stop_token &) {
            submit(workspace(), job("command: ls\ncode: src\ninputs: {d: {path: src}}"));
        });
        QCOMPARE(azure().runNames().size(), 2);
        for (const QString &name : azure().runNames()) {
            const QJsonValue made = azure().properties("jobs/" + name);
            const QString data = made["inputs"]["d"]["uri"].toString().section("/paths/", 1);
            QCOMPARE(azure().call("blobs", {{"url", behind(made["codeId"])["codeUri"]}}),
                     json(R"({"a": "1", "b": "2"})"));
            QCOMPARE(azure().call("blobs", {{"datastore", "workspaceblobstore"}, {"prefix", data}}),
                     json(R"({"a": "1", "b": "2"})"));
        }
    }

    void environments()
    {
        const QByteArray conda = "dependencies: [python=3.11]\nvariables: {MODE: fast}\n";
        folder().write({{"conda.yml", conda}});
        QCOMPARE(
            behind(sent("command: ls\nenvironment: {image: i, conda_file: conda.yml}")["environmentId"])["condaFile"],
            QString(conda));
        QVERIFY(sent("command: ls\nenvironment: {image: 'rayproject/ray:latest'}")["environmentId"].toString().endsWith(
            "/6bacc0d892cc968bcd98bcbbea577d56"));
        const QJsonValue build =
            behind(sent("command: ls\nenvironment: {build: {dockerfile: FROM x}}")["environmentId"])["build"];
        QCOMPARE(azure().call("blobs", {{"url", build["contextUri"]}}), json(R"({"Dockerfile": "FROM x"})"));

        const QString curated = "azureml://registries/azureml/environments/e/labels/latest";
        QCOMPARE(sent("command: ls\nenvironment: " + curated)["environmentId"], curated);
        QVERIFY(azure().requests("/environments/e\\b").isEmpty());
    }

    void aJobUsesTheVersionThatWasJustRegistered()
    {
        azure().call("store", {{"path", "environments/e/versions/6"}, {"properties", QJsonObject{{"image", "old"}}}});
        Progress progress;
        QCOMPARE(workspace().assets()->add({AssetKind::Environment, "e"}, {.image = "new"}, progress, {}), "7");
        QVERIFY(
            sent("command: ls\nenvironment: azureml:e@latest")["environmentId"].toString().endsWith("/e/versions/7"));
    }

    void theLatestVersionIsFoundBehindAnEmptyPage()
    {
        azure().call("store", {{"path", "environments/e/versions/6"}, {"properties", QJsonObject()}});
        const QString link =
            "https://management.azure.com" + FakeAzure::address.resourceId() + "/environments/e/versions?api-version=1";
        azure().fail("orderBy", 200, {{"body", QJsonObject{{"value", QJsonArray()}, {"nextLink", link}}}});
        VERIFY_CONTAINS(sent("command: ls\nenvironment: azureml:e@latest")["environmentId"].toString(), "/versions/6");
    }

    void aLostAnswerStartsNoSecondJob()
    {
        azure().fail("^PUT .*/jobs/", 0, {{"act", true}, {"times", 3}});
        azure().fail("^PUT .*/environments/", 429, {{"headers", QJsonObject{{"Retry-After", "0"}}}});
        azure().fail("^POST .*/token", 503, {{"body", "<html>Proxy error</html>"}});
        submit(workspace(), job("command: ls"));
        QCOMPARE(azure().runNames().size(), 1);
    }

    void checksNameWhatTheWorkspaceLacks()
    {
        azure().putBlob("keyed", "set/a", "1");
        azure().call("store", {{"path", "data/corpus/versions/1"}, {"properties", QJsonObject()}});
        VERIFY_CONTAINS(checked("compute: azureml:gppu"),
                        "error compute: This workspace has no compute named gppu Did you mean gpu?");
        VERIFY_CONTAINS(checked("compute: gpu\nresources: {instance_count: 3}"),
                        "error resources.instance_count: 3 nodes, but gpu has at most 2");
        VERIFY_CONTAINS(checked("compute: gpu"), "ok compute: Quota: needs 64 of 192 free cores");
        VERIFY_CONTAINS(checked("resources: {instance_type: Standard_NC6}"), "error resources.instance_type");
        VERIFY_CONTAINS(checked("environment: azureml:none:1"),
                        "error environment: This workspace has nothing named none");
        VERIFY_CONTAINS(checked("environment: "), "error environment.image: The job needs an environment");
        VERIFY_CONTAINS(checked("environment: azureml://registries/azureml/environments/sklern-1.5/labels/latest"),
                        "warning environment");
        VERIFY_CONTAINS(checked("inputs: {d: {path: 'azureml:corpus:2'}}"),
                        "error inputs.d.path: corpus has no version 2");
        VERIFY_CONTAINS(checked("inputs: {d: {path: 'azureml://datastores/none/paths/a'}}"),
                        "error inputs.d.path: This workspace has no datastore named none");
        VERIFY_CONTAINS(checked("inputs: {d: {path: 'azureml://datastores/keyed/paths/se'}}"),
                        "warning inputs.d.path: keyed has nothing at se");
        VERIFY_CONTAINS(checked("inputs: {d: {path: 'azureml://datastores/keyed/paths/set'}}"), "ok inputs.d.path");
    }

    void theTightestQuotaCounts_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("below");
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("free");
        const QString family = "Standard NCT4 Family Cluster Dedicated vCPUs";
        QTest::newRow("region") << "dedicatedCores" << "" << "Total Cluster Dedicated Regional vCPUs" << 70;
        QTest::newRow("this workspace") << "workspaces" << "" << family << 70;
        QTest::newRow("another workspace") << "workspaces" << "2" << family << 192;
        QTest::newRow("a cluster") << "workspaces/computes" << "/computes/gpu" << family << 192;
        QTest::newRow("spot") << "lowPriorityCores" << "" << "Total Cluster LowPriority Regional vCPUs" << 192;
    }

    void theTightestQuotaCounts()
    {
        QFETCH(const QString, type);
        QFETCH(const QString, below);
        QFETCH(const QString, name);
        QFETCH(const int, free);
        const QJsonObject other{{"type", "Microsoft.MachineLearningServices/" + type + "/usages"},
                                {"id", FakeAzure::address.resourceId() + below + "/usages/x"},
                                {"name", QJsonObject{{"value", name}}},
                                {"limit", 70}};
        const QJsonValue family = json(R"({"name": {"value": "standardNCT4Family"}, "limit": 192})");
        azure().fail("/usages", 200, {{"body", QJsonObject{{"value", QJsonArray{family, other}}}}});
        VERIFY_CONTAINS(checked("compute: gpu"), QString("needs 64 of %1 free cores").arg(free));
    }

    void documentedLimitsAreWarnedOf()
    {
        folder().write({{"image/Dockerfile", QByteArray(2 << 20, '#')}});
        const QString findings = checked("environment: {build: {path: image}}\ntags: {a: " + QString(1001, 'x') + '}');
        VERIFY_CONTAINS(findings, "warning tags: Azure may refuse");
        VERIFY_CONTAINS(findings, "It takes 100 files and 1 MB");
    }

    void aCheckThatCannotRunDoesNotBlock()
    {
        azure().fail("/computes", 403, {{"times", -1}, {"body", json(R"({"error": {"message": "No role."}})")}});
        QCOMPARE(checked("compute: gpu").section('\n', 0, 0), "unchecked compute: Compute not checked No role.");
    }
};

QTEST_GUILESS_MAIN(AzureSubmitTest)
#include "tst_azure_submit.moc"
