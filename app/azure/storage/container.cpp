#include "container.h"

#include "models/base/tr.h"

#include <QLocale>
#include <QMessageAuthenticationCode>
#include <QXmlStreamReader>

namespace trainyard::azure {
namespace {

void signWithKey(Request &request, const Query &query, const Container::Access &access)
{
    const QDateTime now = QDateTime::currentDateTimeUtc();
    request.headers["x-ms-date"] = QLocale::c().toString(now, "ddd, dd MMM yyyy HH:mm:ss 'GMT'").toLatin1();
    Headers headers = request.headers;
    headers["content-length"] = request.body.isEmpty() ? "" : QByteArray::number(request.body.size());
    QByteArrayList lines{request.method};
    for (const char *name : {"content-encoding", "content-language", "content-length", "content-md5", "content-type",
                             "date", "if-modified-since", "if-match", "if-none-match", "if-unmodified-since", "range"})
        lines << headers.value(name);
    for (const auto [name, value] : headers.asKeyValueRange()) {
        if (name.startsWith("x-ms-"))
            lines << name + ':' + value;
    }
    lines << '/' + access.account.toUtf8() + request.url.path(QUrl::FullyEncoded).toUtf8();
    Query sorted = query;
    std::ranges::sort(sorted);
    for (const auto &[name, value] : std::as_const(sorted))
        lines << QString(name + ':' + value).toUtf8();
    const QByteArray signature = QMessageAuthenticationCode::hash(lines.join('\n'), QByteArray::fromBase64(access.key),
                                                                  QCryptographicHash::Sha256);
    request.headers["authorization"] = "SharedKey " + access.account.toUtf8() + ':' + signature.toBase64();
}

Reply sendWith(const Container::Access &access, const Container::Call &call, const std::stop_token &stop)
{
    Request request{call.method, urlOf(access.url, call.path, call.query), call.headers, call.body};
    request.headers["x-ms-version"] = "2023-11-03";
    request.headers["accept-encoding"] = "identity";
    if (call.method == "PUT")
        request.headers["content-type"] = "application/octet-stream";
    if (access.kind == Container::Kind::Share && access.bearer.credential)
        request.headers["x-ms-file-request-intent"] = "backup";
    if (!access.key.isEmpty())
        signWithKey(request, call.query, access);
    return send(request, access.bearer, stop);
}

// The body is never quoted: it can hold the string that was signed.
Error storageError(const Reply &reply, const QString &path, Container::Kind kind)
{
    const QString code = reply.headers.value("x-ms-error-code", QByteArray::number(reply.status));
    const QString role = kind == Container::Kind::Share ? "Storage File Data Privileged" : "Storage Blob Data";
    const QHash<QString, QString> advice{
        {"AuthorizationFailure",
         Tr::tr("This is usually the storage account's firewall or private networking, not a role.")},
        {"AuthorizationPermissionMismatch",
         Tr::tr("A role is missing: %1 Reader to read, or %1 Contributor to write.").arg(role)},
        {"AuthenticationFailed",
         Tr::tr("The datastore's key or SAS may have expired, or this computer's clock is wrong.")},
        {"KeyBasedAuthenticationNotPermitted",
         Tr::tr("The account has keys turned off; make the datastore identity-based.")},
        {"BlobArchived", Tr::tr("It is in the archive tier; rehydrate it first.")}};
    Error error = errorFrom(reply);
    error.message = reply.status == 404 ? Tr::tr("%1 has no such file or folder (%2).").arg(reply.host, code)
                                        : Tr::tr("%1 refused the request (%2).").arg(reply.host, code);
    error.advice = advice.value(code);
    error.subject = path;
    return error;
}

struct Listing
{
    QList<StoredFile> files;
    QString marker;
};

Listing parseListing(const Reply &reply)
{
    Listing listing;
    QXmlStreamReader xml(reply.body);
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        const QStringView tag = xml.name();
        if (tag == u"Blob" || tag == u"File" || tag == u"BlobPrefix" || tag == u"Directory") {
            listing.files.append({tag == u"Directory" ? "/" : ""});
        } else if (tag == u"NextMarker") {
            listing.marker = xml.readElementText();
        } else if (listing.files.isEmpty()) {
            continue;
        } else if (tag == u"Metadata") {
            // Data Lake lists each folder as a blob as well. Users' own metadata may have any name.
            while (xml.readNextStartElement()) {
                if (xml.name() == u"hdi_isfolder" && !listing.files.last().isFolder())
                    listing.files.last().path.clear();
                xml.skipCurrentElement();
            }
        } else if (tag == u"Name") {
            const bool isEncoded = xml.attributes().value("Encoded") == u"true";
            const QString name = xml.readElementText();
            listing.files.last().path.prepend(isEncoded ? QUrl::fromPercentEncoding(name.toUtf8()) : name);
        } else if (tag == u"Content-Length") {
            listing.files.last().size = xml.readElementText().toLongLong();
        } else if (tag == u"Last-Modified") {
            listing.files.last().modified =
                QDateTime::fromString(xml.readElementText().replace("GMT", "+0000"), Qt::RFC2822Date);
        }
    }
    if (xml.hasError())
        throw Error(Tr::tr("The listing from %1 could not be read.").arg(reply.host), {}, Error::Kind::Network);
    return listing;
}

} // namespace

