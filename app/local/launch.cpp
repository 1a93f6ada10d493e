#include "launch.h"

#include "models/base/files.h"
#include "models/base/tr.h"
#include "models/job/command.h"
#include "models/run/log_index.h"
#include "models/run/log_line.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QThread>

namespace trainyard {

// Runs one rank. Its arguments: the artifact folder, the log's name, the list of failures, and the user's command.
constexpr const char *rankScript = R"(log=${2/RANK/${OMPI_COMM_WORLD_RANK:-$PMI_RANK}}
exec >>"$1/$log" 2>&1
bash -c "$4" bash
code=$?
[ $code = 0 ] || echo "$log $code" >>"$3"
exit $code)";

Launch::Launch(const RunFolder &folder, const RunFolder::Order &order, const QProcessEnvironment &environment)
    : m_folder(folder)
    , m_environment(environment)
{
    const Job &job = order.job;
    const auto pathOf = [&order](const Placeholder &placeholder) {
        return (placeholder.scope() == "inputs" ? order.inputPaths : order.outputPaths).value(placeholder.name());
    };
    // Azure's mount points hold no spaces, so commands do not quote them. Paths here may.
    m_command = expand(job, withoutUnsetOptions(job), [&pathOf](const Placeholder &placeholder) {
        return shellQuoted(pathOf(placeholder), placeholder.quoting);
    });

    const Distribution distribution = job.distribution();
    if (distribution.processes() > 1 && !m_environment.contains("OMP_NUM_THREADS"))
        m_environment.insert("OMP_NUM_THREADS",
                             QString::number(std::max(1, QThread::idealThreadCount() / distribution.processes())));
    for (const auto [name, path] : order.inputPaths.asKeyValueRange())
        m_environment.insert("AZURE_ML_INPUT_" + name, path);
    for (const auto [name, path] : order.outputPaths.asKeyValueRange())
        m_environment.insert("AZURE_ML_OUTPUT_" + name, path);
    for (const Node &variable : job.root.at("environment_variables").children)
        m_environment.insert(variable.key, expand(job, variable.text, pathOf));

    makeFolder(folder.logPath("user_logs"));
    switch (distribution.kind) {
    case Distribution::Kind::Single:
        addRank("std_log.txt", {});
        break;
    case Distribution::Kind::Mpi:
        addMpi(distribution);
        break;
    case Distribution::Kind::PyTorch:
        addPyTorch(distribution);
        break;
    case Distribution::Kind::TensorFlow:
        addTensorFlow(distribution);
        break;
    }
}

QStringList Launch::rankCommand(const QString &logName) const
{
    return {"bash",
            "-c",
            rankScript,
            "rank",
            m_folder.artifactFolder(),
            "user_logs/" + logName,
            m_folder.path() + "/failures",
            m_command};
}

void Launch::addRank(const QString &logName, const QMap<QString, QString> &variables, bool endsByItself)
{
    QProcessEnvironment environment = m_environment;
    for (const auto [name, value] : variables.asKeyValueRange())
        environment.insert(name, value);
    m_processes.append(
        {{rankCommand(logName), m_folder.workFolder(), m_folder.logPath("user_logs/" + logName), environment},
         endsByItself});
}

void Launch::addMpi(const Distribution &distribution)
{
    m_environment.insert("AZ_BATCH_MASTER_NODE", "127.0.0.1:" + QString::number(posix::freePorts(1).first()));
    m_environment.insert("AZ_BATCHAI_MPI_MASTER_NODE", "127.0.0.1");
    // As variables, not flags, since a conda environment may bring MPICH's mpirun.
    for (const char *name :
         {"OMPI_ALLOW_RUN_AS_ROOT", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "OMPI_MCA_rmaps_base_oversubscribe"})
        m_environment.insert(name, "1");
    m_environment.insert("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe");
    const QStringList mpirun{"mpirun", "--bind-to", "none", "-np", QString::number(distribution.processes())};
    m_processes.append(Process{{mpirun + rankCommand("std_log_process_RANK.txt"), m_folder.workFolder(),
                                m_folder.logPath("user_logs/mpi_log.txt"), m_environment}});
}

void Launch::addPyTorch(const Distribution &distribution)
{
    const int port = posix::freePorts(1).first();
    const int perNode = distribution.processesPerNode;
    for (int rank = 0; rank < distribution.processes(); ++rank) {
        addRank(QString("std_log_process_%1.txt").arg(rank),
                {{"MASTER_ADDR", "127.0.0.1"},
                 {"MASTER_PORT", QString::number(port)},
                 {"WORLD_SIZE", QString::number(distribution.processes())},
                 {"RANK", QString::number(rank)},
                 {"NODE_RANK", QString::number(rank / perNode)},
                 {"LOCAL_RANK", QString::number(rank % perNode)},
                 {"GLOO_SOCKET_IFNAME", m_environment.value("GLOO_SOCKET_IFNAME", "lo")}});
    }
}

void Launch::addTensorFlow(const Distribution &distribution)
{
    const std::pair<QString, int> roles[]{{"worker", distribution.workers}, {"ps", distribution.parameterServers}};
    QList<int> ports = posix::freePorts(distribution.processes());
    QJsonObject cluster;
    for (const auto &[role, count] : roles) {
        QJsonArray addresses;
        while (addresses.size() < count)
            addresses << "127.0.0.1:" + QString::number(ports.takeFirst());
        if (count > 0)
            cluster[role] = addresses;
    }
    for (const auto &[role, count] : roles) {
        for (int index = 0; index < count; ++index) {
            const QJsonObject config{{"cluster", cluster},
                                     {"task", QJsonObject{{"type", role}, {"index", index}}},
                                     {"environment", "cloud"}};
            addRank(QString("std_log_node_%1_%2.txt").arg(index, 2, 10, QChar('0')).arg(role),
                    {{"TF_CONFIG", QJsonDocument(config).toJson(QJsonDocument::Compact)}}, role == "worker");
        }
    }
}

static QString lastErrorIn(const QString &path)
{
    constexpr qint64 linesTried = 20;
    LogIndex log({{}, path});
    log.update(std::numeric_limits<qint64>::max());
    const qint64 end = log.lineCount() + log.hasOpenLine();
    const qint64 first = std::max<qint64>(0, end - linesTried);
    QString last;
    for (const QByteArray &bytes :
         end > 0 ? log.read(first, end - first, LogIndex::LongLines::Shorten) : QByteArrayList()) {
        if (const LogLine line = LogLine::decode(bytes); line.level() == LogLine::Level::Error)
            last = line.text.trimmed().left(300);
    }
    return last;
}

QString Launch::describeFailure(int exitCode) const
{
    const QString failures = m_folder.path() + "/failures";
    if (!QFileInfo::exists(failures))
        return Tr::tr("The launcher ended with code %1. Its log is user_logs/mpi_log.txt.").arg(exitCode);
    const QStringList first = readText(failures).section('\n', 0, 0).split(' ');
    const LogFile log{first.first(), m_folder.logPath(first.first())};
    const int code = first.last().toInt();
    QString who = log.name.endsWith("/std_log.txt") ? Tr::tr("The command") : log.label();
    who[0] = who[0].toUpper();
    const QString what = code > 128 && code <= 128 + 64 ? Tr::tr("%1 was ended by signal %2.").arg(who).arg(code - 128)
                                                        : Tr::tr("%1 failed with exit code %2.").arg(who).arg(code);
    return (what + ' ' + lastErrorIn(log.path)).trimmed();
}

} // namespace trainyard
