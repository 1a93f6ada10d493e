#include "tests/support/fake_azure.h"
#include "tests/support/helpers.h"

using namespace trainyard;
using namespace trainyard::test;

static const QString mainLog = "user_logs/std_log.txt";

class AzureRunsTest : public QObject
{
    Q_OBJECT

    RunService &runs() const { return m_workspace->runs(); }
    void setRun(const QString &name, QJsonObject fields = {})
    {
        fields["name"] = name;
        m_azure.call("set_run", fields);
    }
    void logMetric(const QString &name, const QJsonArray &values, int firstStep = 0, int secondsAgo = 0)
    {
        m_azure.call(
            "log_metric",
            {{"run", "r"}, {"name", name}, {"values", values}, {"first_step", firstStep}, {"seconds_ago", secondsAgo}});
    }
    QByteArray synced(const LogFeed::Wishes &wishes = {})
    {
        do
            m_state = m_feed->sync(wishes, {});
        while (m_state.backlog == Backlog::More);
        QByteArrayList spools;
        for (const LogFile &log : std::as_const(m_state.logs))
            spools << (QFileInfo::exists(log.path) ? readBytes(log.path) : "");
        return spools.join('|');
    }
    qint64 bytesServed(const QString &pattern)
    {
        qint64 total = 0;
        for (const QJsonObject &request : m_azure.requests(pattern))
            total += request["size"].toInteger();
        return total;
    }

    FakeAzure m_azure;
    std::optional<Folder> m_folder;
    WorkspacePtr m_workspace;
    std::unique_ptr<LogFeed> m_feed;
    LogFeed::State m_state;

private slots:
    void init()
    {
        m_azure.reset();
        m_folder.emplace();
        m_workspace = FakeAzure::open(m_folder->profile());
        m_feed = runs().followLogs("r");
        setRun("r");
    }

    void onlyNewBytesAreFetchedAlsoByAnotherProcess()
    {
        QByteArray all;
        for (int round = 0; round < 10; ++round) {
            const QByteArray more = QByteArray::number(round).repeated(500) + "\xE2\x9C";
            m_azure.writeLog("r", mainLog, more);
            QCOMPARE(synced(), all += more);
            m_feed = runs().followLogs("r");
        }
        QVERIFY(bytesServed("^GET .*blob") < all.size() * 11 / 10);
    }

    void anEmptyLogIsNoErrorInEitherSpelling()
    {
        m_azure.writeLog("r", mainLog, "");
        QCOMPARE(synced(), "");
        m_azure.fail("^GET .*blob", 416,
                     {{"body", "<Error/>"}, {"headers", QJsonObject{{"Content-Range", "bytes */0"}}}});
        QCOMPARE(synced(), "");
        QCOMPARE(m_state.backlog, Backlog::CaughtUp);
    }

    void aRewrittenLogKeepsBothVersions()
    {
        m_azure.writeLog("r", mainLog, "first attempt, which was preempted\n");
        synced();
        m_azure.writeLog("r", mainLog, "second attempt, which is longer than the first\n", false);
        synced();
        m_azure.writeLog("r", mainLog, "third\n", false);
        QCOMPARE(synced(),
                 "first attempt, which was preempted\n|second attempt, which is longer than the first\n|third\n");
        QVERIFY(m_state.logs.first().overwritten && !m_state.logs.last().overwritten);
    }

    void anExpiredLinkOrTokenLosesNothing()
    {
        m_azure.writeLog("r", mainLog, "one\n");
        synced();
        m_azure.writeLog("r", mainLog, "two\n");
        m_azure.call("revoke");
        m_azure.fail("^GET .*blob", 403, {{"headers", QJsonObject{{"x-ms-error-code", "AuthenticationFailed"}}}});
        QCOMPARE(synced(), "one\ntwo\n");
        QCOMPARE(m_azure.requests("/token").size(), 2);
        QVERIFY(!m_azure.requests("^GET .*blob").last().value("headers").toObject().contains("authorization"));
    }

