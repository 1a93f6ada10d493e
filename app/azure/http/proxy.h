#pragma once

#include <QNetworkProxy>

namespace trainyard::azure {

/// What HTTPS_PROXY and NO_PROXY, in either case, say about a host.
QNetworkProxy proxyFor(const QString &host);

} // namespace trainyard::azure
