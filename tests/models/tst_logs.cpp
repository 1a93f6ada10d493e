#include "models/run/log_line.h"
#include "models/run/log_search.h"
#include "tests/support/helpers.h"

#include <QRandomGenerator>

#include <numeric>

using namespace trainyard;
using namespace trainyard::test;

namespace {

struct Logs
{
    void append(int rank, const QByteArray &bytes)
    {
        QFile file(folder / QString::number(rank));
        openFile(file, QIODevice::Append);
        writeAll(file, bytes);
        files.insert(rank, {QString("user_logs/std_log_process_%1.txt").arg(rank), file.fileName()});
    }

    MergedLog merged()
    {
        while (set.update(files.values())) {
        }
        return {set, &LogFile::isProcessOutput};
    }

    QStringList lines(LogIndex::LongLines longLines = LogIndex::LongLines::Shorten)
    {
        const MergedLog log = merged();
        QList<qint64> rows(log.rowCount());
        std::iota(rows.begin(), rows.end(), 0);
        QStringList texts;
        for (const MergedLog::Row &row : log.read(rows, longLines))
            texts << LogLine::decode(row.bytes).text;
        return texts;
    }

    Folder folder;
    QMap<int, LogFile> files;
    LogSet set;
};

} // namespace

class LogsTest : public QObject
{
    Q_OBJECT

private slots:
    void readsTheSameHoweverItIsChunked()
    {
        const QByteArray bytes = "ok \xE2\x9C\x93\n\xFF\n10%\r60%\r100%\ndone\r\n\n\x1b[31mred\x1b[0m\tx\nopen 5%\r";
        for (qsizetype chunk = 1; chunk <= bytes.size(); ++chunk) {
            Logs logs;
            for (qsizetype at = 0; at < bytes.size(); at += chunk) {
                logs.append(0, bytes.mid(at, chunk));
                logs.merged();
            }
            QCOMPARE(logs.lines(), (QStringList{"ok ✓", "\uFFFD", "100%", "done", "", "red     x", "open 5%"}));
        }
    }

    void halfACharacterIsHeldBack() { QCOMPARE(LogLine::decode("ok \xe2\x9c").text, "ok "); }

    void colours()
    {
        const LogLine line = LogLine::decode("a\x1b[1;32mb\x1b[38;5;196mc\x1b[m\x1b[2Kd\x1b]0;title\x07");
        QCOMPARE(line.text, "abcd");
        QCOMPARE((QList{line.spans[0].colour, line.spans[1].colour, line.spans[2].colour}), (QList{2, 1, -1}));
    }