    void aHugeLogShowsItsEndFirst()
    {
        m_azure.call("write_log", {{"run", "r"}, {"path", mainLog}, {"latin1", "0123456789\n"}, {"repeat", 1'000'000}});
        m_azure.writeLog("r", mainLog, "the end\n");
        const LogFile preview = m_feed->sync({.endFirst = true}, {}).logs.first();
        QVERIFY(preview.onlyTheEnd && readBytes(preview.path).startsWith("0123456789\n")
                && readBytes(preview.path).endsWith("the end\n"));
        QCOMPARE(synced({.endFirst = true}).size(), 11'000'008);
    }

    void aMissingLogIsMarkedAndTheErrorStillShows()
    {
        m_azure.writeLog("r", mainLog, "hidden");
        setRun("r",
               {{"status", "Failed"}, {"error", QJsonObject{{"error", QJsonObject{{"message", "Out of memory."}}}}}});
        m_azure.fail("^GET .*blob", 404, {{"times", -1}});
        synced();
        QVERIFY(m_state.logs.first().unavailable);
        QCOMPARE(m_state.run.error, "Out of memory.");
        QCOMPARE(m_state.backlog, Backlog::Complete);
    }

    void aFinishedRunIsServedFromTheCache()
    {
        m_azure.writeLog("r", "azureml-logs/70_driver_log.txt", "old layout\n");
        m_azure.writeLog("r", "system_logs/lifecycler/a.log", "system\n");
        logMetric("loss", {1});
        setRun("r", {{"status", "Completed"}, {"endTimeUtc", "2020-01-01T00:00:00.1234567+00:00"}});
        QCOMPARE(synced(), "old layout\n|");
        metricsCsv(*m_workspace, m_state.run);
        const qsizetype requests = m_azure.requests(".").size();
        m_feed = runs().followLogs("r");
        QCOMPARE(synced(), "old layout\n|");
        VERIFY_CONTAINS(metricsCsv(*m_workspace, m_state.run), "loss,0,T,1");
        QCOMPARE(m_azure.requests(".").size(), requests);
        QCOMPARE(synced({.systemLogs = true}), "old layout\n|system\n");
    }

    void everyPointArrivesOnceAndOnlyNewOnesAreAskedFor()
    {
        const std::unique_ptr<MetricFeed> feed = runs().followMetrics("r");
        const Run running = runs().get("r", {});
        logMetric("loss", QJsonArray::fromVariantList(QVariantList(2300, 1)), 0, 500);
        logMetric("loss", {2}, 2300);
        feed->sync(running, {}, {});
        QCOMPARE(feed->store().count("loss"), 2301);

        const qint64 before = bytesServed("/full");
        feed->sync(running, {}, {});
        QCOMPARE(bytesServed("/full"), before);
        logMetric("loss", {3, 3}, 2301);
        logMetric("loss", {4}, 7, 400); // From a rank whose clock is behind.
        feed->sync(running, {}, {});
        QVERIFY(bytesServed("/full") - before < 1000);
        feed->sync({.status = RunStatus::Completed, .ended = QDateTime::currentDateTimeUtc()}, {}, {});
        QCOMPARE(feed->store().count("loss"), 2304);
    }

    void theNodesComeFromTheJobIfTheHistoryLacksThem()
    {
        setRun("n", {{"target", "gpu"}});
        m_azure.call("store", {{"path", "jobs/n"},
                               {"properties", QJsonObject{{"resources", QJsonObject{{"instanceCount", 3}}}}}});
        QCOMPARE(m_workspace->runs().get("n", {}).nodes, 3);
    }

