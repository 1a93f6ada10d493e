#pragma once

#include <QJsonObject>
#include <QMap>
#include <QUrl>

#include <stop_token>

namespace trainyard::azure {

using Headers = QMap<QByteArray, QByteArray>; ///< Names are in lower case.
using Query = QList<std::pair<QString, QString>>;

struct Request
{
    QByteArray method;
    QUrl url;
    Headers headers;
    QByteArray body;
};

struct Reply
{
    bool isSuccess() const { return status >= 200 && status < 300; }
    /// Throws if there is a body that is not JSON, such as a proxy's own page.
    QJsonObject json() const;

    int status = 0;
    Headers headers;
    QByteArray body;
    QString host;
};

/// One exchange over HTTPS, through the proxy and the authorities that the environment names. Follows no redirect.
/// Blocks; throws only when no whole reply arrives.
Reply roundTrip(const Request &request, const std::stop_token &stop);

/// QUrlQuery would leave a `+` bare and decode a `%41`.
QString encodeQuery(const Query &query);
/// Appends a path and a query to a URL, encoding each exactly once.
QUrl urlOf(const QUrl &base, const QString &path, const Query &query = {});

} // namespace trainyard::azure
