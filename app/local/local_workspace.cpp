#include "local_workspace.h"

#include "local_jobs.h"
#include "local_runs.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "posix.h"

#include <QDir>
#include <QSysInfo>
#include <QThread>

namespace trainyard {
namespace {

class LocalWorkspace : public Workspace, public ComputeService
{
public:
    LocalWorkspace(const Profile &profile, const QString &supervisorProgram)
        : m_cache(profile.cache + "/local")
        , m_data(profile.data + "/local")
        , m_jobs(profile.data + "/local", supervisorProgram, m_data)
        , m_runs(profile.data + "/local")
    {
    }

    Info info() const override
    {
        return {"local", Tr::tr("This computer"), countOf(QThread::idealThreadCount(), Noun::Core), "laptop", m_cache};
    }
    bool can(Ability ability) const override { return ability == Ability::DeleteRuns; }
    JobService &jobs() override { return m_jobs; }
    RunService &runs() override { return m_runs; }
    ComputeService &compute() override { return *this; }
    DataService &data() override { return m_data; }
    LocalDataManager *localData() override { return &m_data; }

    ComputeCatalogue catalogue(const std::stop_token &stop) override
    {
        const auto gpus = QDir("/dev").entryList({"nvidia[0-9]*"}, QDir::System).size();
        const VmSize size{QSysInfo::currentCpuArchitecture(),
                          {},
                          QThread::idealThreadCount(),
                          int(gpus),
                          double(posix::memoryBytes()) / (1 << 30)};
        const bool isBusy = !nodes({}, stop).isEmpty();
        return {{{.name = info().name,
                  .kind = Compute::Kind::Local,
                  .size = size,
                  .state = isBusy ? "Running" : "Idle",
                  .nodeStates = {{isBusy ? "running" : "idle", 1}}}}};
    }

    QList<ComputeNode> nodes(const QString &, const std::stop_token &stop) override
    {
        QList<ComputeNode> busy;
        for (const Run &run : m_runs.all({}, stop)) {
            if (!run.isFinished())
                busy.append({QSysInfo::machineHostName(), "running", "127.0.0.1", run.name});
        }
        return busy;
    }

private:
    const QString m_cache;
    LocalData m_data;
    LocalJobs m_jobs;
    LocalRuns m_runs;
};

} // namespace

WorkspacePtr openLocalWorkspace(const Profile &profile, const QString &supervisorProgram)
{
    return std::make_shared<LocalWorkspace>(profile, supervisorProgram);
}

} // namespace trainyard
