#include "run_folder.h"

#include "app/core/file_lock.h"
#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/tr.h"
#include "models/job/job_file.h"
#include "posix.h"

#include <QFileInfo>

namespace trainyard {

constexpr int runFormat = 1;

Run RunFolder::Order::newRun(const QString &name) const
{
    const QString experiment = job.text("experiment_name");
    Run run{.name = name,
            .displayName = job.text("display_name"),
            .experiment = experiment.isEmpty() ? "Default" : experiment,
            .parent = job.text("parent_job_name"),
            .compute = Tr::tr("This computer"),
            .createdBy = qEnvironmentVariable("USER"),
            .status = RunStatus::Preparing,
            .created = QDateTime::currentDateTimeUtc(),
            .nodes = job.distribution().nodes,
            .outputs = job.outputNames()};
    for (const Node &tag : job.root.at("tags").children)
        run.tags.insert(tag.key, tag.text);
    return run;
}

RunFolder RunFolder::sibling(const QString &name) const
{
    return RunFolder(pathInside(QFileInfo(m_path).path(), name));
}

bool RunFolder::exists() const
{
    return QFileInfo::exists(recordPath());
}

std::optional<Run> RunFolder::read() const
{
    if (!exists())
        throw Error(Tr::tr("This computer has no run named %1.").arg(name()), {}, Error::Kind::NotFound);
    try {
        const Run run = Run::fromJson(readStored(recordPath(), runFormat));
        return run.name.isEmpty() ? std::nullopt : std::optional(run);
    } catch (const Error &error) {
        if (error.kind != Error::Kind::Malformed)
            throw;
        return std::nullopt;
    }
}

Run RunFolder::rebuilt() const
{
    Order known;
    try {
        known = order();
    } catch (const Error &) {
        known = {}; // The logs and files are worth showing without it.
    }
    const QString aside = damagedName(recordPath());
    copyFile(recordPath(), aside);
    Run run = known.newRun(name());
    run.status = RunStatus::Running;
    run.created = QFileInfo(QFileInfo::exists(orderPath()) ? orderPath() : aside).lastModified().toUTC();
    run.started = run.created;
    run.notes << Tr::tr("The run's record was damaged. It was set aside as %1.").arg(withTilde(aside));
    if (!hasSupervisor(run))
        run.error = Tr::tr("How the run ended is not known, as its record was damaged. Its logs and files are kept.");
    return run;
}

// A run that a script nested through MLflow lives on its parent's supervisor.
bool RunFolder::hasSupervisor(const Run &run) const
{
    if (QFileInfo::exists(lifeLockPath()) || run.parent.isEmpty())
        return posix::LifeLock::isHeld(lifeLockPath());
    const RunFolder parent = sibling(run.parent);
    return parent.exists() && parent.hasSupervisor(parent.read().value_or(Run()));
}

Run RunFolder::load() const
{
    const std::optional<Run> stored = read();
    Run run = stored ? *stored : update([](Run &) {});
    if (run.isFinished() || hasSupervisor(run))
        return run;
    posix::killProcessesWith(QFile::encodeName(markerVariable() + '=' + m_path));
    const QDateTime lastSign = std::max(stored ? QFileInfo(recordPath()).lastModified() : run.created,
                                        QFileInfo(lifeLockPath()).lastModified());
    return update([&lastSign](Run &orphan) {
        if (orphan.isFinished())
            return;
        orphan.status = RunStatus::Failed;
        orphan.ended = lastSign;
        if (orphan.error.isEmpty())
            orphan.error = Tr::tr("The run's supervisor ended unexpectedly. Was it killed, or the computer restarted?");
    });
}

void RunFolder::create(const Run &run) const
{
    writeStored(recordPath(), runFormat, run.toJson());
}

Run RunFolder::update(const std::function<void(Run &)> &change) const
{
    read(); // Throws for a run that is not there, before the lock would create its folder.
    const FileLock lock(m_path + "/run");
    const std::optional<Run> stored = read();
    Run run = stored ? *stored : rebuilt();
    change(run);
    create(run);
    return run;
}

RunFolder::Order RunFolder::order() const
{
    const QJsonObject json = readStored(orderPath(), runFormat);
    return {parseJob(json["job"].toString(), json["folder"].toString()), json["submission"].toString(),
            textMapFrom(json["inputs"]), textMapFrom(json["outputs"])};
}

void RunFolder::setOrder(const Order &order) const
{
    writeStored(orderPath(), runFormat,
                {{"job", jobYaml(order.job)},
                 {"folder", order.job.folder},
                 {"submission", order.submissionId},
                 {"inputs", jsonFrom(order.inputPaths)},
                 {"outputs", jsonFrom(order.outputPaths)}});
}

void RunFolder::showSignOfLife() const
{
    if (QFile lock(lifeLockPath()); lock.open(QIODevice::ReadOnly))
        lock.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
}

void RunFolder::requestCancel() const
{
    writeFile(m_path + "/cancel", "");
}

bool RunFolder::cancelRequested() const
{
    return QFileInfo::exists(m_path + "/cancel") || !QFileInfo::exists(lifeLockPath());
}

QList<LogFile> RunFolder::logs() const
{
    QList<LogFile> found;
    for (const QString folder : {"user_logs/", "azureml-logs/", "system_logs/"}) {
        for (const QString &name : filesBelow(logPath(folder)))
            found.append({folder + name, logPath(folder + name)});
    }
    return found;
}

QList<StoredFile> RunFolder::files(const QString &output) const
{
    QMap<QString, StoredFile> found;
    const auto add = [&found](const QString &prefix, const QString &path) {
        if (const QFileInfo single(path); single.isFile())
            found.insert(single.fileName(), StoredFile::onDisk(single.fileName(), path));
        for (const QString &name : filesBelow(path))
            found.insert(prefix + name, StoredFile::onDisk(prefix + name, path + '/' + name));
    };
    if (output.isEmpty()) {
        add("outputs/", workFolder() + "/outputs");
        add("logs/", workFolder() + "/logs");
        add({}, artifactFolder());
    } else if (const QString path = order().outputPaths.value(output); !path.isEmpty()) {
        add({}, path);
    } else {
        throw Error(Tr::tr("The run has no output named %1.").arg(output), {}, Error::Kind::NotFound);
    }
    return found.values();
}

} // namespace trainyard
