#pragma once

#include "app/azure/http/policy.h"
#include "app/core/stored_file.h"

namespace trainyard::azure {

/// A blob container, Data Lake file system or file share, and the right to use it.
class Container
{
public:
    enum class Kind { Blobs, Share };
    struct Access
    {
        QUrl url; ///< With its SAS, if that is the way in.
        Kind kind = Kind::Blobs;
        QString account;
        QByteArray key;
        Bearer bearer;
    };
    /// Gives the access to use. After a refusal it is asked for a fresh one, since links expire and keys rotate.
    using AccessSource = std::function<Access(bool fresh, const std::stop_token &)>;

    explicit Container(AccessSource source) : m_source(std::move(source)) {}
    /// A container, or with empty paths a single blob, behind a signed link.
    static Container behind(const QUrl &signedUrl);

    /// `onFiles` returns whether to go on.
    void list(const QString &folder, bool recursive, const std::function<bool(const QList<StoredFile> &)> &onFiles,
              const std::stop_token &stop, int pageSize = 5000) const;
    bool exists(const QString &path, const std::stop_token &stop) const;
    StoredFile file(const QString &path) const;
    /// Past the end there are no bytes, and no error.
    StoredFile::Piece read(const QString &path, qint64 offset, qint64 length, const std::stop_token &stop) const;

    /// Returns false if an existing file was kept.
    bool upload(const QString &path, const QString &localFile, Existing existing, Progress &progress,
                const std::stop_token &stop) const;

    struct Call
    {
        QByteArray method;
        QString path;
        Query query;
        Headers headers;
        QByteArray body;
    };
    /// Throws unless the status is a success or is `tolerated`.
    Reply call(const Call &call, const std::stop_token &stop, const QList<int> &tolerated = {}) const;
    /// Without any signature.
    QString plainUrl(const QString &path, const std::stop_token &stop) const;

private:
    AccessSource m_source;
};

} // namespace trainyard::azure
