#pragma once

#include "app/core/job_service.h"
#include "azure_compute.h"
#include "models/job/reference.h"
#include "models/job/snapshot.h"

namespace trainyard::azure {

class AzureJobs : public JobService
{
public:
    AzureJobs(ConnectionPtr connection, AzureCompute &compute) : m_connection(std::move(connection)), m_compute(compute)
    {
    }

    QList<Check> checks(const Job &job) override;
    Run submit(const Submission &submission, Progress &progress, const std::stop_token &stop) override;
    Job definition(const QString &runName, const std::stop_token &stop) override;

private:
    using Snapshots = QHash<QString, Snapshot>; ///< By the key that names them.

    static Findings checkEnvironmentIsGiven(const Job &job);
    static QString assetCollectionOf(const JobInput &input);
    Findings checkTarget(const Job &job, const std::stop_token &stop) const;
    Findings checkAsset(const KeyPath &field, const QString &collection, const Reference &reference,
                        const std::stop_token &stop) const;
    Findings checkEnvironment(const Job &job, const std::stop_token &stop) const;
    Findings checkData(const JobInput &input, const std::stop_token &stop) const;

    static void preflight(const Job &job, const std::stop_token &stop, int depth = 0);
    QJsonObject stepsToWire(const Job &pipeline, Progress &progress, const std::stop_token &stop) const;
    QString componentId(const Job &pipeline, const Job &resolvedStep, Progress &progress,
                        const std::stop_token &stop) const;
    /// The job with an id or a URI in place of every name and local path.
    Job resolve(const Job &job, Progress &progress, const std::stop_token &stop) const;
    QString assetId(const QString &collection, const QString &text, const std::stop_token &stop) const;
    QString environmentId(const Job &job, const Snapshots &snapshots, Progress &progress,
                          const std::stop_token &stop) const;
    void describeEnvironment(Job &job, const std::stop_token &stop) const;

    const ConnectionPtr m_connection;
    AzureCompute &m_compute;
};

} // namespace trainyard::azure
