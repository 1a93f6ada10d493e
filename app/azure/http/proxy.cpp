#include "proxy.h"

#include <QRegularExpression>
#include <QUrl>

namespace trainyard::azure {

static QString variable(const QByteArray &name)
{
    const QString lower = qEnvironmentVariable(name);
    return lower.isEmpty() ? qEnvironmentVariable(name.toUpper()) : lower;
}

QNetworkProxy proxyFor(const QString &host)
{
    static const QRegularExpression decoration(R"(^\s*\*?\.|(:\d+)?\s*$|^\s+)");
    const auto exempts = [&host](QString entry) {
        entry.remove(decoration);
        return entry == "*" || ('.' + host).endsWith('.' + entry, Qt::CaseInsensitive);
    };
    const QString setting = variable("https_proxy");
    if (setting.isEmpty() || std::ranges::any_of(variable("no_proxy").split(',', Qt::SkipEmptyParts), exempts))
        return QNetworkProxy::NoProxy;
    const QUrl url(setting.contains("://") ? setting : "http://" + setting);
    return {url.scheme().startsWith("socks") ? QNetworkProxy::Socks5Proxy : QNetworkProxy::HttpProxy, url.host(),
            quint16(url.port(80)), url.userName(), url.password()};
}

} // namespace trainyard::azure
