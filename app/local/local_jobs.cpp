#include "local_jobs.h"

#include "app/core/file_lock.h"
#include "app/core/submitting.h"
#include "conda.h"
#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/job/command.h"
#include "models/job/pipeline.h"
#include "models/job/sweep.h"
#include "models/yaml/yaml.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace trainyard {
namespace {

using Severity = Finding::Severity;

Findings checkAzureOnly(const Job &job)
{
    const QString registered = job.text(componentKeyOf(job));
    const std::tuple<bool, KeyPath, QString> features[]{
        {samplingAlgorithmOf(job) == "bayesian", "sampling_algorithm", Tr::tr("Bayesian sampling")},
        {!job.root.at("early_termination").isNull(), "early_termination", Tr::tr("early termination")},
        {job.isStep && job.kind() != Job::Kind::Command, "type", Tr::tr("a %1 step").arg(job.text("type"))},
        {!registered.isEmpty(), componentKeyOf(job), Tr::tr("the registered component %1").arg(registered)}};
    Findings findings;
    for (const auto &[isUsed, field, what] : features) {
        if (isUsed)
            findings.append({Severity::Error, field, Tr::tr("Only Azure can run %1").arg(what)});
    }
    return findings;
}

Findings checkTools(const Job &job)
{
    Findings findings = checkAzureOnly(job);
    if (job.distribution().kind == Distribution::Kind::Mpi && QStandardPaths::findExecutable("mpirun").isEmpty())
        findings.append({Severity::Error, "distribution.type", Tr::tr("mpirun is not installed"),
                         Tr::tr("Install Open MPI; on Debian, the package openmpi-bin.")});
    if (!job.text("code").isEmpty() && job.localPath("code").isEmpty())
        findings.append({Severity::Error, "code", Tr::tr("The code is only on Azure"),
                         Tr::tr("Choose a folder on this computer.")});

    const bool hasConda = !job.root.at("environment.conda_file").isNull();
    if (wantsConda(job) && findCondaTool().isEmpty())
        findings.append({Severity::Error,
                         Job::buildCondaLocallyKey(),
                         Tr::tr("Neither micromamba, mamba nor conda is installed"),
                         {},
                         {{Tr::tr("Use this computer's packages")}}});
    else if (hasConda && !wantsConda(job) && !findCondaTool().isEmpty())
        findings.append({Severity::Unchecked,
                         Job::buildCondaLocallyKey(),
                         Tr::tr("The conda file is not used here"),
                         Tr::tr("The job runs with this computer's own packages."),
                         {{Tr::tr("Build it here, once"), "true"}}});
    return findings;
}

// Only a first word that the shell must find on the path is certain to fail.
Findings checkProgram(const Job &job)
{
    static const QRegularExpression plainName(R"(^[a-zA-Z][\w.+-]*$)");
    const QString program = simpleCommands(job.text("command")).value(0).value(0);
    const bool pathChanges = wantsConda(job) || job.root.at("environment_variables").find("PATH");
    if (!program.contains(plainName) || pathChanges || job.text("command").contains(program + "()"))
        return {};
    QProcess shell;
    shell.start("bash", {"-c", "type -t -- \"$1\"", "bash", program == "python" ? "python3" : program});
    if (!shell.waitForFinished(5000) || shell.exitCode() == 0 || !QStandardPaths::findExecutable(program).isEmpty())
        return {};
    Finding finding{job.text("command").contains("||") ? Severity::Warning : Severity::Error, "command",
                    Tr::tr("The command “%1” is not found on this computer").arg(program)};
    if (const QString guess = nearestWord(program, {"python", "python3", "torchrun", "bash"});
        !guess.isEmpty() && guess != program) {
        QString command = job.text("command");
        finding.fixes.append(
            {Tr::tr("Use %1").arg(guess), command.replace(command.indexOf(program), program.size(), guess)});
    }
    return {finding};
}

} // namespace

LocalJobs::LocalJobs(QString root, QString supervisorProgram, const LocalData &data)
    : m_root(std::move(root))
    , m_supervisorProgram(std::move(supervisorProgram))
    , m_data(data)
{
}

RunFolder LocalJobs::folderOf(const QString &runName) const
{
    return RunFolder(pathInside(m_root + "/runs", runName));
}

