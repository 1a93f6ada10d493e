#include "tests/support/fake_azure.h"
#include "tests/support/helpers.h"

#include <QJsonDocument>
#include <QRandomGenerator>

#include <csignal>

using namespace trainyard;
using namespace trainyard::test;

/// The processes whose `file` in /proc holds `text`.
static QList<pid_t> processesWith(const QString &file, const QString &text)
{
    QList<pid_t> found;
    for (const QString &pid : QDir("/proc").entryList({"[0-9]*"})) {
        QFile entry("/proc/" + pid + '/' + file);
        if (entry.open(QIODevice::ReadOnly) && entry.readAll().contains(text.toUtf8()))
            found << pid.toInt();
    }
    return found;
}

class CrashesTest : public QObject
{
    Q_OBJECT

    ProgramResult cli(const QString &words) const
    {
        return runProgram(CLI_PROGRAM, QProcess::splitCommand("job " + words), m_folder->path());
    }
    void killWithin(int milliseconds, const QString &words)
    {
        QProcess process;
        process.setWorkingDirectory(m_folder->path());
        process.start(CLI_PROGRAM, QProcess::splitCommand("job " + words));
        process.waitForFinished(m_random.bounded(1, milliseconds));
        process.kill();
        process.waitForFinished();
    }

    QString runFolder(const QString &name) const { return *m_folder / ("DATA/trainyard/local/runs/" + name); }
    void killSupervisor(const QString &name) const
    {
        waitUntil([words = "supervise" + (QChar() + runFolder(name) + QChar())] {
            const QList<pid_t> supervisors = processesWith("cmdline", words);
            for (const pid_t pid : supervisors)
                kill(pid, SIGKILL);
            return supervisors.isEmpty();
        });
    }
    void startSleeper(const QString &name)
    {
        m_folder->write({{"sleeps.yml", "display_name: Sleeper\ncommand: echo started; sleep 100"}});
        QCOMPARE(cli("create --local -f sleeps.yml --set name=" + name).code, 0);
        waitUntil([&] { return QFileInfo(runFolder(name) + "/artifacts/user_logs/std_log.txt").size() > 0; });
    }

    FakeAzure m_azure;
    std::optional<Folder> m_folder;
    QRandomGenerator m_random{7};

private slots:
    void init()
    {
        m_azure.reset();
        m_folder.emplace(Folder::Files{{"config.json", QJsonDocument(FakeAzure::address.toJson()).toJson()},
                                       {"job.yml", "code: src\ncommand: cat *.txt | wc -c\nenvironment: {image: i}"}});
        for (int i = 0; i < 20; ++i)
            m_folder->write({{QString("src/%1.txt").arg(i), "12345"}});
        for (const QByteArray kind : {"CONFIG", "DATA", "CACHE"})
            qputenv("XDG_" + kind + "_HOME", (*m_folder / kind).toUtf8());
    }

    void aKilledSubmitLeavesNoRunWithPartOfItsCode_data()
    {
        QTest::addColumn<QString>("where");
        QTest::addColumn<int>("milliseconds");
        QTest::newRow("local") << " --local" << 60;
        QTest::newRow("azure") << "" << 350;
    }

    void aKilledSubmitLeavesNoRunWithPartOfItsCode()
    {
        QFETCH(const QString, where);
        QFETCH(const int, milliseconds);
        for (int round = 0; round < 8; ++round) {
            m_folder->write({{"src/round", QByteArray::number(round)}});
            const QString create = QString("create -f job.yml --set name=r%1").arg(round) + where;
            killWithin(milliseconds, create);
            const ProgramResult again = cli(create);
            QVERIFY2(again.code == 0 || again.errors.contains("exists already"), qPrintable(again.errors));
            const ProgramResult log = cli(QString("stream -n r%1").arg(round) + where);
            QVERIFY2(log.output == "100\n" || (log.code == 1 && log.output.isEmpty()),
                     qPrintable(log.output + log.errors));
        }
        QCOMPARE(QJsonDocument::fromJson(cli("list" + where).output.toUtf8()).array().size(), 8);
        QCOMPARE(filesBelow(*m_folder / "DATA").filter("unfinished/"), QStringList());
    }

