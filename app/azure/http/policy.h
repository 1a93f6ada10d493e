#pragma once

#include "models/base/error.h"
#include "transport.h"

#include <chrono>

namespace trainyard::azure {

class Credential;

/// Whose token a request carries, and for which service. Without a credential it carries none.
struct Bearer
{
    QString token(const std::stop_token &stop) const;

    std::shared_ptr<Credential> credential;
    QString resource;
    QString tenant;
    QString subscription;
};

/// Sends a request until it gets an answer that trying again would not change, renewing a refused token once.
/// Every request that Trainyard makes names what it creates, so each is safe to repeat.
Reply send(Request request, const Bearer &bearer, const std::stop_token &stop);

/// How long the service asks to be left alone.
std::chrono::milliseconds retryAfter(const Reply &reply, std::chrono::milliseconds fallback);

/// The most specific text in one of Azure's error objects.
QString messageIn(const QJsonValue &error);
Error errorFrom(const Reply &reply);

} // namespace trainyard::azure
