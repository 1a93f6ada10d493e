#pragma once

#include "progress.h"

#include <QDateTime>

#include <stop_token>

namespace trainyard {

/// A file or folder in a datastore or a run, wherever that is.
struct StoredFile
{
    struct Piece
    {
        QByteArray bytes;
        qint64 fileSize = 0;
        QByteArray version; ///< Changes when the file does.
        QByteArray fileMd5; ///< Empty if the store has none.
    };
    using Reader = std::function<Piece(qint64 offset, qint64 length, const std::stop_token &)>;

    static StoredFile onDisk(const QString &path, const QString &pathOnDisk);

    bool isFolder() const { return path.endsWith('/'); }
    QString name() const { return path.section('/', -1, -1, QString::SectionSkipEmpty); }
    /// The cache keeps a listing, but no way to read what is in it.
    static auto members(auto &f) { return std::tie(f.path, f.size, f.modified); }

    QString path;
    qint64 size = -1; ///< Azure's list of a run's files has no sizes.
    QDateTime modified;
    Reader read;
};

enum class Existing { Keep, Overwrite };

struct TransferCount
{
    /// "3 files, 2 existing ones kept"
    QString summary() const;

    qint64 moved = 0;
    qint64 kept = 0;
};

/// Downloads each file to its path below `folder`. A file appears under its name only once it is whole.
TransferCount downloadFiles(const QList<StoredFile> &files, const QString &folder, Existing existing,
                            Progress &progress, const std::stop_token &stop);

} // namespace trainyard
