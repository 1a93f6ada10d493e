#include "workspace.h"

#include "models/base/files.h"
#include "task.h"

#include <QDir>

namespace trainyard {

void cancelWithChildren(RunService &runs, const QString &name, const std::stop_token &stop)
{
    runs.cancel(name, stop);
    for (const Run &child : runs.children(name, stop)) {
        // Trials, steps and the runs that a script nests end with their parent; a submitted child does not.
        if (!child.isFinished() && runs.isJobOfItsOwn(child.name, stop))
            cancelWithChildren(runs, child.name, stop);
    }
}

QList<StoredFile> filesForDownload(RunService &runs, const QString &name, const QStringList &outputs,
                                   const std::stop_token &stop)
{
    QList<StoredFile> all;
    for (const QString &output : outputs) {
        for (StoredFile file : runs.files(name, output, stop)) {
            file.path.prepend(output.isEmpty() ? "artifacts/" : "named-outputs/" + output + '/');
            all << file;
        }
    }
    return all;
}

TransferCount uploadPaths(DataService &data, const QString &datastore, const QString &folder,
                          const QStringList &localPaths, Existing existing, Progress &progress,
                          const std::stop_token &stop)
{
    QList<std::pair<QString, QString>> files; // On this disk, and in the datastore.
    for (const QString &path : localPaths) {
        const QFileInfo info(QDir::cleanPath(path));
        if (!info.isDir())
            files.append({path, folder + info.fileName()});
        for (const QString &name : info.isDir() ? filesBelow(path) : QStringList())
            files.append({path + '/' + name, folder + info.fileName() + '/' + name});
    }
    for (const auto &[from, to] : std::as_const(files))
        progress.bytesTotal += QFileInfo(from).size();
    std::atomic<qint64> moved = 0;
    parallelFor(files.size(), 16, stop, [&](qsizetype i, const std::stop_token &token) {
        moved += data.upload(datastore, files.at(i).second, files.at(i).first, existing, progress, token);
    });
    return {moved, files.size() - moved};
}

QList<StoredFile> filesAt(DataService &data, const QString &datastore, const QStringList &paths,
                          const std::stop_token &stop)
{
    QList<StoredFile> files;
    for (const QString &path : paths) {
        const qsizetype parentLength = path.chopped(!path.isEmpty()).lastIndexOf('/') + 1;
        const auto add = [&](const QList<StoredFile> &found) {
            for (const StoredFile &file : found)
                files.emplace_back(file).path.remove(0, parentLength);
        };
        if (path.isEmpty() || path.endsWith('/'))
            data.list(datastore, path, DataService::Depth::AllFiles, add, stop);
        else
            add({data.file(datastore, path, stop)});
    }
    return files;
}

} // namespace trainyard
