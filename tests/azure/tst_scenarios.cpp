#include "app/core/submitting.h"
#include "app/core/templates.h"
#include "models/job/checks.h"
#include "models/job/job_file.h"
#include "models/yaml/yaml.h"
#include "tests/support/azure_test.h"

using namespace trainyard;
using namespace trainyard::test;

class ScenariosTest : public AzureTest
{
    Q_OBJECT

    void prepare(const Node &first, Job &job)
    {
        Progress progress;
        if (const Node &cluster = first.at("cluster"); !cluster.isNull())
            workspace().computeManager()->create({cluster.at("name").text,
                                                  "Standard_D4s_v3",
                                                  !cluster.at("spot").isNull(),
                                                  {0, cluster.at("max").text.toInt()},
                                                  cluster.at("key").text},
                                                 {});
        if (const QString name = first.at("upload").text; !name.isEmpty()) {
            folder().write({{name, "a: 1"}});
            uploadPaths(workspace().data(), "workspaceblobstore", "up/", {folder() / name}, Existing::Overwrite,
                        progress, {});
        }
        if (const QString host = first.at("registry").text; !host.isEmpty())
            workspace().assets()->connectRegistry({host, first.at("user").text, first.at("user").text}, {});
        if (const QString name = first.at("dataset").text; !name.isEmpty())
            azure().call("store", {{"path", "data/" + name + "/versions/1"},
                                   {"properties", QJsonObject{{"dataType", "uri_folder"}}}});
        if (const QString name = first.at("run").text; !name.isEmpty())
            submit(workspace(), folder().job("command: ls\nenvironment: {image: i}\nname: " + name));
        for (const Node &setting : first.at("set").children)
            job.applySetting(setting.text);
    }

    QString valueAt(QJsonValue value, QString path)
    {
        if (path.startsWith('@')) {
            const QString resource = path.section(':', 0, 0).mid(1);
            value = azure().properties(value[resource].toString(resource));
            path = path.section(':', 1);
        }
        for (const QString &key : path.split('.'))
            value = value[key];
        return value.toVariant().toString();
    }

    const Node m_scenarios = parseYaml(readText(SOURCE_FOLDER "/tests/azure/scenarios.yml"));

private slots:
    void scenario_data()
    {
        QTest::addColumn<QString>("name");
        for (const QString &name : m_scenarios.keys())
            QTest::newRow(qPrintable(name)) << name;
    }

    void scenario()
    {
        QFETCH(const QString, name);
        folder().write({{"src/train.py", "pass"},
                        {"src/tools/fit.py", "pass"},
                        {"src/pretrain", ""},
                        {"conda.yml", "dependencies: [dask-mpi]"}});
        const Node &scenario = *m_scenarios.find(name);
        const auto does = [&scenario](const QString &step) {
            return std::ranges::count(scenario.at("then").children, step, &Node::text) > 0;
        };
        Job job = folder().job(writeYaml(scenario.at("job")));
        if (job.kind() == Job::Kind::Command) {
            job.setText("code", "src");
            if (job.root.at("environment").isNull())
                job.setText("environment.image", "python");
        }
        prepare(scenario.at("first"), job);
        if (does("take the offered fix")) {
            const Finding finding = runChecks(workspace().jobs(), job, {}).first();
            applyFix(job, finding.field, finding.fixes.first());
        }
        const Findings findings = runChecks(workspace().jobs(), job, {});
        QVERIFY2(!anyBlocks(findings), qPrintable(describe(findings)));

        const Run run = submit(workspace(), job);
        const QJsonValue request = azure().requests("^PUT .*/jobs/").last().value("json")["properties"];
        for (const Node &expected : scenario.at("receives").children) {
            const QString actual = valueAt(request, expected.key);
            QVERIFY2(expected.text.startsWith('~') ? actual.contains(expected.text.mid(1)) : actual == expected.text,
                     qPrintable(expected.key + " is " + actual));
        }
        if (does("cancel")) {
            cancelWithChildren(workspace().runs(), run.name, {});
            QCOMPARE(workspace().runs().get(run.name, {}).status, RunStatus::Canceled);
        }
        if (does("delete the cluster")) {
            workspace().computeManager()->perform(job.computeName(), ComputeManager::Action::Delete, {});
            QVERIFY(azure().properties("computes/" + job.computeName()).isEmpty());
        }
    }

    void cancelingAParentCancelsItsChildren()
    {
        const QString yaml = "command: ls\nenvironment: {image: i}\n";
        const Run parent = submit(workspace(), folder().job(yaml));
        const Run child = submit(workspace(), folder().job(yaml + "parent_job_name: " + parent.name));
        cancelWithChildren(workspace().runs(), parent.name, {});
        QCOMPARE(workspace().runs().get(child.name, {}).status, RunStatus::Canceled);
    }

    void everyTemplatePassesTheChecksAndSubmits()
    {
        const QList<Template> all = allTemplates(folder().profile());
        QCOMPARE(all.size(), 13);
        for (const Template &each : all) {
            Job job = loadJob(unpackTemplate(each.name, folder().path()));
            job.root.remove("resources.instance_type"); // The fake has other sizes.
            if (each.name == "batch-inference")
                job.setText("inputs.model.path", "azureml://datastores/keyed/paths/");
            const Findings findings = runChecks(workspace().jobs(), job, {});
            QVERIFY2(!anyBlocks(findings), qPrintable(each.name + ": " + describe(findings)));
            QCOMPARE(submit(workspace(), job).displayName, each.job.text("display_name"));
        }
    }
};

QTEST_MAIN(ScenariosTest)
#include "tst_scenarios.moc"
