#pragma once

#include "finding.h"
#include "job.h"
#include "snapshot.h"

// The checks that need no workspace.
namespace trainyard {

/// Keys, types and limits. A job that fails these cannot be put into a request at all.
Findings checkFields(const Job &job);
/// Placeholders, quoting and line breaks.
Findings checkCommand(const Job &job);
/// Secrets, and files that git ignores, in the upload of one field.
Findings checkUpload(const KeyPath &field, const Snapshot &snapshot);
/// Whether the scripts that the command runs are in the upload, and can run.
Findings checkScripts(const Job &job, const Snapshot &code);
/// The conda file and the Dockerfile. Reads the disk.
Findings checkEnvironmentFiles(const Job &job);

/// The same findings, about a step of the pipeline that holds the job.
Findings inStep(const QString &step, Findings findings);
bool anyBlocks(const Findings &findings);
/// Applies a fix that changes only the job.
void applyFix(Job &job, const KeyPath &field, const Fix &fix);

} // namespace trainyard
