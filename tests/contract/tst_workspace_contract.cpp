#include "app/core/submitting.h"
#include "app/local/local_workspace.h"
#include "tests/support/fake_azure.h"
#include "tests/support/helpers.h"

using namespace trainyard;
using namespace trainyard::test;

/// What every workspace promises. Each test runs on This computer and on Azure.
class WorkspaceContractTest : public QObject
{
    Q_OBJECT

    Job job(const QString &yaml) const { return m_folder->job("environment: {image: python}\n" + yaml); }
    Finished runToEnd(const QString &yaml) const { return finish(*m_workspace, submit(*m_workspace, job(yaml)).name); }
    RunService &runs() const { return m_workspace->runs(); }
    QList<Run> allRuns() const
    {
        QList<Run> all;
        runs().list({}, [&all](const QList<Run> &more) { all += more; }, {});
        return all;
    }

    FakeAzure m_azure;
    std::optional<Folder> m_folder;
    WorkspacePtr m_workspace;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("isAzure");
        QTest::newRow("local") << false;
        QTest::newRow("azure") << true;
    }

    void init()
    {
        QFETCH_GLOBAL(bool, isAzure);
        m_azure.reset();
        m_folder.emplace();
        m_workspace =
            isAzure ? FakeAzure::open(m_folder->profile()) : openLocalWorkspace(m_folder->profile(), CLI_PROGRAM);
    }

    void aJobGetsItsCodeValuesAndData()
    {
        m_folder->write({{"src/show.sh", "printf '[%s]' \"$@\" \"$MODE\"; cat \"$3/a b.txt\" \"$4\""},
                         {"my data/a b.txt", "folder,"},
                         {"one.txt", "file"}});
        const Finished done = runToEnd(
            "code: src\ncommand: bash show.sh ${{inputs.seed}} ${{inputs.flag}} ${{inputs.data}} \"${{inputs.one}}\"\n"
            "inputs: {seed: 007, flag: false, data: {path: my data}, one: {type: uri_file, path: one.txt, mode: "
            "download}}\n"
            "environment_variables: {MODE: no}\ndisplay_name: <b>Ünïcode</b>\nexperiment_name: contract\ntags: {team: "
            "1}");
        QCOMPARE(done.run.status, RunStatus::Completed);
        QVERIFY2(done.logs["std_log.txt"].contains(QRegularExpression(R"(^\[007\]\[False\].*\[no\]folder,file$)")),
                 qPrintable(done.logs["std_log.txt"]));
        const Run listed = allRuns().first();
        QCOMPARE((QStringList{listed.displayName, listed.experiment, listed.tags["team"]}),
                 (QStringList{"<b>Ünïcode</b>", "contract", "1"}));
        QVERIFY(listed.created <= listed.started && listed.started <= listed.ended);
    }

    void everyRankHasItsLogAndEveryPointArrives()
    {
        m_folder->write({{"src/train.py", steppingScript()}});
        const Finished done = runToEnd("code: src\ncommand: python3 train.py /\ndistribution: {type: mpi, "
                                       "process_count_per_instance: 2}\nresources: {instance_count: 2}");
        QCOMPARE(done.run.error, "");
        for (int rank = 0; rank < 4; ++rank)
            QCOMPARE(done.logs[QString("std_log_process_%1.txt").arg(rank)],
                     QString("rank %1 step 0\nrank %1 step 1\nrank %1 step 2\n").arg(rank));
        QCOMPARE(metricsCsv(*m_workspace, done.run),
                 "metric,step,timestamp,value\nloss,0,T,1\nloss,1,T,0.5\nloss,2,T,0.3333333333333333\n");
        QCOMPARE(allRuns().first().lastMetrics["loss"], "0.3333333333333333");
    }

    void oneFailingRankFailsTheRunAndIsNamed()
    {
        const Finished done = runToEnd("command: '[ $RANK = 2 ] && exit 7; sleep 100'\ndistribution: {type: pytorch, "
                                       "process_count_per_instance: 3}");
        QCOMPARE(done.run.status, RunStatus::Failed);
        VERIFY_CONTAINS(done.run.error, "Rank 2 failed with exit code 7");
    }

    void cancel()
    {
        const Run run = submit(*m_workspace, job("command: sleep 100"));
        waitUntil([&] { return runs().get(run.name, {}).status == RunStatus::Running; });
        runs().cancel(run.name, {});
        QCOMPARE(finish(*m_workspace, run.name).run.status, RunStatus::Canceled);
    }

    void outputsAreListedAndDownloaded()
    {
        const Run run = runToEnd("command: echo a > outputs/m.pt; touch outputs/empty; echo b > "
                                 "${{outputs.model}}/w.bin\noutputs: {model: }")
                            .run;
        QCOMPARE(runs().outputNames(run.name, {}), QStringList{"model"});
        Progress progress;
        downloadFiles(filesForDownload(runs(), run.name, {"", "model"}, {}), *m_folder / "out", Existing::Keep,
                      progress, {});
        QCOMPARE(filesBelow(*m_folder / "out"),
                 (QStringList{"artifacts/outputs/empty", "artifacts/outputs/m.pt", "artifacts/user_logs/std_log.txt",
                              "named-outputs/model/w.bin"}));
        QCOMPARE(readText(*m_folder / "out/artifacts/outputs/m.pt")
                     + readText(*m_folder / "out/named-outputs/model/w.bin"),
                 "a\nb\n");
        VERIFY_CONTAINS(errorOf([&] { runs().files(run.name, "other", {}); }), "no output named other");
    }

    void aSubmissionCreatesOneRunHoweverOftenItIsTried()
    {
        Progress progress;
        const Submission submission{job("command: 'true'\nname: once"), Submission::newId()};
        submitJob(m_workspace->jobs(), submission, progress, {});
        QCOMPARE(submitJob(m_workspace->jobs(), submission, progress, {}).name, "once");
        VERIFY_CONTAINS(errorOf([&] { submit(*m_workspace, submission.job); }), "A run named once exists already");
        finish(*m_workspace, "once");
        QCOMPARE(allRuns().size(), 1);
    }

    void changedCodeRunsAndACloneRunsTheOldCode()
    {
        const QString yaml =
            "code: src\ncommand: |\n  cat p.json\n  echo\nresources: {shm_size: 6g}\nlimits: {timeout: 90m}";
        m_folder->write({{"src/p.json", R"({"k":1})"}});
        const QDateTime modified = QFileInfo(*m_folder / "src/p.json").lastModified();
        const Run first = runToEnd(yaml).run;
        m_folder->write({{"src/p.json", R"({"k":2})"}});
        QFile file(*m_folder / "src/p.json");
        QVERIFY(file.open(QIODevice::ReadOnly) && file.setFileTime(modified, QFile::FileModificationTime));
        QCOMPARE(runToEnd(yaml).logs["std_log.txt"], "{\"k\":2}\n");

        const Finished cloned =
            finish(*m_workspace, submit(*m_workspace, asNewJob(m_workspace->jobs().definition(first.name, {}))).name);
        QCOMPARE(cloned.logs["std_log.txt"], "{\"k\":1}\n");
        QVERIFY(cloned.run.name != first.name);
        const Job again = m_workspace->jobs().definition(cloned.run.name, {});
        QCOMPARE((QStringList{again.text("command"), again.text("resources.shm_size"), again.text("limits.timeout"),
                              again.text("environment.image")}),
                 (QStringList{"cat p.json\necho\n", "6g", "5400", "python"}));
    }

    void theGitCommitIsRecordedWithoutCredentials()
    {
        m_folder->write({{"src/a", "1"}});
        runProgram("bash",
                   {"-c",
                    "git init -qb trunk && git add . && git -c user.name=t -c user.email=t@example.com commit -qm t"
                    " && git remote add origin https://me:token@git.example.com/r.git"},
                   *m_folder / "src");
        const Job recorded = m_workspace->jobs().definition(runToEnd("code: src\ncommand: 'true'").run.name, {});
        const auto property = [&recorded](const QString &key) { return recorded.text(KeyPath("properties") / key); };
        QCOMPARE(property("mlflow.source.git.commit"),
                 runProgram("git", {"rev-parse", "HEAD"}, *m_folder / "src").output.trimmed());
        QCOMPARE(property("mlflow.source.git.repoURL"), "https://git.example.com/r.git");
        QCOMPARE(property("azureml.git.dirty"), "False");
    }

    void editsChangeOnlyWhatTheyName()
    {
        const QString name = runToEnd("command: 'true'\ndisplay_name: Old\ntags: {keep: a, drop: b}").run.name;
        const Run tagged = runs().edit(name, {.setTags = {{"best", "yes"}}, .removeTags = {"drop"}}, {});
        QCOMPARE(tagged.tags, (QMap<QString, QString>{{"keep", "a"}, {"best", "yes"}}));
        QCOMPARE(tagged.displayName, "Old");
        runs().edit(name, {.displayName = "New", .archived = true}, {});
        QVERIFY(allRuns().first().archived && allRuns().first().displayName == "New");
    }

    void badInputCreatesNothing()
    {
        m_folder->write({{"src/.env", "TOKEN=1"}});
        VERIFY_CONTAINS(errorOf([&] { submit(*m_workspace, job("command: ls\ncode: none")); }),
                        "There is no folder or file");
        VERIFY_CONTAINS(errorOf([&] { submit(*m_workspace, job("command: ls\ncode: src")); }), ".env");
        VERIFY_CONTAINS(errorOf([&] { submit(*m_workspace, job("command: ls\nname: ../x")); }), "name:");
        VERIFY_CONTAINS(errorOf([&] { runs().get("nobody", {}); }), "nobody");
        QVERIFY(allRuns().isEmpty() && m_azure.requests("^PUT").isEmpty());
    }

    void aDatastoreHoldsWhatIsUploadedAndAJobReadsIt()
    {
        DataService &data = m_workspace->data();
        const QString store = "workspaceblobstore";
        Progress progress;
        m_folder->write({{"set/a 1:2.csv", "first"}, {"set/deep/b%20+.txt", "b"}});
        QCOMPARE(uploadPaths(data, store, "in/", {*m_folder / "set"}, Existing::Keep, progress, {}).moved, 2);
        m_folder->write({{"set/a 1:2.csv", "second"}});
        QCOMPARE(uploadPaths(data, store, "in/", {*m_folder / "set"}, Existing::Keep, progress, {}).kept, 2);
        QCOMPARE(contentOf(data.file(store, "in/set/a 1:2.csv", {})), "first");
        uploadPaths(data, store, "in/set/", {*m_folder / "set/a 1:2.csv"}, Existing::Overwrite, progress, {});

        QStringList level;
        data.list(store, "in/set/", DataService::Depth::OneLevel,
                  [&level](const QList<StoredFile> &files) {
                      std::ranges::transform(files, std::back_inserter(level), &StoredFile::path);
                  },
                  {});
        level.sort();
        QCOMPARE(level, (QStringList{"in/set/a 1:2.csv", "in/set/deep/"}));
        QCOMPARE(runToEnd("command: cat ${{inputs.d}}/*.csv ${{inputs.d}}/deep/*\ninputs: {d: {path: "
                          "'azureml://datastores/workspaceblobstore/paths/in/set/'}}")
                     .logs["std_log.txt"],
                 "secondb");
    }

    void computeIsListed() { QVERIFY(m_workspace->compute().catalogue({}).targets.first().size.cores > 0); }
};

QTEST_GUILESS_MAIN(WorkspaceContractTest)
#include "tst_workspace_contract.moc"
