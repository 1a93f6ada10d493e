#pragma once

#include "app/core/job_service.h"
#include "local_data.h"
#include "run_folder.h"

namespace trainyard {

class LocalJobs : public JobService
{
public:
    LocalJobs(QString root, QString supervisorProgram, const LocalData &data);

    QList<Check> checks(const Job &job) override;
    Run submit(const Submission &submission, Progress &progress, const std::stop_token &stop) override;
    Job definition(const QString &runName, const std::stop_token &stop) override;

private:
    RunFolder folderOf(const QString &runName) const;
    QString pathOf(const Job &job, const JobInput &input) const;
    static Findings checkTools(const Job &job);
    Findings checkData(const Job &job) const;
    /// The job with its steps written out, and with copies of the files that the user could change while it runs.
    Job frozen(Job job, Progress &progress, const std::stop_token &stop) const;
    RunFolder::Order orderFor(const Submission &submission, Progress &progress, const std::stop_token &stop) const;
    QStringList notesOn(const RunFolder::Order &order) const;

    const QString m_root;
    const QString m_supervisorProgram;
    const LocalData &m_data;
};

} // namespace trainyard
