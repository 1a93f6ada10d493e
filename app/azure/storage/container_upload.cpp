#include "container.h"

#include "app/core/task.h"
#include "models/base/digest.h"
#include "models/base/files.h"
#include "models/base/tr.h"

#include <QSemaphore>
#include <QUuid>

namespace trainyard::azure {
namespace {

constexpr qint64 smallestBlock = 4 << 20; // Also the most that a file share takes at once.
constexpr qint64 mostBlocks = 50'000;
constexpr int blocksAtOnce = 4;

using PutBlock = std::function<void(qint64 index, const QByteArray &block, const std::stop_token &)>;

QByteArray md5Of(const QByteArray &bytes)
{
    return Digest(Digest::Kind::Md5).addData(bytes).result().toBase64();
}

/// Returns the hash of the whole file.
QByteArray putBlocks(QFile &file, qint64 size, qint64 blockSize, const PutBlock &put, Progress &progress,
                     const std::stop_token &stop)
{
    static QSemaphore blocksInMemory(blocksAtOnce); // Of all uploads together.
    Digest whole(Digest::Kind::Md5);
    std::mutex reading;
    parallelFor((size + blockSize - 1) / blockSize, blocksAtOnce, stop, [&](qsizetype, const std::stop_token &token) {
        blocksInMemory.acquire();
        const QSemaphoreReleaser release(blocksInMemory);
        std::unique_lock lock(reading);
        const qint64 offset = file.pos();
        const QByteArray block = file.read(std::min(blockSize, size - offset));
        if (block.size() != std::min(blockSize, size - offset))
            throw Error(Tr::tr("%1 changed while it was being uploaded.").arg(file.fileName()));
        whole.addData(block);
        lock.unlock();
        put(offset / blockSize, block, token);
        progress.bytesDone += block.size();
    });
    return whole.result().toBase64();
}

bool uploadBlob(const Container &container, const QString &path, QFile &file, Existing existing, Progress &progress,
                const std::stop_token &stop)
{
    const qint64 size = file.size();
    Container::Call commit{"PUT", path};
    if (existing == Existing::Keep)
        commit.headers["if-none-match"] = "*";
    if (size <= smallestBlock) {
        commit.body = file.read(size);
        commit.headers.insert({{"x-ms-blob-type", "BlockBlob"}, {"content-md5", md5Of(commit.body)}});
    } else {
        // Ids of this upload's own keep its blocks apart from those of another upload to the same name.
        const QString prefix = QUuid::createUuid().toString(QUuid::Id128).left(12);
        const auto idOf = [&prefix](qint64 index) {
            return QString(prefix + QString::number(index).rightJustified(6, '0')).toLatin1().toBase64();
        };
        const qint64 blockSize = std::max(smallestBlock, size / mostBlocks + 1);
        const auto put = [&](qint64 index, const QByteArray &block, const std::stop_token &token) {
            container.call(
                {"PUT", path, {{"comp", "block"}, {"blockid", idOf(index)}}, {{"content-md5", md5Of(block)}}, block},
                token);
        };
        commit.headers["x-ms-blob-content-md5"] = putBlocks(file, size, blockSize, put, progress, stop);
        commit.query = {{"comp", "blocklist"}};
        commit.body = R"(<?xml version="1.0" encoding="utf-8"?><BlockList>)";
        for (qint64 index = 0; index * blockSize < size; ++index)
            commit.body += "<Latest>" + idOf(index) + "</Latest>";
        commit.body += "</BlockList>";
    }
    const bool created =
        container.call(commit, stop, existing == Existing::Keep ? QList{409, 412} : QList<int>()).isSuccess();
    progress.bytesDone += size <= smallestBlock ? size : 0;
    return created;
}

void uploadToShare(const Container &share, const QString &path, QFile &file, Progress &progress,
                   const std::stop_token &stop)
{
    for (qsizetype slash = 0; (slash = path.indexOf('/', slash + 1)) > 0;)
        share.call({"PUT", path.left(slash), {{"restype", "directory"}}}, stop, {409});
    const qint64 size = file.size();
    share.call({"PUT", path, {}, {{"x-ms-type", "file"}, {"x-ms-content-length", QByteArray::number(size)}}}, stop);
    const auto put = [&](qint64 index, const QByteArray &block, const std::stop_token &token) {
        const qint64 first = index * smallestBlock;
        const QByteArray range =
            "bytes=" + QByteArray::number(first) + '-' + QByteArray::number(first + block.size() - 1);
        share.call({"PUT",
                    path,
                    {{"comp", "range"}},
                    {{"x-ms-range", range}, {"x-ms-write", "update"}, {"content-md5", md5Of(block)}},
                    block},
                   token);
    };
    try {
        putBlocks(file, size, smallestBlock, put, progress, stop);
    } catch (const Error &) {
        share.call({"DELETE", path}, {}, {404}); // It has had its full size from the start, and would look whole.
        throw;
    }
}

} // namespace

bool Container::upload(const QString &path, const QString &localFile, Existing existing, Progress &progress,
                       const std::stop_token &stop) const
{
    QFile file(localFile);
    openFile(file, QIODevice::ReadOnly | QIODevice::Unbuffered);
    const bool isShare = m_source(false, stop).kind == Kind::Share;
    const bool asksFirst = existing == Existing::Keep && (isShare || file.size() > smallestBlock);
    if (asksFirst && call({"HEAD", path}, stop, {404}).isSuccess()) {
        progress.bytesDone += file.size();
        return false;
    }
    if (isShare)
        uploadToShare(*this, path, file, progress, stop);
    return isShare || uploadBlob(*this, path, file, existing, progress, stop);
}

} // namespace trainyard::azure
