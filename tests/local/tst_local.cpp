#include "app/core/submitting.h"
#include "app/core/templates.h"
#include "app/local/local_workspace.h"
#include "models/job/job_file.h"
#include "tests/support/helpers.h"

#include <QJsonDocument>

#include <numeric>

using namespace trainyard;
using namespace trainyard::test;

static bool isAlive(const QString &pid)
{
    QFile stat("/proc/" + pid.trimmed() + "/stat");
    return stat.open(QIODevice::ReadOnly) && !stat.readAll().contains(") Z ");
}

class LocalTest : public QObject
{
    Q_OBJECT

    Finished runToEnd(const QString &yaml) const
    {
        return finish(*m_local, submit(*m_local, m_folder->job(yaml)).name);
    }

    /// Starts a job with a child that leaves its session and ignores SIGTERM, and returns the ids of both.
    QStringList startStubbornTree(const QString &more = {})
    {
        m_run = submit(*m_local, m_folder->job(QString("environment_variables: {OUT: %1}\n%2\ncommand: |\n"
                                                       "  (setsid bash -c 'trap \"\" TERM; echo $$ $0 > \"$OUT.tmp\"; "
                                                       "mv \"$OUT.tmp\" \"$OUT\"; sleep 100' $$ &)\n  sleep 100")
                                                   .arg(*m_folder / "pids", more)));
        waitUntil([this] { return QFileInfo::exists(*m_folder / "pids"); });
        return readText(*m_folder / "pids").split(' ');
    }

    std::optional<Folder> m_folder;
    WorkspacePtr m_local;
    Run m_run;

private slots:
    void init()
    {
        m_folder.emplace();
        m_local = openLocalWorkspace(m_folder->profile(), CLI_PROGRAM);
    }

    void theExampleLearns()
    {
        Job job = loadJob(unpackExample(m_folder->profile()));
        job.setText("inputs.seconds", "100");
        const Run run = submit(*m_local, job);
        const MetricStore store = m_local->runs().followMetrics(run.name)->store();
        waitUntil([&store] { return store.count("loss") > 700; });
        m_local->runs().cancel(run.name, {});
        finish(*m_local, run.name);
        QList<double> losses;
        store.read("loss", 0, [&losses](std::span<const MetricPoint> points) {
            std::ranges::transform(points, std::back_inserter(losses), &MetricPoint::value);
        });
        QVERIFY(std::reduce(losses.end() - 50, losses.end()) < 0.6 * std::reduce(losses.begin(), losses.begin() + 50));
    }

    void mpiRanksComeFromMpirun()
    {
        const Finished done =
            runToEnd("command: echo $OMPI_COMM_WORLD_RANK/$OMPI_COMM_WORLD_SIZE; [ $OMPI_COMM_WORLD_RANK != 3 ] || { "
                     "sleep 1; exit 5; }\n"
                     "distribution: {type: mpi, process_count_per_instance: 2}\nresources: {instance_count: 2}");
        QCOMPARE(done.logs["std_log_process_2.txt"], "2/4\n");
        QCOMPARE(done.run.error, "Rank 3 failed with exit code 5.");
    }

    void pyTorchGetsAzuresVariables()
    {
        const Finished done =
            runToEnd("command: echo $RANK $LOCAL_RANK $NODE_RANK $WORLD_SIZE $MASTER_ADDR ${MASTER_PORT:+port}\n"
                     "distribution: {type: pytorch, process_count_per_instance: 2}\nresources: {instance_count: 2}");
        QCOMPARE(done.logs["std_log_process_2.txt"], "2 0 1 4 127.0.0.1 port\n");
    }

    void tensorFlowEndsWithItsWorkers()
    {
        const Finished done =
            runToEnd("command: echo \"$TF_CONFIG\"; [[ $TF_CONFIG != *'\"type\":\"ps\"'* ]] || sleep 100\n"
                     "distribution: {type: tensorflow, worker_count: 2, parameter_server_count: 1}");
        QCOMPARE(done.run.status, RunStatus::Completed);
        const QJsonDocument config = QJsonDocument::fromJson(done.logs["std_log_node_01_worker.txt"].toUtf8());
        QCOMPARE(config["task"], (QJsonObject{{"type", "worker"}, {"index", 1}}));
        QVERIFY(config["cluster"]["worker"][1].isString() && config["cluster"]["ps"][0].isString());
    }

    void cancelEndsTheWholeTree()
    {
        const QStringList pids = startStubbornTree();
        m_local->runs().cancel(m_run.name, {});
        QCOMPARE(finish(*m_local, m_run.name).run.status, RunStatus::Canceled);
        QVERIFY(std::ranges::none_of(pids, isAlive));
    }

    void theTimeLimitEndsTheWholeTree()
    {
        const QStringList pids = startStubbornTree("limits: {timeout: 2}");
        QCOMPARE(finish(*m_local, m_run.name).run.error, "The run reached its time limit of 2 s.");
        QVERIFY(std::ranges::none_of(pids, isAlive));
    }