    void aTenMegabyteLineKeepsItsNeighbours()
    {
        Logs logs;
        logs.append(0, "before\n" + QByteArray(10 << 20, 'x') + "\n" + QByteArray("step\r").repeated(200'000)
                           + "last\nafter\n");
        const QStringList lines = logs.lines();
        QCOMPARE((QStringList{lines[0], lines[2], lines[3]}), (QStringList{"before", "last", "after"}));
        QVERIFY(lines[1].size() < 10'000 && lines[1].endsWith("x …"));
        QCOMPARE(logs.lines(LogIndex::LongLines::Keep)[1].size(), 10 << 20);
    }

    void ranksTakeTurnsInNumericOrder()
    {
        Logs logs;
        logs.append(10, "j1\nj2\nj3\n");
        logs.append(2, "b1\nb-open");
        logs.merged();
        logs.append(10, "j4\n");
        QCOMPARE(logs.lines(), (QStringList{"b1", "j1", "j2", "j3", "j4", "b-open"}));
    }

    void everyLineHasOneRowAndSearchFindsIt()
    {
        Logs logs;
        QRandomGenerator random(3);
        QList<int> counts(5);
        for (int round = 0; round < 60; ++round) {
            for (int burst = 0; burst < 3; ++burst) {
                const int rank = random.bounded(5);
                QByteArray bytes;
                for (int n = random.bounded(150); n > 0; --n)
                    bytes += QString("r%1 n%2\n").arg(rank).arg(counts[rank]++).toUtf8();
                logs.append(rank, bytes);
            }
            logs.merged();
        }
        const QStringList lines = logs.lines();
        const MergedLog log = logs.merged();
        QCOMPARE(lines.size(), std::reduce(counts.begin(), counts.end()));
        QList<qint64> expected;
        for (qint64 row = 0; row < lines.size(); ++row) {
            const MergedLog::Place place = log.placeOf(row);
            QCOMPARE(lines[row], QString("r%1 n%2").arg(place.log).arg(place.line));
            QCOMPARE(log.rowOf(place), row);
            if (lines[row].endsWith("77"))
                expected << row;
        }
        const LogQuery query{"77$", true};
        QCOMPARE(searchLog(log, query, 0, 1234) + searchLog(log, query, 1234, log.rowCount()), expected);
    }

    void search()
    {
        Logs logs;
        logs.append(0, "Loss a.b\nloss aXb\r\n\xFF Über\n\nloss");
        const auto rows = [&logs](const LogQuery &query) { return searchLog(logs.merged(), query, 0, 5); };
        QCOMPARE(rows({"loss"}), (QList<qint64>{0, 1, 4}));
        QCOMPARE(rows({"Loss"}), QList<qint64>{0});
        QCOMPARE(rows({"a.b"}), QList<qint64>{0});
        QCOMPARE(rows({"a.b$", true}), (QList<qint64>{0, 1}));
        QCOMPARE(rows({"über"}), QList<qint64>{2});
        for (const char *anyLetter : {" .ber", " [^a]ber", R"( \Sber)", R"( \wber)", R"( \Dber)", " [[:alpha:]]ber"})
            QCOMPARE(rows({anyLetter, true}), QList<qint64>{2});
        QCOMPARE(rows({R"(b\s+loss)", true}), QList<qint64>());
        VERIFY_CONTAINS(errorOf([&] { rows({"(", true}); }), "Not a valid pattern");
    }

    void theFirstErrorIsTheEarliestOfAnyKind()
    {
        Logs logs;
        logs.append(0, QByteArray("no ERRORS, nothing Killed\n").repeated(250'000));
        QCOMPARE(firstErrorRow(logs.merged()), std::nullopt);
        logs.append(0, "Killed\nValueError: a\n");
        QCOMPARE(firstErrorRow(logs.merged()), 250'000);
    }

    void layoutsOldAndNew()
    {
        const QMap<QString, QString> labels{{"user_logs/std_log.txt", "rank 0"},
                                            {"azureml-logs/70_driver_log.txt", "rank 0"},
                                            {"azureml-logs/70_driver_log_2.txt", "rank 2"},
                                            {"user_logs/std_log_process_03.txt", "rank 3"},
                                            {"user_logs/std_log_node_01_ps.txt", "ps 1"},
                                            {"user_logs/retry_001/std_log_process_1.txt", "rank 1 · retry 1"}};
        for (const auto [name, label] : labels.asKeyValueRange()) {
            QVERIFY(LogFile{name}.isProcessOutput());
            QCOMPARE(LogFile{name}.label(), label);
        }
        QVERIFY(!LogFile{"user_logs/mpi_log.txt"}.isProcessOutput());
    }

    void theRankThatFailedIsNotOneThatLostItsPeers()
    {
        Logs logs;
        logs.append(0, "Traceback (most recent call last):\n  File a\nRuntimeError: Connection closed by peer\n");
        logs.append(1, "fine\nTraceback (most recent call last):\n  File b\nValueError: bad batch\nbye\n");
        logs.merged();
        const auto failure = findFailure(logs.set, "The job failed.");
        QCOMPARE(failure->file.label(), "rank 1");
        QCOMPARE(failure->line, 1);
        QCOMPARE(failure->excerpt.last(), "ValueError: bad batch");
        QCOMPARE(findFailure(logs.set, "Rank 0 failed.")->file.label(), "rank 0");
    }
};

QTEST_GUILESS_MAIN(LogsTest)
#include "tst_logs.moc"
