#include "app/azure/job_wire.h"
#include "app/core/submitting.h"
#include "app/local/local_workspace.h"
#include "measure.h"
#include "models/job/job_file.h"

namespace trainyard::bench {

using Work = std::function<void()>;

static void tenfold(const QString &what, int usual, const std::function<Work(int)> &prepare)
{
    const double small = medianOf(5, prepare(usual));
    const double large = medianOf(5, prepare(10 * usual));
    report(QString("Growth: %1, from %2 to %3").arg(what).arg(usual).arg(10 * usual), large / small, "times as long");
}

static QString repeated(const QString &line, int count)
{
    QString text;
    for (int i = 1; i <= count; ++i)
        text += QString(line).replace("#", QString::number(i)).replace("@", QString::number(i - 1));
    return text;
}

void growth()
{
    test::FakeAzure &azure = theFake();
    azure.reset();
    const test::Folder folder;
    const WorkspacePtr local = openLocalWorkspace(folder.profile(), CLI_PROGRAM);
    const auto handling = [&](const QString &yaml) -> Work {
        return [&, yaml] {
            const Job job = folder.job(yaml);
            runChecks(local->jobs(), job, {});
            azure::toWire(job);
            jobYaml(job);
        };
    };
    tenfold("a job's inputs", 40, [&](int count) {
        return handling("command: run" + repeated(" --a# ${{inputs.a#}}", count) + "\ninputs:\n"
                        + repeated("  a#: #\n", count));
    });
    tenfold("its variables", 100, [&](int count) {
        return handling("command: ls\nenvironment_variables:\n" + repeated("  A#: text\n", count));
    });
    tenfold("a pipeline's steps", 10, [&](int count) {
        return handling(
            "type: pipeline\njobs:\n  s0: {command: ls, outputs: {o: }}\n"
            + repeated("  s#: {command: ls, outputs: {o: }, inputs: {i: '${{parent.jobs.s@.outputs.o}}'}}\n", count));
    });
    tenfold("files in the code folder", 2000, [&](int count) {
        for (int i = 0; i < count; ++i)
            folder.write({{QString("code%1/%2/%3.py").arg(count).arg(i / 100).arg(i), "pass"}});
        return handling(QString("command: python 0/0.py\ncode: code%1").arg(count));
    });
    tenfold("items in a reply", 2000, [&](int count) -> Work {
        const QByteArray page =
            "{\"value\": [{}" + repeated(R"(, {"name": "store#", "properties": {}})", count).toUtf8() + "]}";
        azure.call("heal");
        azure.fail("/datastores", 200, {{"times", -1}, {"body", QString(page)}});
        return [workspace = test::FakeAzure::open(folder.profile())] { workspace->data().datastores({}); };
    });
}

} // namespace trainyard::bench
