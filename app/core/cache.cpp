#include "cache.h"

#include <QHashFunctions>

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

void writeCacheFile(const QString &path, const QByteArray &content)
{
    writeFile(path, [&content](QFileDevice &file) {
        writeAll(file, headerFor(content));
        writeAll(file, content);
    });
}

} // namespace trainyard
