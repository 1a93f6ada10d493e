#include "service.h"

#include "app/core/task.h"
#include "models/base/tr.h"

#include <QJsonDocument>
#include <QSet>

namespace trainyard::azure {

using namespace std::chrono_literals;

Service::Service(QUrl base, Bearer bearer, QString apiVersion)
    : m_base(std::move(base))
    , m_bearer(std::move(bearer))
    , m_apiVersion(std::move(apiVersion))
{
}

Service Service::at(const QString &path, const QString &apiVersion) const
{
    return {urlOf(m_base, path), m_bearer, apiVersion.isEmpty() ? m_apiVersion : apiVersion};
}

QUrl Service::urlFor(const Call &call) const
{
    if (call.path.split('/').contains(".."))
        throw Error(Tr::tr("“%1” is not a valid name.").arg(call.path));
    return urlOf(m_base, call.path,
                 m_apiVersion.isEmpty() ? call.query : Query{{"api-version", m_apiVersion}} + call.query);
}

Reply Service::sendTo(const QUrl &url, const Call &call, const std::stop_token &stop) const
{
    if (url.host() != m_base.host() || url.port(443) != m_base.port(443))
        throw Error(Tr::tr("%1 pointed to another host, %2, which was not followed.").arg(m_base.host(), url.host()));
    Request request{call.method, url, call.headers,
                    call.body ? QJsonDocument(*call.body).toJson(QJsonDocument::Compact) : ""};
    request.headers["accept"] = "application/json";
    if (call.method != "GET")
        request.headers["content-type"] = "application/json";
    Reply reply = send(request, m_bearer, stop);
    if (!reply.isSuccess())
        throw errorFrom(reply);
    return reply;
}

QJsonObject Service::call(const Call &call, const std::stop_token &stop) const
{
    return sendTo(urlFor(call), call, stop).json();
}

std::optional<QJsonObject> Service::find(const QString &path, const std::stop_token &stop) const
{
    try {
        return get(path, stop);
    } catch (const Error &error) {
        if (error.kind != Error::Kind::NotFound)
            throw;
        return std::nullopt;
    }
}

// An operation can fail inside a reply with the status 200.
static bool hasSucceeded(const QString &status, const QJsonObject &body)
{
    if (status == "Failed" || status == "Canceled") {
        const QString message = messageIn(body) + messageIn(body["properties"]["provisioningErrors"][0]);
        throw Error(message.isEmpty() ? Tr::tr("The operation ended as %1.").arg(status) : message);
    }
    return status == "Succeeded";
}

void Service::complete(const Call &call, const std::stop_token &stop) const
{
    Reply reply = sendTo(urlFor(call), call, stop);
    hasSucceeded(reply.json()["status"].toString(), reply.json());
    const QUrl operation = QUrl::fromEncoded(reply.headers.value("azure-asyncoperation"));
    const QUrl location = QUrl::fromEncoded(reply.headers.value("location"));
    const auto poll = [&](const QUrl &url) {
        sleepFor(retryAfter(reply, 1s), stop);
        reply = sendTo(url, {"GET"}, stop);
        return reply.json();
    };
    try {
        for (QJsonObject body; !operation.isEmpty() && !hasSucceeded(body["status"].toString(), body);)
            body = poll(operation);
        while (operation.isEmpty() && !location.isEmpty() && reply.status == 202)
            poll(location);
    } catch (const Error &error) {
        // Someone with rights on the resource alone may not see its operations.
        if (error.kind != Error::Kind::Denied)
            throw;
        const QString resource = call.method == "POST" ? call.path.section('/', 0, -2) : call.path;
        while (const auto body = find(resource, stop)) {
            if (hasSucceeded((*body)["properties"]["provisioningState"].toString(), *body))
                break;
            sleepFor(2s, stop);
        }
    }
}

void Service::pages(Call call, const OnPage &onPage, const std::stop_token &stop) const
{
    QSet<QString> seen;
    const Query query = call.query;
    for (QUrl url = urlFor(call);;) {
        const QJsonObject page = sendTo(url, call, stop).json();
        const QString link = page["nextLink"].toString();
        const bool isMlflow = page.contains("next_page_token");
        const QString token = page[isMlflow ? "next_page_token" : "continuationToken"].toString();
        if (!onPage(page) || (link.isEmpty() && token.isEmpty()))
            return;
        if (seen.contains(link + token))
            throw Error(Tr::tr("The list from %1 is incomplete: it keeps offering the same page.").arg(m_base.host()),
                        {}, Error::Kind::Network);
        seen.insert(link + token);
        if (call.body && !token.isEmpty()) {
            call.body->insert(isMlflow ? "page_token" : "continuationToken", token);
        } else if (!link.isEmpty()) {
            url = QUrl(link);
            call.method = "GET"; // Whatever the first request was.
            call.body.reset();
        } else {
            const bool isHistory = m_base.path().startsWith("/history/");
            call.query = query + Query{{isHistory ? "$continuationtoken" : "continuationToken", token}};
            url = urlFor(call);
        }
    }
}

QList<QJsonObject> Service::list(const Call &call, const std::stop_token &stop, const QString &key) const
{
    QList<QJsonObject> items;
    pages(
        call,
        [&](const QJsonObject &page) {
            for (const QJsonValue item : page[key].toArray())
                items << item.toObject();
            return true;
        },
        stop);
    return items;
}

} // namespace trainyard::azure