    void aKilledSupervisorLeavesNoRunningRun()
    {
        const QStringList pids = startStubbornTree();
        const auto parentOf = [](const QString &pid) {
            return readText("/proc/" + pid.trimmed() + "/stat").section(") ", 1).section(' ', 1, 1);
        };
        runProgram("bash", {"-c", "kill -9 " + parentOf(parentOf(pids.last()))});
        VERIFY_CONTAINS(finish(*m_local, m_run.name).run.error, "supervisor ended unexpectedly");
        waitUntil([&pids] { return std::ranges::none_of(pids, isAlive); });
    }

    void aCommandThatIsNotFoundIsNamed()
    {
        VERIFY_CONTAINS(describe(runChecks(m_local->jobs(), m_folder->job("command: pyhton -V"), {})),
                        "error command: The command “pyhton” is not found");
        VERIFY_CONTAINS(runToEnd("command: true; pyhton -V").run.error, "pyhton: command not found");
    }

    void aJobWrittenForAzureRunsAsItIs()
    {
        const QString uri = "azureml:corpus:3";
        const Job job = m_folder->job(
            "command: python -c 'import sys; print(open(sys.argv[1]).read())' ${{inputs.d}}/x\ncompute: azureml:gpu\n"
            "environment: azureml:torch:1\ninputs: {d: {path: '"
            + uri + "'}}");
        VERIFY_CONTAINS(errorOf([&] { submit(*m_local, job); }), "Input “d” is not on this computer");
        m_folder->write({{"it's here/x", "local"}});
        m_local->localData()->setStandIn(uri, *m_folder / "it's here");
        const Finished done = finish(*m_local, submit(*m_local, job).name);
        QCOMPARE(done.logs["std_log.txt"], "local\n");
        for (const char *note :
             {"compute gpu is not used", "image and environment are not used", "in place of azureml:corpus:3"})
            VERIFY_CONTAINS(done.run.notes.join(' '), note);
    }

    void aJobReadsAnEarlierRunAtAFixedPath()
    {
        runToEnd("name: first\ncommand: echo weights > ${{outputs.model}}/w\noutputs: {model: }");
        const Finished done = runToEnd(QString("command: cat '%1/w'\ninputs: {m: {path: "
                                               "'azureml://jobs/first/outputs/model/paths/', path_on_compute: %1}}")
                                           .arg(*m_folder / "mnt/m"));
        QCOMPARE(done.logs["std_log.txt"], "weights\n");
        QVERIFY(!QFileInfo(*m_folder / "mnt/m").isSymLink());
    }

    void aFixedPathLastsUntilTheLastRunThatUsesIt()
    {
        m_folder->write({{"set/a", "data"}, {"other/a", ""}});
        const QString fixed = *m_folder / "mnt";
        const auto reading = [&](const QString &data, const QString &before) {
            return m_folder->job(QString("command: |\n  %1; cat '%2/a'\ninputs: {d: {path: %3, path_on_compute: %2}}")
                                     .arg(before, fixed, data));
        };
        const auto waitingFor = [&](const QString &signal) {
            const QString file = *m_folder / signal;
            const QString wait = QString("touch '%1.up'; until [ -e '%1' ]; do sleep 0.02; done").arg(file);
            QString name = submit(*m_local, reading("set", wait)).name;
            waitUntil([&file] { return QFileInfo::exists(file + ".up"); });
            return name;
        };
        const QString first = waitingFor("1");
        const QString second = waitingFor("2");
        m_folder->write({{"1", ""}});
        finish(*m_local, first);
        VERIFY_CONTAINS(errorOf([&] { submit(*m_local, reading("other", ":")); }), "until the run " + second + " ends");
        m_folder->write({{"2", ""}});
        QCOMPARE(finish(*m_local, second).logs["std_log.txt"], "data");
        QVERIFY(!QFileInfo(fixed).isSymLink());
    }

    void aMountedInputIsReadOnlyOrTheRunSaysOtherwise()
    {
        m_folder->write({{"own/a.csv", "mine"}});
        const Job job =
            m_folder->job("command: echo lost > ${{inputs.d}}/a.csv\ninputs: {d: {type: uri_folder, path: own}}");
        const Run run = finish(*m_local, submit(*m_local, job).name).run;
        const bool canIsolate = runProgram("unshare", {"-rm", "true"}).code == 0;
        QCOMPARE(readText(*m_folder / "own/a.csv") == "mine", canIsolate);
        QCOMPARE(run.notes.join(' ').contains("read-only"), !canIsolate);
    }

    void aFailedStepStopsWhatNeedsItAndAzuresOwnFeaturesAreRefused()
    {
        const QString steps = "type: pipeline\njobs:\n  a: {command: 'false', outputs: {x: }}\n"
                              "  b: {command: ls, inputs: {x: '${{parent.jobs.a.outputs.x}}'}}\n";
        const auto [run, logs] = finish(*m_local, submit(*m_local, m_folder->job(steps)).name);
        VERIFY_CONTAINS(logs["std_log.txt"], "a: Failed\n");
        VERIFY_CONTAINS(run.error, "The step a did not complete");
        QCOMPARE(m_local->runs().children(run.name, {}).size(), 1);
        VERIFY_CONTAINS(errorOf([&] { submit(*m_local, m_folder->job(steps + "  c: {component: 'azureml:x:1'}")); }),
                        "component");
    }

