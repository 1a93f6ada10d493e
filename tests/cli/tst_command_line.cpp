#include "tests/support/fake_azure.h"
#include "tests/support/helpers.h"

#include <QJsonDocument>

using namespace trainyard;
using namespace trainyard::test;

class CommandLineTest : public QObject
{
    Q_OBJECT

    ProgramResult cli(const QString &words) const
    {
        return runProgram(CLI_PROGRAM, QProcess::splitCommand("job " + words), *m_folder / "work");
    }
    void writeJob(const QByteArray &yaml) const
    {
        m_folder->write({{"work/job.yml", "environment: {image: i}\n" + yaml}});
    }
    void writeConfig() const
    {
        m_folder->write({{".azureml/config.json", QJsonDocument(FakeAzure::address.toJson()).toJson()}});
    }

    FakeAzure m_azure;
    std::optional<Folder> m_folder;

private slots:
    void init()
    {
        m_azure.reset();
        m_folder.emplace(Folder::Files{{"work/src/train.py", steppingScript()}});
        for (const QByteArray kind : {"CONFIG", "DATA", "CACHE"})
            qputenv("XDG_" + kind + "_HOME", (*m_folder / kind).toUtf8());
    }

    void everyVerb_data()
    {
        QTest::addColumn<QString>("where");
        QTest::newRow("local") << " --local";
        QTest::newRow("azure") << " -g lab -w speech --subscription " + FakeAzure::address.subscription;
    }
    void everyVerb()
    {
        QFETCH(QString, where);
        writeJob("code: src\ncommand: python3 train.py /; printf unended; echo ${{inputs.x}} > outputs/x\ninputs: {x: "
                 "1}\ndistribution: {type: pytorch, process_count_per_instance: 2}");
        QCOMPARE(cli("validate -f job.yml" + where).code, 0);
        const ProgramResult created = cli("create --file job.yml --stream --set name=one inputs.x=007" + where);
        QVERIFY2(created.code == 0, qPrintable(created.errors));
        for (const QString &output : {created.output, cli("stream -n one" + where).output}) {
            const QStringList lines = output.split('\n', Qt::SkipEmptyParts);
            QCOMPARE(lines.size(), 8);
            QCOMPARE(lines.filter("[rank 1]"), (QStringList{"[rank 1] rank 1 step 0", "[rank 1] rank 1 step 1",
                                                            "[rank 1] rank 1 step 2", "[rank 1] unended"}));
        }
        QCOMPARE(QJsonDocument::fromJson(cli("show --name one" + where).output.toUtf8())["status"], "Completed");
        VERIFY_CONTAINS(cli("list --output table" + where).output.section('\n', 1).simplified(),
                        "one Default Completed");
        QCOMPARE(cli("metrics -n one" + where).output.count("\nloss,"), 3);
        QCOMPARE(cli("download -n one -p got --all" + where).code, 0);
        QCOMPARE(readText(*m_folder / "work/got/artifacts/outputs/x"), "007\n");

        QCOMPARE(cli("create -f job.yml --set name=two --set \"command=sleep 100\"" + where).code, 0);
        QCOMPARE(cli("cancel -n two" + where).code, 0);
        const ProgramResult canceled = cli("stream -n two" + where);
        QVERIFY2(canceled.code == 1, qPrintable(canceled.errors));
        VERIFY_CONTAINS(canceled.errors, "Canceled");
    }

    void aMistakeIsGivenWithFileLineAndField()
    {
        writeJob("command: ls\nresources:\n  instance_cuont: 2");
        const ProgramResult result = cli("create --local -f job.yml --skip-validation");
        QCOMPARE(result.errors, "job.yml:4: error: resources.instance_cuont: “instance_cuont” is not a key here. Did "
                                "you mean “instance_count”?\n");
        QCOMPARE(result.code, 1);
    }

    void theOnlyLogIsStreamedWhateverItsRank()
    {
        writeConfig();
        m_azure.call("set_run", {{"name", "r"}, {"status", "Completed"}});
        m_azure.writeLog("r", "user_logs/std_log_process_3.txt", "ok \xE2\x9C\x93\n");
        const ProgramResult result = cli("stream -n r");
        QCOMPARE(result.output, "ok ✓\n");
        VERIFY_CONTAINS(result.errors, ".azureml/config.json");
    }

    void aSweepsDownloadIsItsBestTrials()
    {
        m_folder->write(
            {{"work/src/train.py", steppingScript()},
             {"work/sweep.yml",
              "{type: sweep, name: s, sampling_algorithm: grid, objective: {goal: minimize, primary_metric: loss},"
              "limits: {max_total_trials: 2}, search_space: {a: {type: choice, values: [x, y]}},"
              "trial: {code: src, command: 'echo ${{search_space.a}} > outputs/model; [ ${{search_space.a}} = x ] || "
              "python train.py .'}}"}});
        VERIFY_CONTAINS(cli("create --local -f sweep.yml --stream").errors, "Completed");
        VERIFY_CONTAINS(cli("download --local -n s").errors, "The best trial is s_1");
        QCOMPARE(readBytes(*m_folder / "work/s/artifacts/outputs/model"), "y\n");
    }

    void nothingToDownloadIsSaid()
    {
        writeJob("command: 'true'\noutputs: {model: }");
        cli("create --local -f job.yml --stream --set name=r");
        VERIFY_CONTAINS(cli("download --local -n r --output-name model").errors, "nothing was downloaded");
    }

    void theAzureCliGivesTheToken()
    {
        writeConfig();
        qunsetenv("AZURE_CLIENT_SECRET");
        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&path] { qputenv("PATH", path); });
        qputenv("PATH", (*m_folder / "bin").toUtf8());
        VERIFY_CONTAINS(cli("list").errors, "The Azure CLI (az) is not installed");
        m_folder->writeScript("bin/az", "echo 'ERROR: Please run az login.' >&2; exit 1");
        VERIFY_CONTAINS(cli("list").errors, "Please run az login");
        m_folder->writeScript("bin/az", "echo '{\"accessToken\": \"" + m_azure.call("issue_token").toString().toUtf8()
                                            + "\", \"expiresOn\": \"2099-01-01 00:00:00.000000\"}'");
        QCOMPARE(cli("list").output, "[\n]\n");
    }

    void badInputNamesItsCause()
    {
        VERIFY_CONTAINS(cli("list").errors, "Pass --local, or --subscription");
        VERIFY_CONTAINS(cli("create --local -f none.yml").errors, "none.yml: No such file");
        VERIFY_CONTAINS(cli("show --local").errors, "--name is required");
        writeConfig();
        qputenv("AZURE_CLIENT_SECRET", "wrong-secret");
        const QString refused = cli("list").errors;
        VERIFY_CONTAINS(refused, "Invalid client secret provided. Check the client id and the client secret.");
        QVERIFY(!refused.contains("wrong-secret"));

        const auto withVariable = [this](const char *name, const QByteArray &value) {
            const auto restore = qScopeGuard([name, before = qgetenv(name)] { qputenv(name, before); });
            qputenv(name, value);
            return cli("list").errors;
        };
        VERIFY_CONTAINS(withVariable("HTTPS_PROXY", "http://127.0.0.1:1"), "Check the network and the proxy 127.0.0.1");
        VERIFY_CONTAINS(withVariable("SSL_CERT_FILE", ""), "set SSL_CERT_FILE");
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "tst_command_line.moc"
