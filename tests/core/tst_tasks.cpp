#include "app/core/file_lock.h"
#include "app/core/live/document_store.h"
#include "app/core/live/log_watcher.h"
#include "app/core/live/metric_watcher.h"
#include "app/core/live/run_list.h"
#include "tests/support/azure_test.h"

#include <openssl/crypto.h>

using namespace trainyard;
using namespace trainyard::test;
using namespace std::chrono_literals;

/// The threads behind the window, without the window, which is how ThreadSanitizer can watch them.
class TasksTest : public AzureTest
{
    Q_OBJECT

private slots:
    void cleanup() { Task::waitForAll(); }

    void openSslIsLeftAloneAtExit()
    {
        QVERIFY(OPENSSL_init_crypto(OPENSSL_INIT_ADD_ALL_DIGESTS, nullptr));
        QVERIFY(OPENSSL_atexit([] { qFatal("OpenSSL is torn down while threads may still be ending."); }));
    }

    void aLockExcludesOthersAndOutlivesNoHolder()
    {
        const Folder place(Folder::Files{{"count", "0"}, {"count.lock", ""}}); // As a killed holder leaves it.
        parallelFor(40, 4, {}, [&place](qsizetype, const std::stop_token &stop) {
            const FileLock lock(place / "count", stop);
            writeFile(place / "count", QByteArray::number(readBytes(place / "count").toInt() + 1));
        });
        QCOMPARE(readBytes(place / "count"), "40");
        QCOMPARE(filesBelow(place.path()), QStringList{"count"});
    }

    void onlyTheNewestStartDelivers()
    {
        QList<int> delivered;
        Task task;
        for (int i = 0; i < 50; ++i)
            task.start([i](const std::stop_token &) { return i; }, [&delivered](int value) { delivered << value; }, {});
        Task::waitForAll();
        waitUntil([&task] { return !task.isRunning(); });
        QCOMPARE(delivered, QList{49});
    }

    void aTaskThatIsGoneStopsItsWorkAndSaysNothing()
    {
        bool hasSpoken = false;
        Task().start([](const std::stop_token &stop) { sleepFor(1h, stop); }, [&] { hasSpoken = true; },
                     [&](const Error &) { hasSpoken = true; });
        Task::waitForAll();
        QCoreApplication::processEvents();
        QVERIFY(!hasSpoken);
    }

    void theFirstErrorEndsAParallelLoop()
    {
        const auto work = [](qsizetype i, const std::stop_token &stop) {
            if (i == 3)
                throw Error("third");
            sleepFor(1h, stop);
        };
        QCOMPARE(errorOf([&work] { parallelFor(100, 4, {}, work); }), "third");
    }

    void changesThatOutrunTheDiskAreAllSaved()
    {
        DocumentStore store(folder() / "a.json", 1);
        for (int i = 0; i < 300; ++i)
            store.setEntry("map", QString::number(i), i);
        Task::waitForSaves();
        QCOMPARE(DocumentStore(folder() / "a.json", 1).value("map").toObject().size(), 300);
    }

    void watchersCanGoAtAnyMoment()
    {
        azure().call("set_run", {{"name", "r"}});
        const WorkspacePtr shared = FakeAzure::open(folder().profile());
        constexpr int rounds = 20;
        for (int round = 1; round <= rounds; ++round) {
            azure().writeLog("r", "user_logs/std_log.txt", "line\n");
            azure().call("log_metric", {{"run", "r"}, {"name", "m"}, {"values", QJsonArray{1}}, {"first_step", round}});
            const RunList runs(shared);
            LogWatcher logs(shared, "r");
            MetricWatcher metrics(shared, {.name = "r", .status = RunStatus::Running});
            logs.setActive(true);
            metrics.setActive(true);
            QTest::qWait(2 * round);
            if (round == rounds) {
                QTRY_VERIFY_WITH_TIMEOUT(runs.find("r") && !logs.logs().logs().isEmpty(), 60'000);
                QTRY_COMPARE_WITH_TIMEOUT(logs.logs().logs().first().size(), 5 * rounds, 60'000);
                QTRY_COMPARE_WITH_TIMEOUT(metrics.metrics().metrics().value("m").series.size(), rounds, 60'000);
            }
        }
    }
};

QTEST_GUILESS_MAIN(TasksTest)
#include "tst_tasks.moc"
