#pragma once

#include "models/job/job.h"
#include "profile.h"

namespace trainyard {

/// A job file to start from. Its `display_name` is its title, and its `description` says what it needs.
struct Template
{
    bool isBuiltIn() const { return path.startsWith(':'); }

    QString name;
    QString path;
    Job job;
};

/// The user's own, then the built-in ones.
QList<Template> allTemplates(const Profile &profile);
/// Copies a built-in template into a subfolder of that name, keeping any file that is there, and returns its job file.
QString unpackTemplate(const QString &name, const QString &parentFolder);
QString unpackedTemplatesFolder(const Profile &profile);
QString unpackExample(const Profile &profile);
/// Never replaces another.
void saveTemplate(const Profile &profile, const Job &job);

} // namespace trainyard
