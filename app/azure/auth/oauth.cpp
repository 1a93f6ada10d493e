#include "oauth.h"

#include "app/azure/http/policy.h"
#include "app/core/task.h"
#include "cloud.h"
#include "models/base/tr.h"

#include <QCryptographicHash>
#include <QDeadlineTimer>
#include <QJsonDocument>
#include <QNetworkProxy>
#include <QRandomGenerator>
#include <QTcpServer>
#include <QTcpSocket>
#include <QUrlQuery>

namespace trainyard::azure {
namespace {

using namespace std::chrono_literals;

constexpr auto base64Url = QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals;

QUrl loginUrl(const Account &account, const QString &tenant, const QString &endpoint, const Query &query = {})
{
    return urlOf(Cloud::named(account.cloud).login,
                 (tenant.isEmpty() ? "organizations" : tenant) + "/oauth2/v2.0/" + endpoint, query);
}

Query firstRequest(const Account &account, const QString &claims)
{
    Query query{{"scope", Cloud::named(account.cloud).resourceManager + "/.default openid profile offline_access"}};
    if (!claims.isEmpty())
        query.append({"claims", claims});
    return query;
}

QString randomText()
{
    std::array<quint32, 8> words{};
    QRandomGenerator::system()->fillRange(words.data(), words.size());
    return QByteArray(reinterpret_cast<const char *>(words.data()), sizeof words).toBase64(base64Url);
}

// Waits for the browser to come back with our state. Anything else that connects is turned away.
QUrlQuery awaitRedirect(QTcpServer &server, const QString &state, const std::stop_token &stop)
{
    for (const QDeadlineTimer deadline(15min); !deadline.hasExpired();) {
        throwIfStopped(stop);
        if (!server.waitForNewConnection(50))
            continue;
        const std::unique_ptr<QTcpSocket> socket(server.nextPendingConnection());
        for (const QDeadlineTimer patience(1s);
             !socket->canReadLine() && socket->waitForReadyRead(int(patience.remainingTime()));) {
        }
        QUrlQuery query(QUrl::fromEncoded(socket->readLine(1 << 16).split(' ').value(1).replace('+', "%20")));
        const bool isOurs = query.queryItemValue("state") == state;
        socket->write(QByteArray(isOurs ? "HTTP/1.0 200 OK" : "HTTP/1.0 400 Bad Request")
                      + "\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n"
                      + (isOurs ? Tr::tr("You can close this page and return to Trainyard.").toUtf8() : ""));
        socket->waitForBytesWritten(1000);
        if (isOurs)
            return query;
    }
    throw Error(Tr::tr("The sign-in was not completed in time."));
}

} // namespace

QJsonObject postToLogin(const Account &account, const QString &tenant, const QString &endpoint, Query form,
                        const std::stop_token &stop)
{
    form.append({"client_id", account.clientId});
    const Reply reply = send({"POST",
                              loginUrl(account, tenant, endpoint),
                              {{"content-type", "application/x-www-form-urlencoded"}, {"accept", "application/json"}},
                              encodeQuery(form).toUtf8()},
                             {}, stop);
    if (!reply.isSuccess() && reply.status != 400 && reply.status != 401)
        throw errorFrom(reply);
    return reply.json();
}

QJsonObject accepted(const QJsonObject &answer)
{
    if (!answer.contains("error"))
        return answer;
    const QString cause =
        answer["error_description"].toString(answer["error"].toString()).section('\n', 0, 0).section(" Trace ID", 0, 0);
    Error error(Tr::tr("Sign-in failed: %1").arg(cause.trimmed()),
                answer["error"] == "invalid_client" ? Tr::tr("Check the client id and the client secret.") : QString(),
                Error::Kind::SignIn);
    error.requestId = answer["correlation_id"].toString();
    throw error;
}

QJsonObject claimsOf(const QString &jwt)
{
    return QJsonDocument::fromJson(QByteArray::fromBase64(jwt.section('.', 1, 1).toLatin1(), base64Url)).object();
}

QJsonObject signInWithBrowser(const Account &account, const QString &claims, const Directory::OnPrompt &onPrompt,
                              const std::stop_token &stop)
{
    QTcpServer server;
    server.setProxy(QNetworkProxy::NoProxy);
    if (!server.listen(QHostAddress::LocalHost))
        throw Error(Tr::tr("No loopback port was free for the sign-in: %1.").arg(server.errorString()));
    const QString redirect = "http://localhost:" + QString::number(server.serverPort());
    const QString state = randomText();
    const QString verifier = randomText();
    const QString challenge =
        QCryptographicHash::hash(verifier.toLatin1(), QCryptographicHash::Sha256).toBase64(base64Url);
    const Query query{{"client_id", account.clientId}, {"response_type", "code"},
                      {"redirect_uri", redirect},      {"state", state},
                      {"code_challenge", challenge},   {"code_challenge_method", "S256"},
                      {"prompt", "select_account"}};
    onPrompt({loginUrl(account, account.tenant, "authorize", query + firstRequest(account, claims))});

    const QUrlQuery answer = awaitRedirect(server, state, stop);
    const auto item = [&answer](const QString &name) { return answer.queryItemValue(name, QUrl::FullyDecoded); };
    if (!answer.hasQueryItem("code"))
        return accepted({{"error", item("error")}, {"error_description", item("error_description")}});
    const Query form{{"grant_type", "authorization_code"},
                     {"code", item("code")},
                     {"code_verifier", verifier},
                     {"redirect_uri", redirect}};
    return accepted(postToLogin(account, account.tenant, "token", form + firstRequest(account, claims), stop));
}

QJsonObject signInWithDeviceCode(const Account &account, const QString &claims, const Directory::OnPrompt &onPrompt,
                                 const std::stop_token &stop)
{
    const QJsonObject device =
        accepted(postToLogin(account, account.tenant, "devicecode", firstRequest(account, claims), stop));
    onPrompt({device["verification_uri"].toString(), device["user_code"].toString()});
    const Query form{{"grant_type", "urn:ietf:params:oauth:grant-type:device_code"},
                     {"device_code", device["device_code"].toString()}};
    for (std::chrono::seconds interval(device["interval"].toInt(5));;) {
        sleepFor(interval, stop);
        const QJsonObject answer = postToLogin(account, account.tenant, "token", form, stop);
        if (answer["error"] == "slow_down")
            interval += 5s;
        else if (answer["error"] != "authorization_pending")
            return accepted(answer);
    }
}

} // namespace trainyard::azure
