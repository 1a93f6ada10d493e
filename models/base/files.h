#pragma once

#include <QFile>
#include <QJsonObject>

#include <functional>

// File access that throws Error, naming the file and the cause.
namespace trainyard {

[[noreturn]] void throwFileError(const QFileDevice &file);
void openFile(QFileDevice &file, QIODevice::OpenMode mode);
void writeAll(QFileDevice &file, QByteArrayView bytes);
void makeFolder(const QString &path);

QByteArray readBytes(const QString &path);
QString readText(const QString &path);
QJsonObject readJson(const QString &path);

/// Replaces the file only once `write` has returned, so that nobody sees half of it.
void writeFile(const QString &path, const std::function<void(QFileDevice &)> &write);
void writeFile(const QString &path, QByteArrayView bytes);
void copyFile(const QString &from, const QString &to);

/// Stored data carries its format version. A missing file reads as empty; a newer format is refused.
QJsonObject readStored(const QString &path, int version);
void writeStored(const QString &path, int version, QJsonObject content);
/// Where to set aside stored data that cannot be parsed.
QString damagedName(const QString &path);

/// `relative` below `folder`. Refuses a name that would lead outside it.
QString pathInside(const QString &folder, const QString &relative);
/// The files at any depth, relative to the folder and sorted.
QStringList filesBelow(const QString &folder);
QString absolutePath(const QString &path, const QString &baseFolder);
QString withTilde(const QString &path);

} // namespace trainyard