QString LocalJobs::pathOf(const Job &job, const JobInput &input) const
{
    const QString path = job.localPath(input.key() / "path");
    return path.isEmpty() ? m_data.locate(input.path) : path;
}

Findings LocalJobs::checkData(const Job &job) const
{
    Findings findings;
    for (const JobInput &input : job.inputs()) {
        if (!input.isData || !input.isSet() || Binding::parse(input.path))
            continue;
        const KeyPath field = input.key() / "path";
        const QString path = pathOf(job, input);
        const QFileInfo fixedPath(input.pathOnCompute);
        const QString choose = input.type == "uri_file" ? Tr::tr("Use a local file…") : Tr::tr("Use a local folder…");
        if (!QFileInfo::exists(path) && !job.localPath(field).isEmpty())
            findings.append({Severity::Error, field, Tr::tr("There is no folder or file %1").arg(withTilde(path))});
        else if (!QFileInfo::exists(path))
            findings.append({Severity::Error,
                             field,
                             Tr::tr("Input “%1” is not on this computer").arg(input.name),
                             input.path,
                             {{choose, input.path, Fix::Kind::UseLocalData}}});
        else if (fixedPath.exists() && fixedPath.canonicalFilePath() != QFileInfo(path).canonicalFilePath())
            findings.append({Severity::Error, input.key() / "path_on_compute",
                             Tr::tr("%1 is taken on this computer").arg(input.pathOnCompute)});
        else if (!m_data.standInFor(input.path).isEmpty())
            findings.append({Severity::Passed,
                             field,
                             Tr::tr("Here, input “%1” reads %2").arg(input.name, withTilde(path)),
                             {},
                             {{Tr::tr("Change…"), input.path, Fix::Kind::UseLocalData}}});
        else
            findings.append({Severity::Passed, field, Tr::tr("Input “%1” exists").arg(input.name)});
    }
    return findings;
}

QList<Check> LocalJobs::checks(const Job &job)
{
    return {
        {Tr::tr("Programs"), "command", [job](const std::stop_token &) { return checkTools(job) + checkProgram(job); }},
        {Tr::tr("Data"), "inputs", [this, job](const std::stop_token &) { return checkData(job); }}};
}

QString LocalJobs::takeSnapshot(const QString &codeFolder, Progress &progress, const std::stop_token &stop) const
{
    if (codeFolder.startsWith(m_root + "/snapshots/") && QFileInfo(codeFolder).isDir())
        return codeFolder;
    const Snapshot code = Snapshot::scan(codeFolder, stop);
    code.throwIfSecrets();
    // Azure's hash leaves out which files are executable.
    const QString hash = code.hash(stop);
    QString identity = hash;
    for (const Snapshot::File &file : code.files)
        identity += QFileInfo(code.absolute(file)).isExecutable() ? 'x' : '-';
    QString kept = m_root + "/snapshots/" + shortHash(identity);
    // A clone shows the copy's path, so someone may have edited it.
    for (; QFileInfo::exists(kept); kept += '+') {
        Snapshot copy{kept};
        for (const Snapshot::File &file : code.files)
            copy.files.append({file.path, QFileInfo(copy.absolute(file)).size()});
        QStringList names;
        std::ranges::transform(code.files, std::back_inserter(names), &Snapshot::File::path);
        names.sort();
        if (filesBelow(kept) == names && copy.hash(stop) == hash)
            return kept;
    }

    progress.setStage(Tr::tr("Copying %1").arg(code.summary()));
    progress.bytesTotal += code.totalSize();
    makeFolder(m_root + "/snapshots");
    const QTemporaryDir unfinished(kept + ".XXXXXX");
    for (const Snapshot::File &file : code.files) {
        throwIfStopped(stop);
        copyFile(code.absolute(file), unfinished.filePath(file.path));
        progress.bytesDone += file.size;
    }
    code.throwIfChanged();
    if (!QDir().rename(unfinished.path(), kept) && !QFileInfo::exists(kept))
        throw Error(Tr::tr("The code could not be copied to %1.").arg(kept));
    return kept;
}