    void aSweepsNodesAreThoseOfItsTrials()
    {
        setRun("s", {{"target", "gpu"}});
        setRun("t", {{"target", "gpu"}, {"parentRunId", "s"}});
        m_azure.call("store",
                     {{"path", "jobs/s"},
                      {"properties", json(R"({"jobType": "Sweep", "trial": {"resources": {"instanceCount": 2}}})")}});
        QCOMPARE(runs().get("s", {}).nodes, 0);
        QCOMPARE(runs().get("t", {}).nodes, 2);
    }

    void oddMetricsAllLoad()
    {
        logMetric("loss", {2, "NaN", "Infinity", 1});
        logMetric("acc ", {0.5});
        logMetric("address", {"node-a:8786 "});
        logMetric("one", {QJsonObject{{"n", 4}}});
        logMetric("rows", {QJsonObject{{"n", 4}, {"class", "=cat"}}, QJsonObject{{"n", -5}, {"class", "dog"}}});
        m_azure.fail("/lastvalues", 404);
        QCOMPARE(metricsCsv(*m_workspace, runs().get("r", {})),
                 "metric,step,timestamp,value\nacc "
                 ",0,T,0.5\nloss,0,T,2\nloss,1,T,NaN\nloss,2,T,Infinity\nloss,3,T,1\none,0,T,4\n"
                 "address,0,T,node-a:8786 \nrows/class,0,T,'=cat\nrows/n,0,T,4\nrows/class,1,T,dog\nrows/n,1,T,-5\n");
    }

    void aPageThatRepeatsIsReportedAsIncomplete()
    {
        logMetric("loss", {1});
        m_azure.fail("/full", 200,
                     {{"times", -1}, {"body", QJsonObject{{"value", QJsonArray()}, {"continuationToken", "t"}}}});
        VERIFY_CONTAINS(errorOf([&] { metricsCsv(*m_workspace, runs().get("r", {})); }), "incomplete");
        QCOMPARE(m_azure.requests("/full").size(), 2);
    }

    void theListHasEveryRunOddOrNot()
    {
        for (const char *child : {"c1", "c2", "c3"})
            setRun(child, {{"parentRunId", "r"}, {"params", QJsonObject{{"lr", "0.1"}}}});
        setRun("odd", {{"status", "Hibernating"},
                       {"target", QJsonObject{{"name", "e"}}},
                       {"tags", QJsonValue()},
                       {"createdUtc", QJsonValue()},
                       {"warnings", 3}});
        setRun("other", {{"experiment", "second"}});
        QList<Run> all;
        runs().list({}, [&all](const QList<Run> &more) { all += more; }, {});
        QCOMPARE(all.size(), 6);
        QCOMPARE(std::ranges::count(all, "r", &Run::parent), 3);
        QCOMPARE(std::ranges::find(all, "c3", &Run::name)->params["lr"], "0.1");
        QCOMPARE(std::ranges::find(all, "odd", &Run::name)->status, RunStatus::Unknown);
    }

    void aNamedOutputIsFoundHoweverItsTypeIsSpelled()
    {
        m_azure.putBlob("workspaceblobstore", "asset/w.bin", "weights");
        for (const char *type : {"UriFolder", "uri_folder"}) {
            setRun("r", {{"outputs", QJsonObject{{"model", QJsonObject{{"assetId", "asset"}, {"type", type}}}}}});
            QCOMPARE(contentOf(runs().files("r", "model", {}).first()), "weights");
        }
    }

    void noNameFromTheServiceWritesOutsideTheFolder()
    {
        m_azure.fail("/prefix/contentinfo", 200,
                     {{"body", QJsonObject{{"value", QJsonArray{QJsonObject{{"path", "../../escaped"}}}}}}});
        Progress progress;
        VERIFY_CONTAINS(errorOf([&] {
                            downloadFiles(filesForDownload(runs(), "r", {""}, {}), *m_folder / "out", Existing::Keep,
                                          progress, {});
                        }),
                        "leads outside");
    }
};

QTEST_GUILESS_MAIN(AzureRunsTest)
#include "tst_azure_runs.moc"
