#include "helpers.h"

#include "app/core/submitting.h"
#include "models/job/job_file.h"

#include <QJsonDocument>
#include <QProcess>
#include <QRegularExpression>

namespace trainyard::test {

QString toolsFolder()
{
    return qEnvironmentVariable("TRAINYARD_TEST_TOOLS");
}

Folder::Folder(const Files &files) : m_directory(QDir::tempPath() + "/trainyard test XXXXXX")
{
    write(files);
}

void Folder::write(const Files &files) const
{
    for (const auto [name, content] : files.asKeyValueRange())
        writeFile(*this / name, content);
}

void Folder::writeScript(const QString &name, const QByteArray &body) const
{
    write({{name, "#!/bin/bash\n" + body}});
    QFile::setPermissions(*this / name, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

Profile Folder::profile() const
{
    Profile profile = Profile::inFolder(path());
    profile.create();
    return profile;
}

Job Folder::job(const QString &yaml) const
{
    return parseJob(yaml, path());
}

QJsonValue json(const QByteArray &object)
{
    return QJsonDocument::fromJson(object).object();
}

QString errorOf(const std::function<void()> &action)
{
    try {
        action();
    } catch (const Error &error) {
        return error.text();
    }
    return {};
}

void waitUntil(const std::function<bool()> &condition, const std::function<QString()> &describe)
{
    if (!QTest::qWaitFor(condition, qEnvironmentVariableIsSet("CI") ? 90'000 : 20'000))
        qFatal("Timed out. %s", describe ? qPrintable(describe()) : "");
}

QString describe(const Findings &findings)
{
    QStringList lines;
    for (const Finding &finding : findings) {
        const QString severity = QStringList{"error", "warning", "unchecked", "ok"}[int(finding.severity)];
        lines << QString("%1 %2: %3 %4")
                     .arg(severity, finding.field.toString(), finding.message, finding.detail)
                     .trimmed();
    }
    return lines.join('\n');
}

ProgramResult runProgram(const QString &program, const QStringList &arguments, const QString &folder,
                         const QByteArray &input)
{
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(120'000))
        qFatal("%s: %s", qPrintable(program), qPrintable(process.errorString()));
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

Run submit(Workspace &workspace, const Job &job)
{
    Progress progress;
    return submitJob(workspace.jobs(), {job, Submission::newId()}, progress, {});
}

Finished finish(Workspace &workspace, const QString &runName)
{
    const std::unique_ptr<LogFeed> feed = workspace.runs().followLogs(runName);
    LogFeed::State state;
    waitUntil([&] {
        return state.backlog == Backlog::Complete || (state = feed->sync({}, {})).backlog == Backlog::Complete;
    });
    Finished result{state.run};
    for (const LogFile &log : std::as_const(state.logs))
        result.logs[log.name.section('/', -1)] += QFileInfo::exists(log.path) ? readBytes(log.path) : "";
    return result;
}

QString metricsCsv(Workspace &workspace, const Run &run)
{
    const std::unique_ptr<MetricFeed> feed = workspace.runs().followMetrics(run.name);
    feed->sync(run, {}, {});
    QString text;
    feed->store().writeCsv([&text](const QByteArray &part) { text += part; });
    return text.replace(QRegularExpression(R"(,\d{13},)"), ",T,");
}

QString contentOf(const StoredFile &file)
{
    return file.read(0, 1 << 20, {}).bytes;
}

QByteArray steppingScript()
{
    return R"(import json, os, sys, time, urllib.request
rank, step = int(os.environ.get("OMPI_COMM_WORLD_RANK", os.environ.get("RANK", 0))), 0
while step < 3 or (step < 2000 and not os.path.exists(sys.argv[1])):
    print(f"rank {rank} step {step}")
    point = {"key": "loss", "value": 1 / (step + 1), "step": step, "timestamp": int(time.time() * 1000)}
    body = json.dumps({"run_id": os.environ["MLFLOW_RUN_ID"], "metrics": [point] * (rank == 0)}).encode()
    headers = {"Authorization": "Bearer " + os.environ["MLFLOW_TRACKING_TOKEN"], "Content-Type": "application/json"}
    url = os.environ["MLFLOW_TRACKING_URI"] + "/api/2.0/mlflow/runs/log-batch"
    urllib.request.urlopen(urllib.request.Request(url, body, headers)).close()
    step += 1
    time.sleep(0.05)
)";
}

} // namespace trainyard::test
