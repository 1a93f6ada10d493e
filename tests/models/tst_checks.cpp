#include "models/job/checks.h"
#include "models/job/compute_checks.h"
#include "models/job/ignore_rules.h"
#include "tests/support/helpers.h"

using namespace trainyard;
using namespace trainyard::test;

static Findings checkAll(const Job &job)
{
    const ComputeCatalogue catalogue{{{.name = "gpu", .size = {"NC", "ncFamily", 24, 4}, .scaling = {0, 8}}},
                                     {},
                                     {{"Standard NC Family Cluster Dedicated vCPUs", 24, 96}}};
    const Snapshot code = Snapshot::scan(job.folder + "/src");
    return checkFields(job) + checkCommand(job) + checkUpload("code", code) + checkScripts(job, code)
           + checkEnvironmentFiles(job) + checkCompute(job, catalogue);
}

class ChecksTest : public QObject
{
    Q_OBJECT

    const Folder::Files m_files{{"src/train.py", ""},
                                {"src/jobs/fit.py", ""},
                                {"src/go.sh", "set -e\r\necho hi\r\n"},
                                {"src/hidden.py", ""},
                                {"src/.amlignore", "hidden.py\n"}};
    const Folder m_data{Folder::Files{{"set 1/rows.csv", ""}}};

private slots:
    void mistakes_data()
    {
        QTest::addColumn<QString>("yaml");
        QTest::addColumn<QString>("finding");
        QTest::addColumn<bool>("hasFix");
        const auto row = [](const char *name, const QString &yaml, const QString &finding, bool hasFix) {
            QTest::newRow(name) << (yaml.startsWith("command") ? yaml : "command: ls\n" + yaml) << finding << hasFix;
        };
        const QString conda = "environment: {image: i, conda_file: {dependencies: [pip, {pip: ['%1']}]}}";
        row("misspelled key", "resources: {instance_cuont: 2}",
            "error resources.instance_cuont: “instance_cuont” is not a key here Did you mean “instance_count”?", true);
        row("missing brace", "command: echo ${{inputs.x}\ninputs: {x: 1}", "lacks its closing braces", true);
        row("unclosed quote", "command: echo \"a", "never closed", false);
        row("misplaced key", "shm_size: 8g", "Did you mean resources.shm_size?", false);
        row("misspelled choice", "distribution: {type: pytorhc}", "error distribution.type", true);
        row("zero shared memory", "resources: {shm_size: 0g}", "error resources.shm_size", false);
        row("shared memory without unit", "resources: {shm_size: 12}", "error resources.shm_size", false);
        row("bad name", "name: fit-09:30", "error name", true);
        row("Windows folder", R"(code: D:\work\src)", "Windows path", false);
        row("Windows script", R"(command: python jobs\fit.py)", "Windows path", true);
        row("singular datastore", "inputs: {d: {path: 'azureml://datastore/d/paths/x'}}", "error inputs.d.path", true);
        row("undefined input", "command: echo ${{inputs.epoch}}\ninputs: {epochs: 1}",
            "Did you mean ${{inputs.epochs}}?", true);
        row("input without value", "command: echo ${{inputs.x}}\ninputs: {x: }",
            "error inputs.x: Input “x” has no value", false);
        row("empty value", "inputs: {note: ''}", "warning inputs.note", false);
        row("split value", "command: echo ${{inputs.t}}\ninputs: {t: cold start}",
            "warning command: The shell will split", true);
        row("folded command", "command: >-\n  python train.py\n    --lr 1",
            "warning command: --lr will run as a command of its own", true);
        row("misspelled script", "command: python trian.py", "error command: trian.py is not in the code folder", true);
        row("script in a subfolder", "command: X=1 python -u fit.py", "Did you mean jobs/fit.py?", true);
        row("ignored script", "command: python hidden.py",
            "error code: hidden.py is left out of the upload .amlignore: hidden.py", true);
        row("CRLF script", "command: bash go.sh", "warning code: go.sh has Windows line endings", false);
        row("requirements in conda", conda.arg("-r extra.txt"),
            "error environment.conda_file: The conda file points at another file", false);
        row("local export", conda.arg("homegrown==0+unknown"),
            "warning environment.conda_file: The conda file looks like a local export", false);
        row("missing conda file", "environment: {image: i, conda_file: none.yml}", "error environment.conda_file",
            false);
        row("no Dockerfile", "environment: {build: {path: src}}", "The build folder has no Dockerfile", false);
        row("unknown compute", "compute: azureml:gpus", "error compute: This workspace has no compute named gpus",
            true);
        row("too many nodes", "compute: gpu\nresources: {instance_count: 9}",
            "error resources.instance_count: 9 nodes, but gpu has at most 8", true);
        row("total taken for per node", "compute: gpu\ndistribution: {type: pytorch, process_count_per_instance: 8}",
            "8 processes a node, but a node has 4 GPUs", true);
        row("a value that nothing uses", "inputs: {lrr: 1}",
            "warning command: The command does not use the input “lrr”", true);
        row("data given as a value", "command: ls ${{inputs.a}}\ninputs: {a: '" + (m_data / "set 1") + "'}",
            "warning inputs.a: The value of a is a path on this computer", true);
        row("quota in use", "compute: gpu\nresources: {instance_count: 4}",
            "warning resources.instance_count: Quota: needs 96 cores, but 72 are free", false);
    }
    void mistakes()
    {
        QFETCH(QString, yaml);
        QFETCH(QString, finding);
        QFETCH(bool, hasFix);
        const Folder folder(m_files);
        Job job = folder.job(yaml);
        const Findings findings = checkAll(job);
        VERIFY_CONTAINS(describe(findings), finding);

        const Finding found =
            *std::ranges::find_if(findings, [&](const Finding &each) { return describe({each}).contains(finding); });
        QCOMPARE(!found.fixes.isEmpty(), hasFix);
        if (!hasFix)
            return;
        const Fix fix = found.fixes.first();
        fix.kind == Fix::Kind::IgnoreRule ? IgnoreRules::append(folder / "src", fix.value)
                                          : applyFix(job, found.field, fix);
        QVERIFY2(!describe(checkAll(job)).contains(finding) && !anyBlocks(checkAll(job)),
                 qPrintable(describe(checkAll(job))));
    }

    void whatMayWorkDoesNotBlock_data()
    {
        QTest::addColumn<QString>("yaml");
        for (const char *command :
             {"cd jobs && python fit.py", "git clone x && python x/run.py", "python -m pkg --config missing.py",
              "python /opt/in_image.py", "echo missing.py", "python -c 'import a.py'", "python ./train.py"})
            QTest::newRow(command) << "command: |\n  " + QString(command);
        QTest::newRow("equal indents") << "command: >-\n  python train.py\n  --lr 1";
        QTest::newRow("zero and false") << "command: echo ${{inputs.a}} ${{ inputs.b }}\ninputs: {a: 0, b: false}";
        QTest::newRow("shared memory") << "command: ls\nresources: {shm_size: 12g}";
        QTest::newRow("conda variables")
            << "command: ls\nenvironment: {image: i, conda_file: {dependencies: [python], variables: {A: b}}}";
    }
    void whatMayWorkDoesNotBlock()
    {
        QFETCH(QString, yaml);
        const Folder folder(m_files);
        QVERIFY2(!anyBlocks(checkAll(folder.job(yaml))), qPrintable(describe(checkAll(folder.job(yaml)))));
    }
};

QTEST_GUILESS_MAIN(ChecksTest)
#include "tst_checks.moc"
