#pragma once

#include "app/azure/http/memo.h"
#include "app/azure/http/policy.h"
#include "app/core/directory.h"

namespace trainyard::azure {

/// One account's access tokens, fetched as needed and kept in memory only.
class Credential
{
public:
    /// Without a store, only the Azure CLI and the environment's service principal work.
    Credential(Account account, std::shared_ptr<SecretStore> store);

    const Account &account() const { return m_account; }
    QString token(const Bearer &wanted, const std::stop_token &stop);
    /// A service refused this token. With a claims challenge, only a new sign-in helps.
    void refused(const QString &token, const QString &claims);
    QString pendingClaims() const;

    /// Takes the client secret or refresh token of a new sign-in.
    void renew(const QString &secret);
    void forget();

private:
    struct Token
    {
        QString text;
        qint64 expires = 0;
    };

    Token fetch(const Bearer &wanted, const std::stop_token &stop);
    Token fetchFromCli(const Bearer &wanted, const std::stop_token &stop) const;
    QString secret(const std::stop_token &stop);
    void keep(const QString &secret);

    const Account m_account;
    const std::shared_ptr<SecretStore> m_store;
    Memo<Token> m_tokens{std::chrono::hours(24)};
    mutable std::mutex m_mutex;
    QString m_secret;
    QString m_claims;
    QHash<QString, Error> m_refusals; ///< Asking again would only lock the account.
};

} // namespace trainyard::azure