Job LocalJobs::frozen(Job job, Progress &progress, const std::stop_token &stop) const
{
    throwIfBlocked(checkTools(job) + checkData(job));
    for (const QString &name : stepNames(job))
        job.root.ensure(KeyPath("jobs") / name).assign(frozen(effectiveStep(job, name), progress, stop).root);
    if (wantsConda(job))
        job.root.ensure("environment.conda_file").assign(parseYaml(job.condaText()));
    if (const QString code = job.localPath("code"); !code.isEmpty())
        job.setText("code", takeSnapshot(code, progress, stop));
    return job;
}

RunFolder::Order LocalJobs::orderFor(const Submission &submission, Progress &progress,
                                     const std::stop_token &stop) const
{
    if (const QString parent = submission.job.text("parent_job_name"); !parent.isEmpty())
        folderOf(parent).load(); // Throws if there is no such run.
    RunFolder::Order order{frozen(submission.job, progress, stop), submission.id};
    const Job &job = order.job;
    for (const JobInput &input : job.inputs()) {
        if (input.isData && input.isSet())
            order.inputPaths.insert(input.name, pathOf(job, input));
    }
    for (const QString &name : job.outputNames()) {
        const QString uri = job.text(KeyPath("outputs") / name / "path").replace("${{name}}", submission.runName());
        const QString path = m_data.locate(uri);
        order.outputPaths.insert(name, path.isEmpty() ? folderOf(submission.runName()).path() + "/named-outputs/" + name
                                                      : path);
    }
    return order;
}

QStringList LocalJobs::notesOn(const RunFolder::Order &order) const
{
    const Job &job = order.job;
    QStringList notes;
    if (const QStringList services = job.root.at("services").keys(); !services.isEmpty())
        notes << Tr::tr("Only Azure starts the job's services (%1).").arg(services.join(", "));
    if (!job.computeName().isEmpty())
        notes << Tr::tr("The compute %1 is not used on this computer.").arg(job.computeName());
    if (!job.root.at("environment").isNull())
        notes << (wantsConda(job)
                      ? Tr::tr("The job's conda file is used, but not its image.")
                      : Tr::tr("The job's image and environment are not used: it runs with this computer's packages."));
    for (const JobInput &input : job.inputs()) {
        if (input.isData && !m_data.standInFor(input.path).isEmpty())
            notes << Tr::tr("The input %1 reads %2 in place of %3.")
                         .arg(input.name, withTilde(order.inputPaths[input.name]), input.path);
    }
    return notes;
}

Run LocalJobs::submit(const Submission &submission, Progress &progress, const std::stop_token &stop)
{
    const RunFolder folder = folderOf(submission.runName());
    const RunFolder::Order order = orderFor(submission, progress, stop);
    const FileLock lock(folder.path(), stop);
    if (folder.exists()) {
        requireSameSubmission(submission, folder.order().submissionId);
        return folder.load();
    }
    throwIfStopped(stop);
    progress.setStage(Tr::tr("Starting the run"));

    const Job &job = order.job;
    const QString experiment = job.text("experiment_name");
    Run run{.name = submission.runName(),
            .displayName = job.text("display_name"),
            .experiment = experiment.isEmpty() ? "Default" : experiment,
            .parent = job.text("parent_job_name"),
            .compute = Tr::tr("This computer"),
            .createdBy = qEnvironmentVariable("USER"),
            .status = RunStatus::Preparing,
            .created = QDateTime::currentDateTimeUtc(),
            .nodes = job.distribution().nodes,
            .notes = notesOn(order),
            .outputs = job.outputNames()};
    for (const Node &tag : job.root.at("tags").children)
        run.tags.insert(tag.key, tag.text);

    if (!QFileInfo(m_supervisorProgram).isExecutable())
        throw Error(Tr::tr("%1 is missing; it supervises local runs.").arg(m_supervisorProgram));
    posix::Program supervisor{
        {m_supervisorProgram, "supervise", folder.path()}, folder.path(), folder.path() + "/supervisor.log"};
    supervisor.environment.remove("AZURE_CLIENT_SECRET");
    folder.setOrder(order);
    const posix::LifeLock life(folder.lifeLockPath());
    folder.create(run);
    posix::startDetached(supervisor, life);
    return run;
}

Job LocalJobs::definition(const QString &runName, const std::stop_token &)
{
    const RunFolder folder = folderOf(runName);
    folder.load();
    return folder.order().job;
}

} // namespace trainyard
