#include "submitting.h"

#include "models/base/files.h"
#include "models/base/tr.h"
#include "models/job/checks.h"
#include "models/job/pipeline.h"
#include "task.h"

#include <QProcess>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace trainyard {
namespace {

QList<Check> checksOf(JobService &jobs, const Job &job);

// What a component's file says can only be mended in that file.
Check forStep(const Check &check, const Job &step, const QString &name)
{
    const KeyPath component = componentKeyOf(step);
    return {name + ": " + check.topic, KeyPath("jobs") / name, [=](const std::stop_token &stop) {
                Findings findings = check.run(stop);
                findings.removeIf([](const Finding &finding) { return finding.severity > Finding::Severity::Warning; });
                for (Finding &finding : findings) {
                    const QString key = finding.field.keys.value(0);
                    if (step.root.at(component).isNull() || step.root.find(key) || key == "inputs" || key == "compute")
                        continue;
                    finding.field = component;
                    finding.fixes.removeIf([](const Fix &fix) { return fix.kind != Fix::Kind::IgnoreRule; });
                }
                return inStep(name, findings);
            }};
}

QList<Check> stepChecks(JobService &jobs, const Job &pipeline)
{
    QList<Check> checks{
        {Tr::tr("Steps"), "jobs", [pipeline](const std::stop_token &) { return checkPipeline(pipeline); }}};
    for (const QString &name : nestsTooDeep(pipeline) ? QStringList() : stepNames(pipeline)) {
        try {
            const Job written = stepOf(pipeline, name);
            QList<Check> own = checksOf(jobs, effectiveStep(pipeline, name));
            if (const std::optional<Job> component =
                    written.root.at(componentKeyOf(written)).isMap() ? std::nullopt : componentOf(written))
                own.append({Tr::tr("Component"), {}, [component](const std::stop_token &) {
                                return checkFields(*component);
                            }});
            for (const Check &check : std::as_const(own))
                checks << forStep(check, written, name);
        } catch (const Error &) {
            continue; // `checkPipeline` reports a component that cannot be read.
        }
    }
    return checks;
}

QList<Check> checksOf(JobService &jobs, const Job &job)
{
    QList<Check> checks{
        {Tr::tr("Command"), "command", [job](const std::stop_token &) { return checkCommand(job); }},
        {Tr::tr("Environment"), "environment", [job](const std::stop_token &) { return checkEnvironmentFiles(job); }}};
    if (job.text("code").isEmpty())
        checks.append({Tr::tr("Script"), "command", [job](const std::stop_token &) { return checkScripts(job, {}); }});
    else if (!job.localPath("code").isEmpty())
        checks << uploadCheck(job, "code", std::bind_front(checkScripts, job));
    if (job.kind() == Job::Kind::Pipeline && job.root.at("component").isNull())
        checks += stepChecks(jobs, job);
    return checks + jobs.checks(job);
}

void recordGitState(Job &job, const QString &folder)
{
    const auto git = [&folder](QProcess &process, const QStringList &arguments) {
        process.start("git", QStringList{"--no-optional-locks", "-C", folder} + arguments, QIODevice::ReadOnly);
    };
    const auto output = [](QProcess &process) {
        return process.waitForFinished(5000) ? QString::fromUtf8(process.readAllStandardOutput()).trimmed() : QString();
    };
    QProcess status;
    QProcess remote;
    git(status, {"status", "--porcelain=v2", "--branch", "--", "."});
    git(remote, {"config", "--get", "remote.origin.url"});
    static const QRegularExpression head(R"(# branch\.oid ([0-9a-f]+)\n# branch\.head (\S+))");
    static const QRegularExpression change("\n[^#]");
    const QString state = output(status);
    const QString url = output(remote);
    const QRegularExpressionMatch match = head.match(state);
    if (!match.hasMatch())
        return;
    const KeyPath properties = "properties";
    job.setText(properties / "mlflow.source.git.commit", match.captured(1));
    job.setText(properties / "mlflow.source.git.branch", match.captured(2));
    job.setText(properties / "mlflow.source.git.repoURL", withoutCredentials(url));
    job.setText(properties / "azureml.git.dirty", state.contains(change) ? "True" : "False");
}

} // namespace

QString Submission::newId()
{
    return QDateTime::currentDateTime().toString("yyMMdd_HHmm_")
           + QString::number(QRandomGenerator::system()->generate64(), 36).right(8);
}

QString Submission::runName() const
{
    return job.text("name").isEmpty() ? "run_" + id : job.text("name");
}

