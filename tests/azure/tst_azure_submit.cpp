#include "app/azure/http/proxy.h"
#include "app/core/submitting.h"
#include "app/core/task.h"
#include "models/job/job_file.h"
#include "tests/support/fake_azure.h"
#include "tests/support/helpers.h"

#include <QJsonDocument>

using namespace trainyard;
using namespace trainyard::test;

static QJsonValue json(const QByteArray &text)
{
    return QJsonDocument::fromJson(text).object();
}

class AzureSubmitTest : public QObject
{
    Q_OBJECT

    Job job(const QString &yaml) const
    {
        return m_folder->job((yaml.contains("environment:") ? "" : "environment: {image: i}\n") + yaml);
    }
    QJsonValue sent(const QString &yaml) { return m_azure.properties("jobs/" + submit(*m_workspace, job(yaml)).name); }
    QJsonValue behind(const QJsonValue &id) { return m_azure.properties(id.toString()); }
    QString checked(const QString &yaml) const
    {
        return describe(runChecks(m_workspace->jobs(), job("command: ls\n" + yaml), {}));
    }

    FakeAzure m_azure;
    std::optional<Folder> m_folder;
    WorkspacePtr m_workspace;

private slots:
    void init()
    {
        m_azure.reset();
        m_azure.call("configure", {{"executes", false}});
        m_folder.emplace();
        m_workspace = FakeAzure::open(m_folder->profile());
    }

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
            sent(jobYaml(asNewJob(m_workspace->jobs().definition(m_azure.runNames().first(), {})))).toObject();
        clone.remove("properties");
        QCOMPARE(clone, expected);
    }

    void codeIsUploadedOnceUnderItsOwnNames()
    {
        m_folder->write({{"src/my set.csv", "1"}, {"src/a%20b.csv", "2"}, {"src/pkg/__init__.py", ""}});
        const QJsonValue code = sent("command: ls\ncode: src")["codeId"];
        QCOMPARE(m_azure.call("blobs", {{"url", behind(code)["codeUri"]}}),
                 json(R"({"my set.csv": "1", "a%20b.csv": "2", "pkg/__init__.py": ""})"));
        QCOMPARE(m_azure.requests(R"(^PUT .*/src/(my%20set|a%2520b)\.csv\?sv)").size(), 2);
        const qsizetype uploads = m_azure.requests("^PUT .*blob").size();
        QCOMPARE(sent("command: ls\ncode: src")["codeId"], code);
        QCOMPARE(m_azure.requests("^PUT .*blob").size(), uploads);
    }

    void twoSubmitsAtOnceEachHaveAllTheirFiles()
    {
        m_folder->write({{"src/a", "1"}, {"src/b", "2"}});
        m_azure.fail("^PUT .*/src/b\\?", 409,
                     {{"act", true}, {"headers", QJsonObject{{"x-ms-error-code", "BlobAlreadyExists"}}}});
        parallelFor(2, 2, {}, [this](qsizetype, const std::stop_token &) {
            submit(*m_workspace, job("command: ls\ncode: src\ninputs: {d: {path: src}}"));
        });
        QCOMPARE(m_azure.runNames().size(), 2);
        for (const QString &name : m_azure.runNames()) {
            const QJsonValue made = m_azure.properties("jobs/" + name);
            const QString data = made["inputs"]["d"]["uri"].toString().section("/paths/", 1);
            QCOMPARE(m_azure.call("blobs", {{"url", behind(made["codeId"])["codeUri"]}}),
                     json(R"({"a": "1", "b": "2"})"));
            QCOMPARE(m_azure.call("blobs", {{"datastore", "workspaceblobstore"}, {"prefix", data}}),
                     json(R"({"a": "1", "b": "2"})"));
        }
    }

    void environments()
    {
        const QByteArray conda = "dependencies: [python=3.11]\nvariables: {MODE: fast}\n";
        m_folder->write({{"conda.yml", conda}});
        QCOMPARE(
            behind(sent("command: ls\nenvironment: {image: i, conda_file: conda.yml}")["environmentId"])["condaFile"],
            QString(conda));
        QVERIFY(sent("command: ls\nenvironment: {image: 'rayproject/ray:latest'}")["environmentId"].toString().endsWith(
            "/6bacc0d892cc968bcd98bcbbea577d56"));
        const QJsonValue build =
            behind(sent("command: ls\nenvironment: {build: {dockerfile: FROM x}}")["environmentId"])["build"];
        QCOMPARE(m_azure.call("blobs", {{"url", build["contextUri"]}}), json(R"({"Dockerfile": "FROM x"})"));

        const QString curated = "azureml://registries/azureml/environments/e/labels/latest";
        QCOMPARE(sent("command: ls\nenvironment: " + curated)["environmentId"], curated);
        QVERIFY(m_azure.requests("/environments/e\\b").isEmpty());
    }

    void aJobUsesTheVersionThatWasJustRegistered()
    {
        m_azure.call("store", {{"path", "environments/e/versions/6"}, {"properties", QJsonObject{{"image", "old"}}}});
        Progress progress;
        QCOMPARE(m_workspace->assets()->add({AssetKind::Environment, "e"}, {.image = "new"}, progress, {}), "7");
        QVERIFY(
            sent("command: ls\nenvironment: azureml:e@latest")["environmentId"].toString().endsWith("/e/versions/7"));
    }

    void aLostAnswerStartsNoSecondJob()
    {
        m_azure.fail("^PUT .*/jobs/", 0, {{"act", true}, {"times", 3}});
        m_azure.fail("^PUT .*/environments/", 429, {{"headers", QJsonObject{{"Retry-After", "0"}}}});
        m_azure.fail("^POST .*/token", 503, {{"body", "<html>Proxy error</html>"}});
        submit(*m_workspace, job("command: ls"));
        QCOMPARE(m_azure.runNames().size(), 1);
    }

    void checksNameWhatTheWorkspaceLacks()
    {
        m_azure.putBlob("keyed", "set/a", "1");
        m_azure.call("store", {{"path", "data/corpus/versions/1"}, {"properties", QJsonObject()}});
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

    void documentedLimitsAreWarnedOf()
    {
        m_folder->write({{"image/Dockerfile", QByteArray(2 << 20, '#')}});
        const QString findings = checked("environment: {build: {path: image}}\ntags: {a: " + QString(1001, 'x') + '}');
        VERIFY_CONTAINS(findings, "warning tags: Azure may refuse");
        VERIFY_CONTAINS(findings, "It takes 100 files and 1 MB");
    }

    void aCheckThatCannotRunDoesNotBlock()
    {
        m_azure.fail("/computes", 403, {{"times", -1}, {"body", json(R"({"error": {"message": "No role."}})")}});
        QCOMPARE(checked("compute: gpu").section('\n', 0, 0), "unchecked compute: Compute not checked No role.");
    }

    void aTokenGoesNowhereElse()
    {
        m_azure.fail("/datastores\\?", 200, {{"body", QJsonObject{{"nextLink", "https://other.example.com/page"}}}});
        VERIFY_CONTAINS(errorOf([&] { m_workspace->data().datastores({}); }), "another host, other.example.com");
        m_azure.fail("/datastores\\?", 307, {{"headers", QJsonObject{{"Location", "https://other.example.com/page"}}}});
        VERIFY_CONTAINS(errorOf([&] { m_workspace->data().datastores({}); }), "status 307");
        m_azure.call("store", {{"path", "datastores/lake"}, {"properties", QJsonObject{{"endpoint", "example.com"}}}});
        VERIFY_CONTAINS(errorOf([&] { contentOf(m_workspace->data().file("lake", "a", {})); }), "not Azure Storage");
        QVERIFY(m_azure.requests("example.com").isEmpty());
    }

    void anOperationCanFailInsideASuccess()
    {
        m_azure.fail("/operations/", 200, {{"body", json(R"({"status": "Failed", "error": {"message": "quota"}})")}});
        QCOMPARE(errorOf([&] { m_workspace->computeManager()->create({"big", "Standard_D4s_v3"}, {}); }), "quota");
        VERIFY_CONTAINS(errorOf([&] { m_workspace->computeManager()->create({"gpu", "Standard_D4s_v3"}, {}); }),
                        "exists already");
        QVERIFY(m_azure.requests("^PUT .*/computes/gpu").isEmpty());
    }

    void largeFilesTravelInCheckedBlocksWithEveryKindOfAccess()
    {
        QByteArray bytes;
        for (int i = 0; bytes.size() < (9 << 20); ++i)
            bytes += QByteArray::number(i).repeated(50);
        m_folder->write({{"big/é 1.bin", bytes}});
        for (const QString store : {"workspaceblobstore", "keyed", "lake", "share"}) {
            Progress progress;
            uploadPaths(m_workspace->data(), store, "a/", {*m_folder / "big"}, Existing::Keep, progress, {});
            QCOMPARE(progress.bytesDone, bytes.size());
            downloadFiles(filesAt(m_workspace->data(), store, {"a/big/"}, {}), *m_folder / store, Existing::Keep,
                          progress, {});
            QVERIFY(readBytes(*m_folder / store + "/big/é 1.bin") == bytes);
        }

        Progress progress;
        const auto download = [&] {
            downloadFiles(filesAt(m_workspace->data(), "keyed", {"a/big/é 1.bin"}, {}), *m_folder / "cut",
                          Existing::Keep, progress, {});
        };
        m_azure.fail("^GET .*1.bin", 404, {{"skip", 1}});
        VERIFY_CONTAINS(errorOf(download), "no such file");
        m_azure.fail("^GET .*1.bin", 206,
                     {{"body", "abc"},
                      {"headers", QJsonObject{{"Content-Range", "bytes 0-2/3"}, {"x-ms-blob-content-md5", "AAAA"}}}});
        VERIFY_CONTAINS(errorOf(download), "does not match its checksum");
        QCOMPARE(filesBelow(*m_folder / "cut"), QStringList());
    }

    void aRefusalSaysWhetherItIsARoleOrAFirewall()
    {
        const auto refusal = [this](const QString &code) {
            m_azure.fail("\\.blob\\.", 403, {{"times", 2}, {"headers", QJsonObject{{"x-ms-error-code", code}}}});
            return errorOf([&] { contentOf(m_workspace->data().file("lake", "a", {})); });
        };
        VERIFY_CONTAINS(refusal("AuthorizationPermissionMismatch"), "Storage Blob Data Reader");
        VERIFY_CONTAINS(refusal("AuthorizationFailure"), "firewall");
        QVERIFY(
            m_azure.requests("\\.blob\\.").first().value("headers")["authorization"].toString().startsWith("Bearer "));
    }

    void proxySettings()
    {
        qputenv("NO_PROXY", "localhost, .azure.com:443");
        QCOMPARE(azure::proxyFor("management.azure.com").type(), QNetworkProxy::NoProxy);
        QCOMPARE(azure::proxyFor("notazure.com").hostName(), "127.0.0.1");
        qunsetenv("NO_PROXY");
    }
};

QTEST_GUILESS_MAIN(AzureSubmitTest)
#include "tst_azure_submit.moc"
