#pragma once

#include "job_service.h"
#include "models/job/snapshot.h"

// The way from a job to a run, for the window and the command line alike.
namespace trainyard {

/// Property keys that record where a run came from.
inline const KeyPath submissionIdKey = KeyPath("properties") / "trainyard.submission";
inline const KeyPath codeFolderKey = KeyPath("properties") / "trainyard.code_folder";

/// Checks the file or folder that a field has a submit take along.
Check uploadCheck(const Job &job, const KeyPath &field,
                  const std::function<Findings(const Snapshot &)> &alsoCheck = {});

/// Runs every check at once, passing on all findings so far, in order, whenever one check ends.
/// A check that cannot run becomes a finding that says so.
Findings runChecks(JobService &jobs, const Job &job, const std::stop_token &stop,
                   const std::function<void(const Findings &)> &onFindings = {});

void throwIfBlocked(const Findings &findings);

/// Records the git commit and the submission's id in the job, and submits it. Refuses a job with faulty fields.
Run submitJob(JobService &jobs, Submission submission, Progress &progress, const std::stop_token &stop);

/// Empty for a step, a trial or a nested run that has no job of its own.
Job jobBehind(JobService &jobs, const QString &runName, const std::stop_token &stop);
/// A run's job as a new one: without its name, and without what was recorded about it.
Job asNewJob(Job job);

/// A clone that runs the very same code has it from the same folder and commit.
Job withProvenanceOf(const Job &original, Job clone);

/// Throws unless the run that has this submission's name is this submission's own.
void requireSameSubmission(const Submission &submission, const QString &idOfExistingRun);

/// A remote's URL without user and password.
QString withoutCredentials(const QString &gitUrl);

} // namespace trainyard