Container Container::behind(const QUrl &signedUrl)
{
    return Container([signedUrl](bool, const std::stop_token &) { return Access{signedUrl}; });
}

Reply Container::call(const Call &call, const std::stop_token &stop, const QList<int> &tolerated) const
{
    const Access access = m_source(false, stop);
    Reply reply = sendWith(access, call, stop);
    if (reply.status == 403)
        reply = sendWith(m_source(true, stop), call, stop);
    if (!reply.isSuccess() && !tolerated.contains(reply.status))
        throw storageError(reply, call.path, access.kind);
    return reply;
}

QString Container::plainUrl(const QString &path, const std::stop_token &stop) const
{
    return urlOf(m_source(false, stop).url, path).toString(QUrl::RemoveQuery | QUrl::FullyEncoded);
}

void Container::list(const QString &folder, bool recursive,
                     const std::function<bool(const QList<StoredFile> &)> &onFiles, const std::stop_token &stop,
                     int pageSize) const
{
    const bool isShare = m_source(false, stop).kind == Kind::Share;
    Query query{
        {"restype", isShare ? "directory" : "container"}, {"comp", "list"}, {"maxresults", QString::number(pageSize)}};
    if (!isShare)
        query.emplace_back("include", "metadata");
    if (!isShare && !folder.isEmpty())
        query.append({"prefix", folder});
    if (!isShare && !recursive)
        query.emplace_back("delimiter", "/");

    QStringList markers;
    do {
        const Query page = markers.isEmpty() ? query : query + Query{{"marker", markers.last()}};
        const Listing listing =
            parseListing(call({"GET", isShare ? folder.chopped(!folder.isEmpty()) : QString(), page}, stop));
        QList<StoredFile> files;
        for (const StoredFile &entry : listing.files) {
            StoredFile found = file(isShare ? folder + entry.path : entry.path);
            found.size = entry.size;
            found.modified = entry.modified;
            if (recursive && found.isFolder() && isShare)
                list(found.path, true, onFiles, stop, pageSize);
            if (!entry.path.isEmpty() && found.path != folder && !(recursive && found.isFolder()))
                files << found;
        }
        if (markers.contains(listing.marker))
            throw Error(Tr::tr("The listing is incomplete: the storage service keeps offering the same page."));
        markers << listing.marker;
        if (!files.isEmpty() && !onFiles(files))
            return;
    } while (!markers.last().isEmpty());
}

bool Container::exists(const QString &path, const std::stop_token &stop) const
{
    bool found = path.isEmpty() || (!path.endsWith('/') && call({"HEAD", path}, stop, {404}).isSuccess());
    try {
        if (!found)
            list(
                path.endsWith('/') ? path : path + '/', false,
                [&found](const QList<StoredFile> &) { return !(found = true); }, stop, 2);
    } catch (const Error &error) {
        if (error.kind != Error::Kind::NotFound)
            throw;
    }
    return found;
}

StoredFile Container::file(const QString &path) const
{
    return {.path = path, .read = [container = *this, path](qint64 offset, qint64 length, const std::stop_token &stop) {
                return container.read(path, offset, length, stop);
            }};
}

StoredFile::Piece Container::read(const QString &path, qint64 offset, qint64 length, const std::stop_token &stop) const
{
    const QByteArray range = "bytes=" + QByteArray::number(offset) + '-' + QByteArray::number(offset + length - 1);
    const Reply reply = call({"GET", path, {}, {{"x-ms-range", range}}}, stop, {416});
    // At the end, Azure answers 416 and Azurite an empty 206; both give the size after the slash.
    const QByteArray span = reply.headers.value("content-range");
    const bool isWhole = reply.status == 200;
    return {
        reply.status == 416 ? QByteArray()
        : isWhole           ? reply.body.mid(offset, length)
                            : reply.body,
        isWhole ? reply.body.size() : span.mid(span.indexOf('/') + 1).toLongLong(), reply.headers.value("etag"),
        QByteArray::fromBase64(reply.headers.value("x-ms-blob-content-md5", reply.headers.value("x-ms-content-md5")))};
}

} // namespace trainyard::azure
