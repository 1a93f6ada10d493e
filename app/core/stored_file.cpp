#include "stored_file.h"

#include "models/base/digest.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "task.h"

#include <QFileInfo>
#include <QSemaphore>

#include <condition_variable>

namespace trainyard {
namespace {

constexpr qint64 pieceSize = 4 << 20;
constexpr int piecesAtOnce = 4;

void download(const StoredFile &file, QFileDevice &target, QSemaphore &largeFileSlots, Progress &progress,
              const std::stop_token &stop)
{
    const StoredFile::Piece first = file.read(0, pieceSize, stop);
    progress.bytesTotal += first.fileSize - std::max<qint64>(file.size, 0);
    Digest md5(Digest::Kind::Md5);
    qint64 written = 0;
    const auto write = [&](const StoredFile::Piece &piece) {
        if (piece.version != first.version || piece.bytes.size() != std::min(pieceSize, first.fileSize - written))
            throw Error(Tr::tr("%1 changed while it was being downloaded.").arg(file.path), Tr::tr("Try again."));
        writeAll(target, piece.bytes);
        if (!first.fileMd5.isEmpty())
            md5.addData(piece.bytes);
        written += piece.bytes.size();
        progress.bytesDone += piece.bytes.size();
    };
    write(first);
    const bool isLarge = first.fileSize > pieceSize;
    largeFileSlots.acquire(isLarge);
    const QSemaphoreReleaser release(largeFileSlots, isLarge);
    std::mutex writing;
    std::condition_variable_any wrote;
    parallelFor((first.fileSize - 1) / pieceSize, piecesAtOnce, stop, [&](qsizetype i, const std::stop_token &token) {
        const qint64 offset = (i + 1) * pieceSize;
        const StoredFile::Piece piece = file.read(offset, std::min(pieceSize, first.fileSize - offset), token);
        // In order, for the checksum.
        if (std::unique_lock lock(writing); wrote.wait(lock, token, [&] { return written == offset; }))
            write(piece);
        wrote.notify_all();
    });
    if (!first.fileMd5.isEmpty() && md5.result() != first.fileMd5)
        throw Error(Tr::tr("%1 does not match its checksum.").arg(file.path), Tr::tr("Try again."));
}

} // namespace

StoredFile StoredFile::onDisk(const QString &path, const QString &pathOnDisk)
{
    const QFileInfo info(pathOnDisk);
    return {path, info.isDir() ? -1 : info.size(), info.lastModified(),
            [pathOnDisk](qint64 offset, qint64 length, const std::stop_token &) {
                QFile file(pathOnDisk);
                openFile(file, QIODevice::ReadOnly | QIODevice::Unbuffered);
                const qint64 size = file.size();
                file.seek(offset);
                return Piece{file.read(std::clamp<qint64>(size - offset, 0, length)), size};
            }};
}

QString TransferCount::summary() const
{
    const QString files = countOf(moved, Noun::File);
    return kept == 0 ? files : Tr::tr("%1; %2 kept").arg(files, countOf(kept, Noun::ExistingFile));
}

TransferCount downloadFiles(const QList<StoredFile> &files, const QString &folder, Existing existing,
                            Progress &progress, const std::stop_token &stop)
{
    QList<std::pair<const StoredFile *, QString>> wanted;
    for (const StoredFile &file : files) {
        const QString target = pathInside(folder, file.path);
        if (existing == Existing::Keep && QFileInfo::exists(target))
            continue;
        wanted.append({&file, target});
        progress.bytesTotal += std::max<qint64>(file.size, 0);
    }
    QSemaphore largeFileSlots(2); // Bounds the pieces in memory.
    parallelFor(wanted.size(), 8, stop, [&](qsizetype i, const std::stop_token &token) {
        writeFile(wanted.at(i).second,
                  [&](QFileDevice &target) { download(*wanted.at(i).first, target, largeFileSlots, progress, token); });
    });
    return {wanted.size(), files.size() - wanted.size()};
}

} // namespace trainyard
