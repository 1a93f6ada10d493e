#include "cache.h"

#include <QDirIterator>
#include <QHashFunctions>
#include <QRegularExpression>

namespace trainyard {

// Raise the number when a cached struct changes its members.
static QByteArray headerFor(QByteArrayView content)
{
    return "trainyard-cache 1 " TRAINYARD_VERSION " " + QByteArray::number(qHash(content)) + '\n';
}

QByteArray readCacheFile(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return {};
    const QByteArray header = file.readLine(100);
    const QByteArray content = file.readAll();
    return header == headerFor(content) ? content : QByteArray();
}

void trimCache(const QString &folder, qint64 mostBytes)
{
    struct Use
    {
        QDateTime last;
        qint64 bytes = 0;
        QString folder;
    };
    static const QRegularExpression runFolder("^.*?/runs/[0-9a-f]{20}(?=/)");
    QHash<QString, Use> uses;
    qint64 total = 0;
    for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();) {
        const QFileInfo file = files.nextFileInfo();
        total += file.size();
        if (const QString run = runFolder.match(file.filePath().mid(folder.size())).captured(); !run.isEmpty()) {
            Use &use = uses[run];
            use = {std::max(use.last, file.lastModified()), use.bytes + file.size(), folder + run};
        }
    }
    QList<Use> oldestFirst = uses.values();
    std::ranges::sort(oldestFirst, {}, &Use::last);
    for (const Use &use : std::as_const(oldestFirst)) {
        if (total > mostBytes && use.last.secsTo(QDateTime::currentDateTimeUtc()) > 3600
            && QDir(use.folder).removeRecursively())
            total -= use.bytes;
    }
}

void writeCacheFile(const QString &path, const QByteArray &content)
{
    writeFile(path, [&content](QFileDevice &file) {
        writeAll(file, headerFor(content));
        writeAll(file, content);
    });
}

} // namespace trainyard