    void aKilledDownloadOrStreamLeavesNothingThatLooksWhole()
    {
        constexpr int lines = 2'000'000;
        m_azure.call("set_run", {{"name", "big"}, {"status", "Completed"}, {"endTimeUtc", "2024-01-01T00:00:00Z"}});
        m_azure.call("write_log",
                     {{"run", "big"}, {"path", "user_logs/std_log.txt"}, {"latin1", "123456789\n"}, {"repeat", lines}});
        const QFileInfo target(*m_folder / "got/artifacts/user_logs/std_log.txt");
        for (int round = 0; round < 6; ++round) {
            killWithin(400, "download -n big -p got --all");
            QVERIFY(!QFileInfo::exists(target.filePath()) || QFileInfo(target.filePath()).size() == lines * 10);
            killWithin(400, "stream -n big");
        }
        QCOMPARE(cli("download -n big -p got --all").code, 0);
        QCOMPARE(filesBelow(*m_folder / "got"), QStringList{"artifacts/user_logs/std_log.txt"});
        QVERIFY(cli("stream -n big").output == QString("123456789\n").repeated(lines));
    }

    void aSupervisorKilledAtAnyPointLeavesNoProcess()
    {
        m_folder->write(
            {{"forks.yml", "code: src\ncommand: for i in {1..400}; do sleep 100 & sleep 0.001; done; wait"}});
        for (int round = 0; round < 8; ++round) {
            const QString name = QString("forks%1").arg(round);
            QCOMPARE(cli("create --local -f forks.yml --set name=" + name).code, 0);
            QTest::qSleep(m_random.bounded(1, 4 << round));
            killSupervisor(name);
            VERIFY_CONTAINS(cli("stream --local -n " + name).errors, "supervisor ended unexpectedly");
            QTRY_COMPARE(processesWith("environ", runFolder(name)), QList<pid_t>());
        }
    }

    void theTrialsOfAKilledSweepEnd()
    {
        m_folder->write({{"sweep.yml", "{name: s, type: sweep, trial: {command: sleep 100}, sampling_algorithm: grid,"
                                       "search_space: {a: {type: choice, values: [1]}}, limits: {max_total_trials: 1},"
                                       "objective: {goal: minimize, primary_metric: loss}}"}});
        QCOMPARE(cli("create --local -f sweep.yml").code, 0);
        waitUntil([&] { return !processesWith("environ", runFolder("s_0")).isEmpty(); });
        killSupervisor("s");
        VERIFY_CONTAINS(cli("stream --local -n s_0").errors, "Canceled: The run that started it has ended.");
        QCOMPARE(processesWith("environ", runFolder("s_0")), QList<pid_t>());
    }

    void aKilledRunKeepsItsDurationAndFreesItsFixedPath()
    {
        m_folder->write({{"fixed.yml", "command: sleep 100\ninputs: {d: {path: src, mode: download, path_on_compute: "
                                           + (*m_folder / "mnt").toUtf8() + "}}"}});
        QCOMPARE(cli("create --local -f fixed.yml --set name=a").code, 0);
        waitUntil([&] { return QFileInfo::exists(*m_folder / "mnt"); });
        const QDateTime later = QDateTime::currentDateTimeUtc().addSecs(1);
        waitUntil([&] { return QFileInfo(runFolder("a") + "/supervisor.alive").lastModified() > later; });
        killSupervisor("a");
        QVERIFY(Run::fromJson(json(cli("show --local -n a").output.toUtf8()).toObject()).ended > later.addSecs(-1));
        QCOMPARE(cli("create --local -f fixed.yml --stream --set command=true").code, 0);
    }

    void aRunWhoseFolderIsDeletedEnds()
    {
        startSleeper("a");
        QDir(runFolder("a")).removeRecursively();
        waitUntil([&] { return processesWith("environ", runFolder("a")).isEmpty(); });
        waitUntil([&] { return processesWith("cmdline", runFolder("a")).isEmpty(); });
        QCOMPARE(cli("list --local").output.simplified(), "[ ]");
    }

