#pragma once

#include "job.h"

// A job as `az ml` YAML.
namespace trainyard {

/// Throws for broken YAML and for job types that are not authored here. Mistakes in fields are left to the checks.
Job parseJob(const QString &yaml, const QString &folder, const QString &source = {});
Job loadJob(const QString &path);

/// Whether `az ml` passes this text on unchanged when it is written without quotes.
bool survivesPython(const QString &text);
/// Quotes whatever `az ml` would otherwise read as another value.
QString jobYaml(const Job &job);
/// The same job with its relative paths starting from another folder.
Job movedTo(Job job, const QString &folder);
/// Returns the job as saved: moved to the file's folder, and with a typed Dockerfile in a build folder beside it.
Job saveJob(const Job &job, const QString &path);

struct JobChange
{
    KeyPath key;
    QString before;
    QString after;
};
QList<JobChange> changesBetween(const Job &before, const Job &after);

} // namespace trainyard
