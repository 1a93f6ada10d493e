#include "policy.h"

#include "app/azure/auth/credential.h"
#include "app/core/task.h"
#include "models/base/tr.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace trainyard::azure {

using namespace std::chrono_literals;

constexpr int mostAttempts = 7;

static bool isTransient(const Request &request, const Reply &reply)
{
    const bool isForeignPage = reply.isSuccess() && request.headers.value("accept") == "application/json"
                               && reply.headers.value("content-type").startsWith("text/html");
    return isForeignPage || QList{408, 429, 500, 502, 503, 504}.contains(reply.status);
}

static QString claimsChallenge(const Reply &reply)
{
    static const QRegularExpression claims(R"re(^(?=.*insufficient_claims).*?\bclaims="([^"]+)")re");
    return QByteArray::fromBase64(claims.match(reply.headers.value("www-authenticate")).captured(1).toLatin1());
}

QString Bearer::token(const std::stop_token &stop) const
{
    return credential->token(*this, stop);
}

Reply send(Request request, const Bearer &bearer, const std::stop_token &stop)
{
    int renewals = 0;
    for (int attempt = 1;; ++attempt) {
        const QString token = bearer.credential ? bearer.token(stop) : QString();
        if (bearer.credential)
            request.headers["authorization"] = "Bearer " + token.toUtf8();
        std::chrono::milliseconds pause((20 << attempt) + QRandomGenerator::global()->bounded(20 << attempt));
        try {
            Reply reply = roundTrip(request, stop);
            if (reply.status == 401 && bearer.credential && renewals++ == 0) {
                bearer.credential->refused(token, claimsChallenge(reply));
                continue;
            }
            if (!isTransient(request, reply) || attempt >= mostAttempts)
                return reply;
            pause = retryAfter(reply, pause);
        } catch (const Error &error) {
            if (error.kind != Error::Kind::Network || attempt >= mostAttempts)
                throw;
        }
        sleepFor(pause, stop);
    }
}

std::chrono::milliseconds retryAfter(const Reply &reply, std::chrono::milliseconds fallback)
{
    bool given = false;
    const std::chrono::seconds asked(reply.headers.value("retry-after").toInt(&given));
    return given ? std::clamp<std::chrono::milliseconds>(asked, 20ms, 5min) : fallback;
}

QString messageIn(const QJsonValue &error)
{
    if (error["error"].isObject())
        return messageIn(error["error"]);
    QStringList messages{error["message"].toString(error["Error"]["Message"].toString()).trimmed()};
    for (const QJsonValue detail : error["details"].toArray())
        messages << messageIn(detail);
    messages.removeDuplicates();
    messages.removeAll(QString());
    return messages.join(' ');
}

Error errorFrom(const Reply &reply)
{
    using enum Error::Kind;
    static const QHash<int, Error::Kind> kinds{
        {401, SignIn}, {403, Denied}, {404, NotFound}, {409, Conflict}, {412, Conflict}};
    const QString message = messageIn(QJsonDocument::fromJson(reply.body).object());
    Error error(message.isEmpty() ? Tr::tr("%1 answered with status %2.").arg(reply.host).arg(reply.status) : message,
                {}, kinds.value(reply.status, reply.status >= 500 || reply.status == 429 ? Network : Other));
    error.requestId = reply.headers.value("x-ms-correlation-request-id", reply.headers.value("x-ms-request-id"));
    return error;
}

} // namespace trainyard::azure