    void anEditedCopyOfTheCodeIsNotReused()
    {
        m_folder->write({{"src/a", "original"}});
        const Job job = m_folder->job("code: src\ncommand: cat a");
        const QString first = finish(*m_local, submit(*m_local, job).name).run.name;
        writeFile(m_local->jobs().definition(first, {}).localPath("code") + "/a", "tampered");
        QCOMPARE(finish(*m_local, submit(*m_local, job).name).logs["std_log.txt"], "original");
    }

    void aCondaFileIsBuiltOnce()
    {
        // A real build would need the network.
        m_folder->writeScript("bin/micromamba",
                              "echo built; mkdir -p \"$4/bin\"; ln -s /bin/echo \"$4/bin/from-conda\"");
        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", (*m_folder / "bin:").toUtf8() + path);
        const auto restore = qScopeGuard([&path] { qputenv("PATH", path); });
        const QString yaml = "command: from-conda hi\nenvironment: {conda_file: {dependencies: [x]}}\nproperties: "
                             "{trainyard.local_conda: true}";
        QCOMPARE(runToEnd(yaml).logs,
                 (QMap<QString, QString>{{"20_image_build_log.txt", "built\n"}, {"std_log.txt", "hi\n"}}));
        QCOMPARE(runToEnd(yaml).logs, (QMap<QString, QString>{{"std_log.txt", "hi\n"}}));
    }

    void theConsolesSecretIsNotInherited()
    {
        qputenv("AZURE_CLIENT_SECRET", "planted");
        QCOMPARE(runToEnd("command: echo \"[$AZURE_CLIENT_SECRET]\"").logs["std_log.txt"], "[]\n");
    }

    void theReceiverRefusesStrangersAndEscapes()
    {
        m_folder->write({{"src/t.py", R"(import http.client, os
def status(method, path, token):
    connection = http.client.HTTPConnection(os.environ["MLFLOW_TRACKING_URI"][7:])
    connection.request(method, "/api/2.0/" + path, b"x" * (method == "PUT"), {"Authorization": "Bearer " + token})
    return connection.getresponse().status
token, run = os.environ["MLFLOW_TRACKING_TOKEN"], os.environ["MLFLOW_RUN_ID"]
print(status("GET", "mlflow/runs/get?run_id=" + run, token), status("GET", "mlflow/runs/get?run_id=" + run, "wrong"),
      status("GET", "mlflow/runs/get?run_id=other", token),
      status("PUT", f"mlflow-artifacts/artifacts/{run}/%2e%2e/run.json", token))
)"}});
        runToEnd("name: other\ncommand: 'true'");
        QCOMPARE(runToEnd("code: src\ncommand: python3 t.py").logs["std_log.txt"], "200 401 404 400\n");
    }

    void mlflowsOwnClientLogs()
    {
        const QString python = toolsFolder() + "/mlflow/bin/python";
        if (!QFileInfo::exists(python) && qEnvironmentVariable("CI") != "true")
            QSKIP("MLflow's client needs micromamba, mamba or conda.");
        m_folder->write({{"src/t.py", R"(import mlflow
mlflow.set_experiment("any name")
with mlflow.start_run() as run:
    mlflow.log_params({"lr": 0.1})
    mlflow.log_param("model", "tiny")
    mlflow.set_tag("stage", "test")
    mlflow.log_metric("loss", 0.5, step=1)
    mlflow.log_metrics({"loss": float("nan")}, step=2)
    mlflow.log_text("hello", "notes/a b.txt")
    assert mlflow.artifacts.load_text(mlflow.get_artifact_uri("notes/a b.txt")) == "hello"
    assert len(mlflow.MlflowClient().get_metric_history(run.info.run_id, "loss")) == 2
    with mlflow.start_run(nested=True, run_name="fold 1"):
        mlflow.log_metric("accuracy", 0.9)
)"}});
        const Finished done = runToEnd("code: src\ncommand: \"'" + python + "' t.py\"");
        QVERIFY2(done.run.status == RunStatus::Completed, qPrintable(done.logs["std_log.txt"]));
        QCOMPARE(done.run.params, (QMap<QString, QString>{{"lr", "0.1"}, {"model", "tiny"}}));
        QCOMPARE(done.run.tags["stage"], "test");
        QCOMPARE(metricsCsv(*m_local, done.run), "metric,step,timestamp,value\nloss,1,T,0.5\nloss,2,T,NaN\n");
        QCOMPARE(contentOf(m_local->runs().files(done.run.name, {}, {}).first()), "hello");
        m_local->runs().list(
            {}, [&](const QList<Run> &runs) { m_run = *std::ranges::find(runs, done.run.name, &Run::parent); }, {});
        QCOMPARE((QStringList{m_run.displayName, m_run.lastMetrics["accuracy"], runStatusWord(m_run.status)}),
                 (QStringList{"fold 1", "0.9", "Completed"}));
    }
};

QTEST_GUILESS_MAIN(LocalTest)
#include "tst_local.moc"
