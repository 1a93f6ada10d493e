#include "supervisor.h"

#include "child_runs.h"
#include "conda.h"
#include "fixed_path.h"
#include "launch.h"
#include "mlflow_server.h"
#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QStandardPaths>

#include <thread>

namespace trainyard {
namespace {

using namespace std::chrono_literals;

class Supervisor
{
public:
    explicit Supervisor(const QString &path) : m_folder(path), m_order(m_folder.order()), m_tracking(m_folder) {}

    void run()
    {
        RunStatus outcome = RunStatus::Completed;
        QString reason;
        try {
            runJob();
        } catch (const Error &error) {
            outcome = error.kind == Error::Kind::Stopped ? RunStatus::Canceled : RunStatus::Failed;
            reason = error.text();
        }
        posix::endDescendants(5s);
        for (const FixedPath &link : std::as_const(m_links))
            link.release(m_folder);
        m_tracking.finish(outcome);
        m_folder.update([&](Run &run) {
            run.status = outcome;
            run.error = reason;
            run.ended = QDateTime::currentDateTimeUtc();
        });
    }

private:
    void runJob()
    {
        const Job &job = m_order.job;
        if (job.kind() != Job::Kind::Command)
            return superviseChildren();
        if (const QString code = job.localPath("code"); !code.isEmpty())
            copyTree(code, m_folder.workFolder());
        makeFolder(m_folder.workFolder() + "/outputs");
        placeData();

        QProcessEnvironment environment = baseEnvironment();
        if (wantsConda(job)) {
            const auto build = [this](const posix::Program &program) { return waitFor({{program}}); };
            activateConda(job, m_folder, environment, build);
        }
        const Launch launch(m_folder, m_order, environment);
        begin();
        if (const int code = waitFor(launch.processes()); code != 0)
            throw Error(launch.describeFailure(code));
    }

    void superviseChildren()
    {
        begin();
        runChildren(m_folder, m_order, [this] {
            throwIfCanceled();
            pause(50ms);
            while (posix::reapChild()) {
            }
        });
    }

    void begin()
    {
        throwIfCanceled();
        m_folder.update([](Run &run) {
            run.status = RunStatus::Running;
            run.started = QDateTime::currentDateTimeUtc();
        });
        if (m_timeLimit)
            m_deadline = QDeadlineTimer(std::chrono::seconds(*m_timeLimit));
    }

    void throwIfCanceled() const
    {
        if (m_folder.cancelRequested() || posix::wasAskedToTerminate())
            throw Error({}, {}, Error::Kind::Stopped);
        if (m_starter && !posix::LifeLock::isHeld(m_starter->lifeLockPath()))
            throw Error(Tr::tr("The run that started it has ended."), {}, Error::Kind::Stopped);
        if (m_deadline.hasExpired())
            throw Error(Tr::tr("The run reached its time limit of %1.").arg(formatDuration(*m_timeLimit)), {},
                        Error::Kind::Stopped);
    }

    void pause(std::chrono::milliseconds time) const
    {
        if (m_nextSignOfLife.hasExpired()) {
            m_nextSignOfLife = QDeadlineTimer(2s);
            m_folder.showSignOfLife();
        }
        std::this_thread::sleep_for(time);
    }

    void copyTree(const QString &from, const QString &to) const
    {
        for (const QString &name : filesBelow(from)) {
            throwIfCanceled();
            copyFile(from + '/' + name, to + '/' + name);
        }
    }

    void placeData()
    {
        for (const JobInput &input : m_order.job.inputs()) {
            if (!m_order.inputPaths.contains(input.name))
                continue;
            QString &path = m_order.inputPaths[input.name];
            if (input.mode.endsWith("download")) {
                const QFileInfo source(path);
                path = m_folder.path() + "/inputs/" + input.name + (source.isDir() ? "" : '/' + source.fileName());
                source.isDir() ? copyTree(source.filePath(), path) : copyFile(source.filePath(), path);
            }
            if (!input.pathOnCompute.isEmpty())
                m_links.emplace_back(m_folder.workspaceRoot(), input.pathOnCompute).link(path, m_folder);
        }
        for (const auto [name, path] : m_order.outputPaths.asKeyValueRange())
            makeFolder(m_order.job.text(KeyPath("outputs") / name / "type") == "uri_file" ? QFileInfo(path).path()
                                                                                          : path);
    }

    QProcessEnvironment baseEnvironment() const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(RunFolder::markerVariable(), m_folder.path());
        environment.insert("PYTHONUNBUFFERED", "1");
        environment.insert("PWD", m_folder.workFolder());
        m_tracking.describeIn(environment);
        // Azure's images have `python`, where Debian has only `python3`.
        const QString python = QStandardPaths::findExecutable("python3");
        if (!python.isEmpty() && QStandardPaths::findExecutable("python").isEmpty()) {
            makeFolder(m_folder.path() + "/bin");
            QFile::link(python, m_folder.path() + "/bin/python");
            environment.insert("PATH", environment.value("PATH") + ':' + m_folder.path() + "/bin");
        }
        return environment;
    }

    /// Starts the processes and returns the first exit code that is not 0, or 0 once all have ended.
    int waitFor(const QList<Launch::Process> &processes) const
    {
        QHash<qint64, bool> endsByItself;
        for (const Launch::Process &process : processes)
            endsByItself.insert(posix::startChild(process.program), process.endsByItself);
        while (std::ranges::count(endsByItself, true) > 0) {
            throwIfCanceled();
            const auto exit = posix::reapChild();
            if (!exit)
                pause(20ms);
            else if (endsByItself.remove(exit->pid) && exit->code != 0)
                return exit->code;
        }
        return 0;
    }

    const RunFolder m_folder;
    RunFolder::Order m_order;
    MlflowServer m_tracking;
    const std::optional<RunFolder> m_starter = starterOf(m_folder, m_order);
    const std::optional<qint64> m_timeLimit = parseDuration(m_order.job.text("limits.timeout"));
    QDeadlineTimer m_deadline = QDeadlineTimer::Forever;
    mutable QDeadlineTimer m_nextSignOfLife;
    QList<FixedPath> m_links;
};

// Before any thread starts, as the kernel demands.
void protectMounts(const RunFolder &folder)
{
    const RunFolder::Order order = folder.order();
    QStringList readOnly;
    for (const JobInput &input : order.job.kind() == Job::Kind::Command ? order.job.inputs() : QList<JobInput>()) {
        if (order.inputPaths.contains(input.name) && (input.mode.isEmpty() || input.mode == "ro_mount"))
            readOnly << order.inputPaths[input.name];
    }
    QStringList writable = order.outputPaths.values() << folder.path();
    for (const JobInput &input : order.job.inputs()) {
        if (input.mode == "rw_mount" && order.inputPaths.contains(input.name))
            writable << order.inputPaths[input.name];
    }
    // A folder that holds something to be written has to stay as it is.
    const qsizetype wanted = readOnly.size();
    readOnly.removeIf([&writable](const QString &path) {
        return std::ranges::any_of(
            writable, [&path](const QString &other) { return (other + '/').startsWith(QDir::cleanPath(path) + '/'); });
    });
    if (wanted > 0 && (!posix::makeReadOnly(readOnly) || readOnly.size() < wanted))
        folder.update([](Run &run) { run.notes << Tr::tr("Not every mounted input could be made read-only here."); });
}

} // namespace

void supervise(const QString &runFolder)
{
    posix::becomeSupervisor();
    protectMounts(RunFolder(runFolder));
    Supervisor(runFolder).run();
}

} // namespace trainyard
