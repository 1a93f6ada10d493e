#include "app/core/submitting.h"
#include "tests/support/fake_azure.h"
#include "tests/support/helpers.h"

using namespace trainyard;
using namespace trainyard::test;

// Prints 300 lines on each of two ranks, and logs 600 points, in three bursts.
static QByteArray script()
{
    return "import json, os, time, urllib.request as web\n"
           "rank = os.environ['RANK']\n"
           "for burst in range(3):\n"
           "    steps = range(burst * 100, burst * 100 + 100)\n"
           "    print(*(f'{open(\"word\").read()} {rank} {step}' for step in steps), sep='\\n')\n"
           "    now = int(time.time() * 1000)\n"
           "    points = [dict(key='m', value=s, step=s, timestamp=now) for s in range(burst * 200, burst * 200 + "
           "200)]\n"
           "    body = json.dumps(dict(run_id=os.environ['MLFLOW_RUN_ID'], metrics=points * (rank == '0')))\n"
           "    url = os.environ['MLFLOW_TRACKING_URI'] + '/api/2.0/mlflow/runs/log-batch'\n"
           "    web.urlopen(web.Request(url, body.encode(), {'Content-Type': 'application/json'}))\n"
           "    time.sleep(0.15)\n";
}

// As the pollers do by themselves, and as a user does by pressing Submit again.
static void persistently(const std::function<bool()> &attempt)
{
    QString error;
    waitUntil(
        [&] {
            bool isDone = false;
            error = errorOf([&] { isDone = attempt(); });
            return isDone;
        },
        [&error] { return error; });
}

class ServiceFaultsTest : public QObject
{
    Q_OBJECT

    FakeAzure m_azure;

private slots:
    void aRequestThatStallsIsGivenUpAndSentAgain()
    {
        m_azure.reset();
        const Folder folder;
        m_azure.call("fault", {{"match", "^PUT .*/jobs/"}, {"delay", 500}, {"status", 0}});
        submit(*FakeAzure::open(folder.profile()), folder.job("command: ls\nenvironment: {image: i}"));
        QCOMPARE(m_azure.runNames().size(), 1);
    }

    void aFifthOfAllRequestsFail_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < std::max(5, qEnvironmentVariableIntValue("TRAINYARD_FAULT_ROUNDS")); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void aFifthOfAllRequestsFail()
    {
        QFETCH(const int, seed);
        m_azure.reset();
        const QByteArray word = "seed" + QByteArray::number(seed);
        const Folder folder({{"src/train.py", script()}, {"src/word", word}, {"src/deep/empty", ""}});
        const WorkspacePtr workspace = FakeAzure::open(folder.profile());
        m_azure.call("chaos", {{"seed", seed}, {"share", 0.2}});

        const Submission submission{
            folder.job("code: src\ncommand: test -e deep/empty && python3 train.py\nenvironment: {image: i}\n"
                       "distribution: {type: pytorch, process_count_per_instance: 2}"),
            Submission::newId()};
        persistently([&] {
            Progress progress;
            return !submitJob(workspace->jobs(), submission, progress, {}).name.isEmpty();
        });
        const auto logs = workspace->runs().followLogs(submission.runName());
        const auto metrics = workspace->runs().followMetrics(submission.runName());
        LogFeed::State state;
        persistently([&] {
            state = logs->sync({}, {});
            return metrics->sync(state.run, [] {}, {}) == Backlog::Complete && state.backlog == Backlog::Complete;
        });

        QCOMPARE(m_azure.runNames().size(), 1);
        QCOMPARE(state.run.status, RunStatus::Completed);
        QCOMPARE(state.logs.size(), 2);
        for (int rank = 0; rank < 2; ++rank) {
            QString expected;
            for (int step = 0; step < 300; ++step)
                expected += QString("%1 %2 %3\n").arg(word).arg(rank).arg(step);
            QCOMPARE(readText(state.logs[rank].path), expected);
        }
        qint64 next = 0;
        metrics->store().read("m", 0, [&next](std::span<const MetricPoint> points) {
            for (const MetricPoint &point : points)
                QCOMPARE(point.step, next++);
        });
        QCOMPARE(next, 600);
    }
};

QTEST_MAIN(ServiceFaultsTest)
#include "tst_service_faults.moc"
