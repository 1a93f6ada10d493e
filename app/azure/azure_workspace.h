#pragma once

#include "azure_assets.h"
#include "azure_data.h"
#include "azure_jobs.h"
#include "azure_runs.h"
#include "models/base/text.h"

namespace trainyard::azure {

class AzureWorkspace : public Workspace
{
public:
    explicit AzureWorkspace(const ConnectionPtr &connection)
        : m_connection(connection)
        , m_compute(connection)
        , m_jobs(connection, m_compute)
        , m_runs(connection)
        , m_data(connection)
        , m_assets(connection)
    {
    }

    Info info() const override
    {
        const WorkspaceAddress &address = m_connection->address;
        return {address.id(), address.name, dotted({address.group, address.location}), "cloud",
                m_connection->cacheFolder};
    }
    bool can(Ability ability) const override { return ability != Ability::DeleteRuns; }
    JobService &jobs() override { return m_jobs; }
    RunService &runs() override { return m_runs; }
    ComputeService &compute() override { return m_compute; }
    DataService &data() override { return m_data; }
    ComputeManager *computeManager() override { return &m_compute; }
    AssetService *assets() override { return &m_assets; }

private:
    const ConnectionPtr m_connection;
    AzureCompute m_compute;
    AzureJobs m_jobs;
    AzureRuns m_runs;
    AzureData m_data;
    AzureAssets m_assets;
};

} // namespace trainyard::azure
