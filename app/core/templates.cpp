#include "templates.h"

#include "models/base/files.h"
#include "models/job/job_file.h"
#include "submitting.h"

#include <QDir>
#include <QUuid>

namespace trainyard {

static const QString builtInFolder = ":/templates";

static QString ownFolder(const Profile &profile)
{
    return profile.data + "/own-templates";
}

QList<Template> allTemplates(const Profile &profile)
{
    QList<Template> all;
    for (const QString &folder : {ownFolder(profile), builtInFolder}) {
        for (const QFileInfo &entry : QDir(folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
            const QString path = entry.filePath() + "/job.yml";
            if (QFileInfo::exists(path))
                all.append({entry.fileName(), path, loadJob(path)});
        }
    }
    std::ranges::sort(all, {}, [](const Template &each) {
        return std::pair(each.isBuiltIn(), each.job.text("display_name").toLower());
    });
    return all;
}

QString unpackTemplate(const QString &name, const QString &parentFolder)
{
    const QString source = builtInFolder + '/' + name;
    const QString folder = parentFolder + '/' + name;
    for (const QString &file : filesBelow(source)) {
        if (!QFileInfo::exists(folder + '/' + file))
            writeFile(folder + '/' + file, readBytes(source + '/' + file));
    }
    return folder + "/job.yml";
}

QString unpackedTemplatesFolder(const Profile &profile)
{
    return profile.data + "/templates";
}

QString unpackExample(const Profile &profile)
{
    return unpackTemplate("example", unpackedTemplatesFolder(profile));
}

void saveTemplate(const Profile &profile, const Job &job)
{
    saveJob(asNewJob(job), ownFolder(profile) + '/' + QUuid::createUuid().toString(QUuid::Id128) + "/job.yml");
}

} // namespace trainyard