Check uploadCheck(const Job &job, const KeyPath &field, const std::function<Findings(const Snapshot &)> &alsoCheck)
{
    return {Tr::tr("Upload"), field, [job, field, alsoCheck](const std::stop_token &stop) -> Findings {
                try {
                    const Snapshot snapshot = Snapshot::scan(job.localPath(field), stop);
                    return checkUpload(field, snapshot) + (alsoCheck ? alsoCheck(snapshot) : Findings());
                } catch (const Error &error) {
                    throwIfStopped(stop);
                    const QString file = error.subject.isEmpty() ? QString() : withTilde(error.subject) + ": ";
                    return {{Finding::Severity::Error, field, file + error.message, error.advice}};
                }
            }};
}

Findings runChecks(JobService &jobs, const Job &job, const std::stop_token &stop,
                   const std::function<void(const Findings &)> &onFindings)
{
    const QList<Check> checks =
        QList<Check>{{Tr::tr("Fields"), {}, [&job](const std::stop_token &) { return checkFields(job); }}}
        + checksOf(jobs, job);
    std::vector<Findings> results(checks.size());
    std::mutex mutex;
    const auto all = [&results] {
        Findings findings;
        for (const Findings &result : results)
            findings += result;
        std::ranges::stable_sort(findings, {}, &Finding::severity);
        return findings;
    };
    parallelFor(checks.size(), 8, stop, [&](qsizetype i, const std::stop_token &token) {
        Findings found;
        try {
            found = checks[i].run(token);
        } catch (const Error &error) {
            throwIfStopped(token);
            found = {{Finding::Severity::Unchecked, checks[i].field, Tr::tr("%1 not checked").arg(checks[i].topic),
                      error.text()}};
        }
        const std::scoped_lock lock(mutex);
        results[i] = found;
        if (onFindings)
            onFindings(all());
    });
    return all();
}

void throwIfBlocked(const Findings &findings)
{
    const auto fault = std::ranges::find_if(findings, &Finding::blocks);
    if (fault == findings.end())
        return;
    Error error(fault->message + '.', fault->detail);
    error.subject = fault->field.toString();
    throw error;
}

Run submitJob(JobService &jobs, Submission submission, Progress &progress, const std::stop_token &stop)
{
    Job &job = submission.job;
    throwIfBlocked(checkFields(job));
    if (job.kind() == Job::Kind::Pipeline)
        throwIfBlocked(checkPipeline(job));
    if (const QString code = job.localPath("code"); !code.isEmpty() && job.text(codeFolderKey).isEmpty()) {
        recordGitState(job, code);
        job.setText(codeFolderKey, withTilde(code));
    }
    job.setText(submissionIdKey, submission.id);
    return jobs.submit(submission, progress, stop);
}

Job jobBehind(JobService &jobs, const QString &runName, const std::stop_token &stop)
{
    try {
        return jobs.definition(runName, stop);
    } catch (const Error &error) {
        if (error.kind != Error::Kind::NotFound && error.kind != Error::Kind::Malformed)
            throw;
        return {};
    }
}

Job asNewJob(Job job)
{
    static const QRegularExpression recorded(
        R"(^(_|azureml\.|mlflow\.|trainyard\.(submission|code_folder)|Process(Info|Status)File|ContentSnapshotId))");
    job.root.remove("name");
    job.root.remove("tags.hyperparameters");
    for (const KeyPath &parent : {KeyPath("properties"), KeyPath("tags")}) {
        for (const QString &key : job.root.at(parent).keys().filter(recorded))
            job.root.remove(parent / key);
    }
    return job;
}

Job withProvenanceOf(const Job &original, Job clone)
{
    static const QRegularExpression provenance(R"(\.git\.|^trainyard\.code_folder$)");
    for (const QString &key : original.root.at("properties").keys().filter(provenance)) {
        if (clone.text("code") == original.text("code"))
            clone.setText(KeyPath("properties") / key, original.text(KeyPath("properties") / key));
    }
    return clone;
}

void requireSameSubmission(const Submission &submission, const QString &idOfExistingRun)
{
    if (idOfExistingRun != submission.id)
        throw Error(Tr::tr("A run named %1 exists already.").arg(submission.runName()),
                    Tr::tr("Choose another name, or leave the name out."), Error::Kind::Conflict);
}

QString withoutCredentials(const QString &gitUrl)
{
    static const QRegularExpression credentials(R"((?<=://)[^/]*@|[?#].*)");
    return QString(gitUrl).remove(credentials);
}

} // namespace trainyard
