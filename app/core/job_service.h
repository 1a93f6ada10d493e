#pragma once

#include "models/job/finding.h"
#include "models/job/job.h"
#include "models/run/run.h"
#include "progress.h"

#include <stop_token>

namespace trainyard {

struct Check
{
    QString topic; ///< Completes "... not checked".
    KeyPath field;
    std::function<Findings(const std::stop_token &)> run;
};

struct Submission
{
    /// Chosen once and kept across retries, so that a retry finds its job and does not start a second one.
    static QString newId();
    /// The job's own name, or else one made from the id.
    QString runName() const;

    Job job;
    QString id;
};

class JobService
{
public:
    virtual ~JobService() = default;

    /// The checks that only this workspace can make. Making the list does no work.
    virtual QList<Check> checks(const Job &job) = 0;
    /// Creates the run, or returns the one that this submission has already created.
    virtual Run submit(const Submission &submission, Progress &progress, const std::stop_token &stop) = 0;
    /// The job behind a run, pointing at the very code that ran.
    virtual Job definition(const QString &runName, const std::stop_token &stop) = 0;
};

} // namespace trainyard
