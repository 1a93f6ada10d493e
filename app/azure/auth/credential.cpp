#include "credential.h"

#include "models/base/tr.h"
#include "oauth.h"

#include <QDeadlineTimer>
#include <QJsonDocument>
#include <QProcess>

namespace trainyard::azure {

using Method = Account::Method;

constexpr qint64 renewSecondsEarly = 120;

Credential::Credential(Account account, std::shared_ptr<SecretStore> store)
    : m_account(std::move(account))
    , m_store(std::move(store))
{
}

QString Credential::token(const Bearer &wanted, const std::stop_token &stop)
{
    m_tokens.forgetIf(
        [](const Token &token) { return token.expires - renewSecondsEarly < QDateTime::currentSecsSinceEpoch(); });
    const QString key = wanted.resource + ' ' + wanted.tenant;
    return m_tokens
        .get(key, stop,
             [&] {
                 if (const std::scoped_lock lock(m_mutex); m_refusals.contains(key))
                     throw *m_refusals.constFind(key);
                 try {
                     return fetch(wanted, stop);
                 } catch (const Error &error) {
                     // The Azure CLI may be signed in again behind our back, so it is always asked.
                     if (const std::scoped_lock lock(m_mutex);
                         error.kind == Error::Kind::SignIn && m_account.method != Method::AzureCli)
                         m_refusals.insert(key, error);
                     throw;
                 }
             })
        .text;
}

void Credential::refused(const QString &token, const QString &claims)
{
    m_tokens.forgetIf([&token](const Token &known) { return known.text == token; });
    if (claims.isEmpty())
        return;
    const std::scoped_lock lock(m_mutex);
    m_claims = claims;
    const QString command = "az login --claims-challenge " + claims.toUtf8().toBase64();
    throw Error(Tr::tr("Azure wants a multi-factor sign-in for this."),
                m_account.method == Method::AzureCli ? Tr::tr("Run: %1").arg(command) : Tr::tr("Sign in again."),
                Error::Kind::SignIn);
}

QString Credential::pendingClaims() const
{
    const std::scoped_lock lock(m_mutex);
    return m_claims;
}

void Credential::renew(const QString &secret)
{
    keep(secret);
    m_tokens.clear();
    const std::scoped_lock lock(m_mutex);
    m_claims.clear();
    m_refusals.clear();
}

void Credential::forget()
{
    renew({});
    if (m_store && m_account.method != Method::AzureCli && m_account.method != Method::Environment)
        m_store->remove(m_account.id());
}

void Credential::keep(const QString &secret)
{
    const std::scoped_lock lock(m_mutex);
    m_secret = secret;
    if (m_store && !secret.isEmpty())
        m_store->write(m_account.id(), secret);
}

QString Credential::secret(const std::stop_token &stop)
{
    if (m_account.method == Method::Environment)
        return qEnvironmentVariable("AZURE_CLIENT_SECRET");
    if (const std::scoped_lock lock(m_mutex); !m_secret.isEmpty())
        return m_secret;
    const QString stored = m_store ? m_store->read(m_account.id(), stop) : QString();
    if (stored.isEmpty())
        throw Error(Tr::tr("The keychain has no sign-in for %1, or is locked.").arg(m_account.title()),
                    Tr::tr("Sign in again."), Error::Kind::SignIn);
    const std::scoped_lock lock(m_mutex);
    return m_secret = stored;
}

Credential::Token Credential::fetch(const Bearer &wanted, const std::stop_token &stop)
{
    if (m_account.method == Method::AzureCli)
        return fetchFromCli(wanted, stop);
    const bool isPerson = m_account.method == Method::Browser || m_account.method == Method::DeviceCode;
    const QString scope = wanted.resource + "/.default";
    // Outside the lists below, which GCC 12 unwinds wrongly if an element throws.
    const QString proof = secret(stop);
    // "cp1" says that a claims challenge is understood.
    const Query form = isPerson
                           ? Query{{"grant_type", "refresh_token"},
                                   {"refresh_token", proof},
                                   {"scope", scope + " offline_access"},
                                   {"claims", R"({"access_token":{"xms_cc":{"values":["cp1"]}}})"}}
                           : Query{{"grant_type", "client_credentials"}, {"client_secret", proof}, {"scope", scope}};
    const QString tenant = isPerson && !wanted.tenant.isEmpty() ? wanted.tenant : m_account.tenant;
    const QJsonObject answer = accepted(postToLogin(m_account, tenant, "token", form, stop));
    if (const QString next = answer["refresh_token"].toString(); !next.isEmpty())
        keep(next);
    return {answer["access_token"].toString(),
            QDateTime::currentSecsSinceEpoch() + answer["expires_in"].toVariant().toLongLong()};
}

Credential::Token Credential::fetchFromCli(const Bearer &wanted, const std::stop_token &stop) const
{
    QStringList arguments{"account", "get-access-token", "--output", "json", "--resource", wanted.resource};
    if (const QString tenant = wanted.tenant.isEmpty() ? m_account.tenant : wanted.tenant; !tenant.isEmpty())
        arguments << "--tenant" << tenant;
    else if (!wanted.subscription.isEmpty())
        arguments << "--subscription" << wanted.subscription;

    QProcess az;
    az.start("az", arguments, QIODevice::ReadOnly);
    if (!az.waitForStarted())
        throw Error(
            Tr::tr("The Azure CLI (az) is not installed."),
            Tr::tr("Install it and run “az login”, or set AZURE_TENANT_ID, AZURE_CLIENT_ID and AZURE_CLIENT_SECRET."),
            Error::Kind::SignIn);
    for (const QDeadlineTimer deadline(std::chrono::minutes(1)); az.state() != QProcess::NotRunning;
         az.waitForFinished(50)) {
        if (stop.stop_requested() || deadline.hasExpired())
            az.kill();
    }
    throwIfStopped(stop);
    const QJsonObject answer = QJsonDocument::fromJson(az.readAllStandardOutput()).object();
    if (!answer.contains("accessToken")) {
        const QString said =
            QString::fromUtf8(az.readAllStandardError()).section("ERROR:", -1).trimmed().section('\n', 0, 0);
        throw Error(Tr::tr("The Azure CLI gave no token: %1").arg(said), Tr::tr("Run “az login”."),
                    Error::Kind::SignIn);
    }
    // Before version 2.54 there is only `expiresOn`, in local time.
    const QDateTime localExpiry = QDateTime::fromString(answer["expiresOn"].toString().left(19), "yyyy-MM-dd HH:mm:ss");
    return {answer["accessToken"].toString(), answer["expires_on"].toInteger(localExpiry.toSecsSinceEpoch())};
}

} // namespace trainyard::azure
