#include "code_copies.h"

#include "app/core/file_lock.h"
#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/job/snapshot.h"

#include <QDir>
#include <QScopeGuard>

namespace trainyard {

static bool holdsExactly(const QString &folder, const Snapshot &code, const QString &hash, const std::stop_token &stop)
{
    Snapshot copy{folder};
    QStringList names;
    for (const Snapshot::File &file : code.files)
        copy.files.append({names.emplace_back(file.path), QFileInfo(copy.absolute(file)).size()});
    names.sort();
    return filesBelow(folder) == names && copy.hash(stop) == hash;
}

QString keepCopy(const QString &codeFolder, const QString &store, Progress &progress, const std::stop_token &stop)
{
    if (codeFolder.startsWith(store + '/') && QFileInfo(codeFolder).isDir())
        return codeFolder;
    const Snapshot code = Snapshot::scan(codeFolder, stop);
    code.throwIfSecrets();
    // Azure's hash leaves out which files are executable.
    const QString hash = code.hash(stop);
    QString identity = hash;
    for (const Snapshot::File &file : code.files)
        identity += QFileInfo(code.absolute(file)).isExecutable() ? 'x' : '-';
    const QString unfinished = store + "/unfinished";
    const FileLock lock(unfinished, stop);
    const auto discard = [&unfinished] { QDir(unfinished).removeRecursively(); };
    discard(); // What a killed submit has left.
    const QScopeGuard tidy(discard);
    QString kept = store + '/' + shortHash(identity);
    // A clone shows the copy's path, so someone may have edited it.
    for (; QFileInfo::exists(kept); kept += '+') {
        if (holdsExactly(kept, code, hash, stop))
            return kept;
    }
    progress.setStage(Tr::tr("Copying %1").arg(code.summary()));
    progress.bytesTotal += code.totalSize();
    makeFolder(unfinished);
    for (const Snapshot::File &file : code.files) {
        throwIfStopped(stop);
        copyFile(code.absolute(file), unfinished + '/' + file.path);
        progress.bytesDone += file.size;
    }
    code.throwIfChanged();
    if (!QDir().rename(unfinished, kept))
        throw Error(Tr::tr("The code could not be copied to %1.").arg(kept));
    return kept;
}

} // namespace trainyard
