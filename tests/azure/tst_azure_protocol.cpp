#include "app/azure/http/proxy.h"
#include "tests/support/azure_test.h"

using namespace trainyard;
using namespace trainyard::test;

class AzureProtocolTest : public AzureTest
{
    Q_OBJECT

private slots:
    void aNextLinkIsFetchedWithGet()
    {
        const QJsonObject page{{"nodes", QJsonArray{QJsonObject()}}, {"nextLink", "https://management.azure.com/more"}};
        azure().fail("^POST .*/listNodes", 200, {{"body", page}});
        azure().fail("^GET .*/more", 200, {{"body", json(R"({"nodes": [{"nodeId": "b"}], "nextLink": ""})")}});
        QCOMPARE(workspace().compute().nodes("gpu", {}).size(), 2);
    }

    void aChallengedTokenIsNotUsedAgain()
    {
        const QString challenge = R"(Bearer claims="e30=", error="insufficient_claims")";
        azure().fail("/datastores", 401, {{"headers", QJsonObject{{"WWW-Authenticate", challenge}}}});
        VERIFY_CONTAINS(errorOf([&] { workspace().data().datastores({}); }), "multi-factor");
        workspace().data().datastores({});
        QCOMPARE(azure().requests("/token").size(), 2);
    }

    void aDataAssetsNameHasNoDots()
    {
        Progress progress;
        VERIFY_CONTAINS(errorOf([&] { workspace().assets()->add({AssetKind::Data, "a.b"}, {}, progress, {}); }),
                        "not a valid name");
        QCOMPARE(workspace().assets()->add({AssetKind::Environment, "torch-2.8"}, {.image = "i"}, progress, {}), "1");
    }

    void aTokenGoesNowhereElse()
    {
        azure().fail("/datastores\\?", 200, {{"body", QJsonObject{{"nextLink", "https://other.example.com/page"}}}});
        VERIFY_CONTAINS(errorOf([&] { workspace().data().datastores({}); }), "another host, other.example.com");
        azure().fail("/datastores\\?", 307, {{"headers", QJsonObject{{"Location", "https://other.example.com/page"}}}});
        VERIFY_CONTAINS(errorOf([&] { workspace().data().datastores({}); }), "status 307");
        azure().call("store", {{"path", "datastores/lake"}, {"properties", QJsonObject{{"endpoint", "example.com"}}}});
        VERIFY_CONTAINS(errorOf([&] { contentOf(workspace().data().file("lake", "a", {})); }), "not Azure Storage");
        QVERIFY(azure().requests("example.com").isEmpty());
    }

    void anOperationCanFailInsideASuccess()
    {
        azure().fail("/operations/", 200, {{"body", json(R"({"status": "Failed", "error": {"message": "quota"}})")}});
        QCOMPARE(errorOf([&] { workspace().computeManager()->create({"big", "Standard_D4s_v3"}, {}); }), "quota");
        VERIFY_CONTAINS(errorOf([&] { workspace().computeManager()->create({"gpu", "Standard_D4s_v3"}, {}); }),
                        "exists already");
        QVERIFY(azure().requests("^PUT .*/computes/gpu").isEmpty());
    }

    void largeFilesTravelInCheckedBlocksWithEveryKindOfAccess()
    {
        QByteArray bytes;
        for (int i = 0; bytes.size() < (9 << 20); ++i)
            bytes += QByteArray::number(i).repeated(50);
        folder().write({{"big/é 1.bin", bytes}});
        for (const QString store : {"workspaceblobstore", "keyed", "lake", "share"}) {
            Progress progress;
            uploadPaths(workspace().data(), store, "a/", {folder() / "big"}, Existing::Keep, progress, {});
            QCOMPARE(progress.bytesDone, bytes.size());
            downloadFiles(filesAt(workspace().data(), store, {"a/big/"}, {}), folder() / store, Existing::Keep,
                          progress, {});
            QVERIFY(readBytes(folder() / store + "/big/é 1.bin") == bytes);
        }

        Progress progress;
        const auto download = [&] {
            downloadFiles(filesAt(workspace().data(), "keyed", {"a/big/é 1.bin"}, {}), folder() / "cut", Existing::Keep,
                          progress, {});
        };
        azure().fail("^GET .*1.bin", 404, {{"skip", 1}});
        VERIFY_CONTAINS(errorOf(download), "no such file");
        azure().fail("^GET .*1.bin", 206,
                     {{"body", "abc"},
                      {"headers", QJsonObject{{"Content-Range", "bytes 0-2/3"}, {"x-ms-blob-content-md5", "AAAA"}}}});
        VERIFY_CONTAINS(errorOf(download), "does not match its checksum");
        QCOMPARE(filesBelow(folder() / "cut"), QStringList());
    }

    void aRefusalSaysWhetherItIsARoleOrAFirewall()
    {
        const auto refusal = [this](const QString &code) {
            azure().fail("\\.blob\\.", 403, {{"times", 2}, {"headers", QJsonObject{{"x-ms-error-code", code}}}});
            return errorOf([&] { contentOf(workspace().data().file("lake", "a", {})); });
        };
        VERIFY_CONTAINS(refusal("AuthorizationPermissionMismatch"), "Storage Blob Data Reader");
        VERIFY_CONTAINS(refusal("AuthorizationFailure"), "firewall");
        QVERIFY(
            azure().requests("\\.blob\\.").first().value("headers")["authorization"].toString().startsWith("Bearer "));
    }

    void proxySettings()
    {
        qputenv("NO_PROXY", "localhost, .azure.com:443");
        QCOMPARE(azure::proxyFor("management.azure.com").type(), QNetworkProxy::NoProxy);
        QCOMPARE(azure::proxyFor("notazure.com").hostName(), "127.0.0.1");
        qunsetenv("NO_PROXY");
    }
};

QTEST_GUILESS_MAIN(AzureProtocolTest)
#include "tst_azure_protocol.moc"
