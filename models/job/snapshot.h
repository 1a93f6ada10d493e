#pragma once

#include <QStringList>

#include <stop_token>

namespace trainyard {

/// The files of a folder (or the one file) that a submit takes along.
struct Snapshot
{
    struct File
    {
        QString path; ///< Relative to `folder`.
        qint64 size = 0;
        qint64 modified = 0;
        bool likelySecret = false; ///< And not named with `!` in the ignore file.
    };
    struct Exclusion
    {
        QString path; ///< A folder ends with a slash.
        QString reason;
    };

    /// Follows links, and never reads below an ignored folder.
    static Snapshot scan(const QString &path, const std::stop_token &stop = {});

    qint64 totalSize() const;
    /// "42 files, 318 kB"
    QString summary() const;
    QStringList secrets() const;
    bool contains(const QString &path) const;
    const Exclusion *exclusionOf(const QString &path) const;
    QString absolute(const File &file) const { return folder + '/' + file.path; }
    /// Azure's hash of the content, version 202208.
    QString hash(const std::stop_token &stop = {}) const;
    void throwIfSecrets() const;
    /// Call after copying, so that a hash never stands for other content.
    void throwIfChanged() const;

    QString folder;
    bool isSingleFile = false;
    QList<File> files;
    QList<Exclusion> exclusions;
};

} // namespace trainyard
