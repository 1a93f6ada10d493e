#include "local_data.h"

#include "app/core/file_lock.h"
#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/tr.h"
#include "models/job/reference.h"
#include "run_folder.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace trainyard {

constexpr int dataFormat = 1;
static const QString defaultDatastore = "workspaceblobstore";

static QString below(const QString &folder, const QString &path)
{
    return QDir::cleanPath('/' + path) == "/" ? folder : pathInside(folder, path);
}

QMap<QString, QString> LocalData::stored(const QString &section) const
{
    return textMapFrom(readStored(m_root + "/data.json", dataFormat)[section]);
}

void LocalData::store(const QString &section, const QString &key, const QJsonValue &value)
{
    const QString path = m_root + "/data.json";
    const FileLock lock(path);
    QJsonObject all = readStored(path, dataFormat);
    QJsonObject entries = all[section].toObject();
    entries.insert(key, value);
    all[section] = entries;
    writeStored(path, dataFormat, all);
}

QMap<QString, QString> LocalData::folders() const
{
    QMap<QString, QString> all{{defaultDatastore, m_root + '/' + defaultDatastore}};
    all.insert(stored("datastores"));
    return all;
}

QString LocalData::pathOnDisk(const QString &datastore, const QString &path) const
{
    const QString folder = folders().value(datastore);
    if (folder.isEmpty())
        throw Error(Tr::tr("This computer has no datastore named %1.").arg(datastore), {}, Error::Kind::NotFound);
    return below(folder, path);
}

QString LocalData::standInFor(const QString &uri) const
{
    return stored("stand_ins").value(uri);
}

QString LocalData::locate(const QString &uri) const
{
    if (QString standIn = standInFor(uri); !standIn.isEmpty())
        return standIn;
    const Reference reference = Reference::parse(uri);
    if (reference.kind == Reference::Kind::Datastore && folders().contains(reference.name))
        return pathOnDisk(reference.name, reference.path);
    if (reference.kind != Reference::Kind::RunOutput)
        return {};
    const RunFolder run(pathInside(m_root + "/runs", reference.name));
    if (!run.exists())
        return {};
    if (reference.output != "artifacts" && reference.output != "default") {
        const QString output = run.order().outputPaths.value(reference.output);
        return output.isEmpty() || QFileInfo(output).isFile() ? output : below(output, reference.path);
    }
    const QString artifact = below(run.artifactFolder(), reference.path);
    return QFileInfo::exists(artifact) && !reference.path.isEmpty() ? artifact
                                                                    : below(run.workFolder(), reference.path);
}

QList<Datastore> LocalData::datastores(const std::stop_token &)
{
    QList<Datastore> all;
    const QMap<QString, QString> known = folders();
    for (const auto [name, folder] : known.asKeyValueRange())
        all.append({name, Tr::tr("Folder"), withTilde(folder), {}, name == defaultDatastore});
    return all;
}

void LocalData::list(const QString &datastore, const QString &folder, Depth depth, const OnFiles &onFiles,
                     const std::stop_token &stop)
{
    const QDir root(pathOnDisk(datastore, folder));
    const bool recursive = depth == Depth::AllFiles;
    QDirIterator entries(root.path(),
                         (recursive ? QDir::Files : QDir::Files | QDir::Dirs) | QDir::Hidden | QDir::NoDotAndDotDot,
                         recursive ? QDirIterator::Subdirectories : QDirIterator::NoIteratorFlags);
    QList<StoredFile> files;
    while (entries.hasNext()) {
        throwIfStopped(stop);
        const QFileInfo entry = entries.nextFileInfo();
        files << StoredFile::onDisk(folder + root.relativeFilePath(entry.filePath()) + (entry.isDir() ? "/" : ""),
                                    entry.filePath());
    }
    std::ranges::sort(files, {}, &StoredFile::path);
    onFiles(files);
}

StoredFile LocalData::file(const QString &datastore, const QString &path, const std::stop_token &)
{
    return StoredFile::onDisk(path, pathOnDisk(datastore, path));
}

bool LocalData::upload(const QString &datastore, const QString &path, const QString &localFile, Existing existing,
                       Progress &progress, const std::stop_token &stop)
{
    const StoredFile source = StoredFile::onDisk(path, localFile);
    Progress copying;
    const bool copied = downloadFiles({source}, pathOnDisk(datastore, {}), existing, copying, stop).moved > 0;
    progress.bytesDone += source.size;
    return copied;
}

void LocalData::addDatastore(const QString &name, const QString &folder)
{
    static const QRegularExpression validName("^[a-zA-Z0-9_]+\\z");
    if (!name.contains(validName))
        throw Error(Tr::tr("“%1” cannot name a datastore.").arg(name), Tr::tr("Use letters, digits and _."));
    if (!QFileInfo(folder).isDir())
        throw Error(Tr::tr("There is no folder %1.").arg(folder));
    if (stored("datastores").contains(name))
        throw Error(Tr::tr("A datastore named %1 exists already.").arg(name), {}, Error::Kind::Conflict);
    store("datastores", name, folder);
}

void LocalData::removeDatastore(const QString &name)
{
    store("datastores", name, QJsonValue::Undefined);
}

void LocalData::setStandIn(const QString &uri, const QString &path)
{
    store("stand_ins", uri, path);
}

} // namespace trainyard
