#include "local_jobs.h"

#include "app/core/file_lock.h"
#include "app/core/submitting.h"
#include "code_copies.h"
#include "conda.h"
#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/tr.h"
#include "models/job/pipeline.h"
#include "models/yaml/yaml.h"

#include <QDir>

namespace trainyard {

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

Job LocalJobs::frozen(Job job, Progress &progress, const std::stop_token &stop) const
{
    throwIfBlocked(checkTools(job) + checkData(job));
    for (const QString &name : stepNames(job))
        job.root.ensure(KeyPath("jobs") / name).assign(frozen(effectiveStep(job, name), progress, stop).root);
    if (wantsConda(job))
        job.root.ensure("environment.conda_file").assign(parseYaml(job.condaText()));
    if (const QString code = job.localPath("code"); !code.isEmpty())
        job.setText("code", keepCopy(code, m_root + "/snapshots", progress, stop));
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

    Run run = order.newRun(submission.runName());
    run.notes = notesOn(order);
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
