#pragma once

#include "policy.h"

#include <QJsonArray>

#include <functional>
#include <optional>

namespace trainyard::azure {

/// A JSON API below one base URL. Its token goes to that origin and nowhere else.
class Service
{
public:
    struct Call
    {
        QByteArray method;
        QString path;
        std::optional<QJsonObject> body;
        Query query;
        Headers headers;
    };
    /// Returns whether to go on.
    using OnPage = std::function<bool(const QJsonObject &)>;

    Service() = default;
    Service(QUrl base, Bearer bearer, QString apiVersion = {});

    /// The same origin and token, further down or with another version.
    Service at(const QString &path, const QString &apiVersion = {}) const;

    QJsonObject call(const Call &call, const std::stop_token &stop) const;
    QJsonObject get(const QString &path, const std::stop_token &stop) const { return call({"GET", path}, stop); }
    /// Nothing where `call` would throw NotFound.
    std::optional<QJsonObject> find(const QString &path, const std::stop_token &stop) const;
    /// Waits for the long operation that the call may start, and throws if that fails.
    void complete(const Call &call, const std::stop_token &stop) const;

    /// Follows next links and continuation tokens.
    void pages(Call call, const OnPage &onPage, const std::stop_token &stop) const;
    QList<QJsonObject> list(const Call &call, const std::stop_token &stop, const QString &key = "value") const;

private:
    QUrl urlFor(const Call &call) const;
    Reply sendTo(const QUrl &url, const Call &call, const std::stop_token &stop) const;

    QUrl m_base;
    Bearer m_bearer;
    QString m_apiVersion;
};

/// Resource Manager's envelope.
inline QJsonObject withProperties(const QJsonObject &properties)
{
    return {{"properties", properties}};
}

} // namespace trainyard::azure
