#include "models/base/text.h"
#include "models/job/checks.h"
#include "models/job/command.h"
#include "models/job/conda_packages.h"
#include "models/job/job_file.h"
#include "models/job/reference.h"
#include "models/workspace/account.h"
#include "tests/support/helpers.h"

#include <QJsonDocument>
#include <QStringEncoder>

using namespace trainyard;
using namespace trainyard::test;

// PyYAML is what `az ml` reads job files with.
static QJsonValue asAzMlReadsIt(const Job &job)
{
    const QString script = "import json, sys, yaml; print(json.dumps(yaml.safe_load(sys.stdin.buffer)))";
    return QJsonDocument::fromJson(
               runProgram("/usr/bin/python3", {"-c", script}, {}, jobYaml(job).toUtf8()).output.toUtf8())
        .object();
}

class JobFileTest : public QObject
{
    Q_OBJECT

private slots:
    void valuesKeepTheirSpelling_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("value");
        for (const char *same :
             {"007", "3.10", "no", "3e-4", "0", "1_000", "12:30", "2024-01-01", "0x1F", "0.00001", ".5", "+1"})
            QTest::newRow(same) << same << same;
        QTest::newRow("bare false") << "false" << "False";
        QTest::newRow("quoted false") << "'false'" << "false";
        QTest::newRow("quoted null") << "'null'" << "null";
    }
    void valuesKeepTheirSpelling()
    {
        QFETCH(QString, typed);
        QFETCH(QString, value);
        const Job job = parseJob(QString("inputs: {x: %1}\nenvironment_variables: {X: %1}").arg(typed), "/");
        QCOMPARE(job.inputs().first().value, value);
        QCOMPARE(parseJob(jobYaml(job), "/"), job);
        const QJsonValue read = asAzMlReadsIt(job);
        QCOMPARE(read["environment_variables"]["X"], value);
        QCOMPARE(read["inputs"]["x"].isBool() ? "False" : read["inputs"]["x"].toVariant().toString(), value);
    }

    void filesAsPeopleSaveThem_data()
    {
        const QString text = "command: |\n  echo é\n  echo two\n";
        const QString windows = QString(text).replace("\n", "\r\n");
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("BOM and CRLF") << "\xEF\xBB\xBF" + windows.toUtf8();
        QTest::newRow("UTF-16LE") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(windows));
        QTest::newRow("UTF-16BE") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(text));
        QTest::newRow("document markers") << "---\n" + text.toUtf8() + "...\n";
    }
    void filesAsPeopleSaveThem()
    {
        QFETCH(QByteArray, bytes);
        const Folder folder({{"job.yml", bytes}});
        QCOMPARE(loadJob(folder / "job.yml").text("command"), "echo é\necho two\n");
    }

    void brokenFilesNameTheCause_data()
    {
        QByteArray bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
        for (int i = 1; i < 12; ++i)
            bomb += QString("a%1: &a%1 [*a%2, *a%2, *a%2, *a%2, *a%2, *a%2]\n").arg(i).arg(i - 1).toUtf8();
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        QTest::newRow("unclosed quote") << QByteArray("name: a\ncommand: \"ls\ncode: src\n") << "job.yml:2";
        QTest::newRow("tab") << QByteArray("inputs:\n\tlr: 1\n") << "not tabs";
        QTest::newRow("repeated key") << QByteArray("command: a\ncommand: b\n")
                                      << "job.yml:2: The key “command” appears twice";
        QTest::newRow("Latin-1") << QByteArray("command: echo \xE9\n") << "UTF-8";
        QTest::newRow("AutoML") << QByteArray("type: automl\n") << "does not author AutoML";
        QTest::newRow("not a map") << QByteArray("- ls\n") << "not a job file";
        QTest::newRow("alias bomb") << bomb << "expands to more than";
        QTest::newRow("alias cycle") << QByteArray("a: &a [*a]\n") << "No anchor";
        QTest::newRow("deep") << "a: " + QByteArray(500, '[') << "nests deeper";
    }
    void brokenFilesNameTheCause()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const Folder folder({{"job.yml", bytes}});
        VERIFY_CONTAINS(errorOf([&] { loadJob(folder / "job.yml"); }), cause);
    }

    void mergeKeysYieldToOwnKeys()
    {
        const Job job = parseJob("tags: &base {a: '1', b: '2'}\nenvironment_variables: {b: own, <<: *base}", "/");
        QCOMPARE(job.text("environment_variables.a"), "1");
        QCOMPARE(job.text("environment_variables.b"), "own");
    }

    void commentsAndUnknownKeysSurviveAnEdit()
    {
        Job job = parseJob(
            "# Top\ncommand: |\n  # shell\n  echo '#'\ninputs:\n  # Rate\n  lr: 0.1  # Tuned\nmystery: [1]\n# End\n",
            "/");
        job.setText("inputs.lr", "0.2");
        QCOMPARE(
            jobYaml(job),
            "# Top\ncommand: |\n  # shell\n  echo '#'\ninputs:\n  # Rate\n  lr: 0.2  # Tuned\nmystery:\n- 1\n# End\n");
    }

    void blankLinesSurviveSaving()
    {
        const QString text = "command: |\n  a\n\n  b\n\n# Inputs\n\ninputs:\n  a: 1\n\n  b: 2\n\ncode: src\n";
        Job job = parseJob(text, {});
        QCOMPARE(jobYaml(job), text);
        job.setText("command", "a\n\n");
        QCOMPARE(parseJob(jobYaml(job), {}), job);
    }

    void aTimeInAFieldReadsBackTheSame()
    {
        QCOMPARE(editableDuration(5400), "1 h 30 min");
        QCOMPARE(editableDuration(930), "930s");
    }

    void aCommentEndsAtAnyLineBreak()
    {
        for (const QString lineBreak : {"\r", "\u2028"}) {
            const Job job = parseJob("# note" + lineBreak + "command: ls # last", {});
            QCOMPARE(jobYaml(job), "# note\ncommand: ls  # last\n");
        }
    }

    void anyTextSurvivesSaving()
    {
        for (const QString text : {"a: b", " lead", "trail ", "#x", "a\n\n", "\ttab\n b", "é✓😀", "'\"", "{x}", "- x",
                                   "a\r\nb", "*x", "~", "a\u2028b\nc", "\u2029", "a\u0085"}) {
            Job job;
            job.setText("description", text);
            job.setText(KeyPath("tags") / text, text);
            QCOMPARE(parseJob(jobYaml(job), {}), job);
            QCOMPARE(asAzMlReadsIt(job)["description"].toString(), text);
        }
    }

    void timeLimitsAreSavedAsSeconds()
    {
        for (const auto &[typed, seconds] :
             {std::pair("90m", 5400), {"1.5h", 5400}, {"2d", 172800}, {"1 h 30 min", 5400}, {"45", 45}})
            QCOMPARE(asAzMlReadsIt(parseJob(QString("limits: {timeout: %1}").arg(typed), {}))["limits"]["timeout"],
                     seconds);
        for (const char *typed : {"1h30", "soon", "0", "-5"})
            VERIFY_CONTAINS(describe(checkFields(parseJob(QString("limits: {timeout: %1}").arg(typed), {}))),
                            "error limits.timeout");
    }

    void savingElsewhereKeepsThePaths()
    {
        const Folder folder(
            {{"a/env/env.yml", "image: i\nconda_file: conda.yml\n"},
             {"a/job.yml", "code: src\nenvironment: file:env/env.yml\ninputs: {d: {path: ../data}}\n"}});
        saveJob(loadJob(folder / "a/job.yml"), folder / "b/c/job.yml");
        const Job saved = loadJob(folder / "b/c/job.yml");
        QCOMPARE(saved.localPath("code"), folder / "a/src");
        QCOMPARE(saved.localPath("environment.conda_file"), folder / "a/env/conda.yml");
        QCOMPARE(saved.localPath("inputs.d.path"), folder / "data");
    }

    void aTypedDockerfileIsSavedAsABuildFolder()
    {
        const Folder folder({{"job-docker/Dockerfile", "FROM theirs"}});
        saveJob(folder.job("environment: {build: {dockerfile: FROM mine}}"), folder / "job.yml");
        QCOMPARE(readText(loadJob(folder / "job.yml").localPath("environment.build.path") + "/Dockerfile"),
                 "FROM mine");
        QCOMPARE(readText(folder / "job-docker/Dockerfile"), "FROM theirs");
        QVERIFY(!readText(folder / "job.yml").contains("FROM"));
    }

    void settingsFromTheCommandLine()
    {
        Job job = parseJob("inputs: {data: {type: uri_file, path: a}}", {});
        for (const char *setting : {"inputs.data.path=b=c", "tags.git.sha=007", "resources.instance_count=2"})
            job.applySetting(setting);
        QCOMPARE(job.inputs().first().path, "b=c");
        QCOMPARE(job.text(KeyPath("tags") / "git.sha"), "007");
        QCOMPARE(job.distribution().nodes, 2);
    }

    void optionalArguments()
    {
        const QString yaml = "command: python t.py $[[--depth ${{inputs.depth}}]]\ninputs:\n  depth: %1\n";
        QCOMPARE(commandPreview(parseJob(yaml.arg(3), {})), "python t.py --depth 3");
        QCOMPARE(commandForAzure(parseJob(yaml.arg(3), {})), "python t.py $[[--depth ${{inputs.depth}}]]");
        QCOMPARE(commandPreview(parseJob(yaml.arg(""), {})), "python t.py");
    }

    void addedArgumentsReachTheScriptWhole()
    {
        for (const QString value : {"cold start run", "a=1;b=2;", "it's", "$HOME *", "plain"}) {
            Job job;
            job.setText("inputs.title", value);
            job.setText("command", withArgument("printf '[%s]' --seed 3 --conda_env base", "inputs.title", value));
            QCOMPARE(runProgram("bash", {"-c", commandPreview(job)}).output,
                     "[--seed][3][--conda_env][base][--title][" + value + ']');
            QCOMPARE(describe(checkCommand(job)), "");
        }
    }

    void references()
    {
        using Kind = Reference::Kind;
        QCOMPARE(Reference::parse("azureml://registries/azureml/environments/e/labels/latest").kind, Kind::Remote);
        QCOMPARE(Reference::parse("azureml:e:3").version, "3");
        QCOMPARE(Reference::parse("azureml:e@latest").kind, Kind::Asset);
        QCOMPARE(Reference::parse("azureml://datastores/d/paths/x").path, "x");
        const Reference singular =
            Reference::parse("azureml://subscriptions/s/resourcegroups/g/workspaces/w/datastore/d/paths/x");
        QCOMPARE(singular.kind, Kind::Invalid);
        QCOMPARE(Reference::parse(singular.correction).name, "d");
    }

    void typedPackages()
    {
        QCOMPARE(CondaPackages::split("torch==2.1, numpy >=1.2,<2 ray[tune,air] --extra-index-url https://x/y"),
                 (QStringList{"torch==2.1", "numpy >=1.2,<2", "ray[tune,air]", "--extra-index-url https://x/y"}));
        const CondaPackages read = CondaPackages::of(CondaPackages{{"python=3.12"}, {"torch"}}.appliedTo({}));
        QCOMPARE(read.conda + read.pip, (QStringList{"python=3.12", "torch"}));
    }

    void workspaceConfigIsFoundAsTheSdkFindsIt()
    {
        const Folder folder(
            {{"p/.azureml/config.json",
              "\xEF\xBB\xBF{\"subscription_id\": \"s\",\r\n\"resource_group\": \"g\", \"workspace_name\": \"w\"}"},
             {"p/src/deep/config.json",
              R"({"Scope": "/subscriptions/s/resourceGroups/g/providers/M/workspaces/near"})"},
             {"other.json", R"({"lr": 1})"}});
        QCOMPARE(WorkspaceAddress::findConfigFile(folder / "p/src/deep"), folder / "p/.azureml/config.json");
        QCOMPARE(WorkspaceAddress::fromConfigFile(folder / "p/.azureml/config.json").name, "w");
        QCOMPARE(WorkspaceAddress::fromConfigFile(folder / "p/src/deep/config.json").name, "near");
        VERIFY_CONTAINS(errorOf([&] { WorkspaceAddress::fromConfigFile(folder / "other.json"); }),
                        "other.json: The subscription id is missing");
    }
};

QTEST_GUILESS_MAIN(JobFileTest)
#include "tst_job_file.moc"
