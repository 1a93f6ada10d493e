#pragma once

#include "app/azure/http/transport.h"
#include "app/core/directory.h"

// Microsoft Entra's token endpoint, and the sign-ins that need a person.
namespace trainyard::azure {

/// Posts a form for the account's client. The answer may be an OAuth error.
QJsonObject postToLogin(const Account &account, const QString &tenant, const QString &endpoint, Query form,
                        const std::stop_token &stop);
/// Returns an answer that is no error, and throws for one that is.
QJsonObject accepted(const QJsonObject &answer);
QJsonObject claimsOf(const QString &jwt);

/// Both return the token answer. `claims` is the challenge that Azure last made, if any.
QJsonObject signInWithBrowser(const Account &account, const QString &claims, const Directory::OnPrompt &onPrompt,
                              const std::stop_token &stop);
QJsonObject signInWithDeviceCode(const Account &account, const QString &claims, const Directory::OnPrompt &onPrompt,
                                 const std::stop_token &stop);

} // namespace trainyard::azure
