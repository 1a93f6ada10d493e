#include "files.h"

#include "error.h"
#include "tr.h"

#include <QDateTime>
#include <QDir>
#include <QDirIterator>
#include <QJsonDocument>
#include <QSaveFile>
#include <QStorageInfo>
#include <QStringDecoder>

#include <filesystem>

namespace trainyard {

static Error fileError(const QString &path, const QString &message, Error::Kind kind = Error::Kind::Other)
{
    Error error(message, {}, QFileInfo::exists(path) ? kind : Error::Kind::NotFound);
    error.subject = path;
    return error;
}

void throwFileError(const QFileDevice &file)
{
    throw fileError(file.fileName(), file.errorString() + '.');
}

void openFile(QFileDevice &file, QIODevice::OpenMode mode)
{
    if (mode.testAnyFlags(QIODevice::WriteOnly | QIODevice::Append))
        makeFolder(QFileInfo(file.fileName()).path());
    if (!file.open(mode))
        throwFileError(file);
}

void writeAll(QFileDevice &file, QByteArrayView bytes)
{
    if (file.write(bytes.data(), bytes.size()) != bytes.size() || !file.flush())
        throwFileError(file);
}

void makeFolder(const QString &path)
{
    if (!QDir().mkpath(path))
        throw fileError(path, Tr::tr("The folder could not be created."));
}

QByteArray readBytes(const QString &path)
{
    QFile file(path);
    openFile(file, QIODevice::ReadOnly);
    return file.readAll();
}

QString readText(const QString &path)
{
    constexpr qint64 largestText = 64 << 20;
    QFile file(path);
    openFile(file, QIODevice::ReadOnly);
    if (file.size() > largestText)
        throw fileError(path, Tr::tr("The file is larger than %1 MB.").arg(largestText >> 20));
    const QByteArray bytes = file.readAll();
    QStringDecoder decode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                          QStringConverter::Flag::Stateless);
    QString text = decode(bytes);
    if (decode.hasError() || text.contains(QChar::Null))
        throw fileError(path, Tr::tr("The file is not Unicode text. Save it as UTF-8."), Error::Kind::Malformed);
    return text.replace("\r\n", "\n").replace('\r', '\n');
}

QJsonObject readJson(const QString &path)
{
    const QByteArray bytes = readText(path).toUtf8();
    QJsonParseError problem;
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &problem);
    if (problem.error != QJsonParseError::NoError) {
        const qsizetype line = bytes.left(problem.offset).count('\n') + 1;
        throw fileError(path, Tr::tr("Line %1 is not valid JSON: %2.").arg(line).arg(problem.errorString()),
                        Error::Kind::Malformed);
    }
    return document.object();
}

void writeFile(const QString &path, const std::function<void(QFileDevice &)> &write)
{
    QSaveFile file(path);
    openFile(file, QIODevice::WriteOnly);
    write(file);
    if (!file.commit())
        throwFileError(file);
}

void writeFile(const QString &path, QByteArrayView bytes)
{
    writeFile(path, [bytes](QFileDevice &file) { writeAll(file, bytes); });
}

// QFile::copy would wait for the disk after each file.
void copyFile(const QString &from, const QString &to)
{
    const QString folder = QFileInfo(to).path();
    makeFolder(folder);
    std::error_code problem;
    if (std::filesystem::copy_file(QFile::encodeName(from).toStdString(), QFile::encodeName(to).toStdString(), problem))
        return;
    // A disk that fills up midway is reported as a mere I/O error.
    if (QStorageInfo(folder).bytesAvailable() <= QFileInfo(from).size())
        throw fileError(folder, qt_error_string(ENOSPC) + '.');
    throw fileError(from, qt_error_string(problem.value()) + '.');
}

QString damagedName(const QString &path)
{
    return path + QDateTime::currentDateTime().toString("'.damaged-'yyyyMMdd-HHmmss");
}

QJsonObject readStored(const QString &path, int version)
{
    if (!QFileInfo::exists(path))
        return {};
    QJsonObject content = readJson(path);
    if (content.take("format").toInt() > version)
        throw Error(Tr::tr("A newer Trainyard wrote %1.").arg(path), Tr::tr("Upgrade to open it."),
                    Error::Kind::Conflict);
    return content;
}

void writeStored(const QString &path, int version, QJsonObject content)
{
    content["format"] = version;
    writeFile(path, QJsonDocument(content).toJson(QJsonDocument::Compact));
}

QString pathInside(const QString &folder, const QString &relative)
{
    const QString root = QDir::cleanPath(QDir(folder).absolutePath() + '/');
    const QString path = QDir::cleanPath(root + '/' + relative);
    if (path == root || !path.startsWith(root.endsWith('/') ? root : root + '/') || relative.contains(QChar::Null))
        throw Error(Tr::tr("The name “%1” leads outside its folder.").arg(relative), {}, Error::Kind::Denied);
    return path;
}

QStringList filesBelow(const QString &folder)
{
    const QDir root(folder);
    QStringList names;
    for (QDirIterator it(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); it.hasNext();)
        names << root.relativeFilePath(it.next());
    names.sort();
    return names;
}

QString absolutePath(const QString &path, const QString &baseFolder)
{
    if (path == "~" || path.startsWith("~/"))
        return QDir::cleanPath(QDir::homePath() + path.mid(1));
    return QDir::cleanPath(QDir(baseFolder).absoluteFilePath(path));
}

QString withTilde(const QString &path)
{
    const QString home = QDir::homePath();
    return path.startsWith(home + '/') ? '~' + path.mid(home.size()) : path;
}

} // namespace trainyard