    void aRunWithADamagedRecordCanBeCanceledAndRead()
    {
        startSleeper("a");
        writeFile(runFolder("a") + "/run.json", "{\"na");
        VERIFY_CONTAINS(cli("cancel --local -n a").output, "Sleeper");
        const ProgramResult log = cli("stream --local -n a");
        QCOMPARE(log.output, "started\n");
        VERIFY_CONTAINS(log.errors, "Canceled");
        QCOMPARE(readBytes(runFolder("a") + '/' + filesBelow(runFolder("a")).filter(".damaged-").first()), "{\"na");
    }

    void aDamagedRecordWithoutASupervisorLeavesItsFilesAndNoProcess()
    {
        startSleeper("a");
        killSupervisor("a");
        for (const char *name : {"/run.json", "/order.json"})
            writeFile(runFolder("a") + name, "");
        VERIFY_CONTAINS(cli("list --local").output, "How the run ended is not known");
        QTRY_COMPARE(processesWith("environ", runFolder("a")), QList<pid_t>());
        QCOMPARE(cli("download --local -n a -p got").errors.section(':', -1), " 1 file.\n");
    }

    void aDamagedCacheIsRebuilt()
    {
        QCOMPARE(cli("create -f job.yml --set name=a --stream").output, "100\n");
        m_azure.call("set_run", {{"name", "a"}, {"endTimeUtc", "2024-01-01T00:00:00Z"}});
        m_azure.call("log_metric", {{"run", "a"}, {"name", "loss"}, {"values", QJsonArray{1, 2}}});
        const QString metrics = cli("metrics -n a").output;
        QCOMPARE(metrics.count("loss"), 2);
        for (const char *damaged : {"", ".0", ".points"}) {
            for (const QString &file : filesBelow(*m_folder / "CACHE").filter(damaged))
                writeFile(*m_folder / ("CACHE/" + file), "?");
            QCOMPARE(cli("stream -n a").output, "100\n");
            QCOMPARE(cli("metrics -n a").output, metrics);
        }
    }

    void aFullDiskIsNamed()
    {
        QFile full("/dev/full");
        openFile(full, QIODevice::WriteOnly);
        VERIFY_CONTAINS(errorOf([&full] { writeAll(full, "a"); }), "/dev/full: No space left on device");
        if (runProgram("unshare", {"-rm", "true"}).code != 0)
            return; // A small disk needs a mount namespace.
        m_folder->write({{"src/big", QByteArray(1 << 20, 'x')}, {"DATA/a", ""}});
        const QString script = "mount -t tmpfs -o size=64k small DATA && exec \"$0\" job create --local -f job.yml";
        VERIFY_CONTAINS(runProgram("unshare", {"-rm", "bash", "-c", script, CLI_PROGRAM}, m_folder->path()).errors,
                        "No space left on device");
    }

    void noSecretIsPrintedOrStored()
    {
        m_folder->write({{"src/a.txt", ""}});
        QString said;
        const auto note = [&](const QString &words) {
            const ProgramResult result = cli(words);
            said += result.output + result.errors;
        };
        for (const QString where : {"", " --local"}) {
            note("create -f job.yml --stream --set name=a command=env" + where);
            for (const char *verb : {"list", "show -n a", "metrics -n a", "download -n a --all -p got", "cancel -n a"})
                note(verb + where);
        }
        m_azure.call("fault", {{"match", "^GET .*blob"}, {"truncate", true}, {"times", 7}});
        note("download -n a --all -p other");
        VERIFY_CONTAINS(said, "cannot be reached");
        for (const QString &file : filesBelow(m_folder->path()))
            said += QString::fromLatin1(readBytes(*m_folder / file).replace('\0', ""));
        for (const QString &secret :
             m_azure.call("secrets").toVariant().toStringList() + QStringList{FakeAzure::secret, "sig="})
            QVERIFY2(!said.contains(secret), qPrintable(secret));
        QCOMPARE(QFile::permissions(*m_folder / "DATA/trainyard") & (QFile::ReadGroup | QFile::ReadOther),
                 QFile::Permissions());
    }
};

QTEST_MAIN(CrashesTest)
#include "tst_crashes.moc"
