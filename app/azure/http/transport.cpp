#include "transport.h"

#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/tr.h"
#include "proxy.h"

#include <QJsonDocument>
#include <QNetworkAccessManager>
#include <QNetworkProxyFactory>
#include <QNetworkReply>
#include <QQueue>
#include <QThread>
#include <QTimer>

#include <future>
#include <variant>

namespace trainyard::azure {
namespace {

using namespace std::chrono_literals;

constexpr int connectionsPerManager = 6; // Qt's fixed limit. Its timeout would also run while a request waits for one.
constexpr int managerCount = 4;
constexpr auto longestSilence = 30s;
constexpr auto longestExchange = 10min;
constexpr qint64 largestReply = 256 << 20;

using Outcome = std::variant<Reply, Error>;

struct Call
{
    Request request;
    std::stop_token stop;
    std::promise<Outcome> result;
    bool isTooLarge = false;
};

struct ProxyFactory : QNetworkProxyFactory
{
    QList<QNetworkProxy> queryProxy(const QNetworkProxyQuery &query) override
    {
        return {proxyFor(query.peerHostName())};
    }
};

QSslConfiguration tlsConfiguration()
{
    static const QSslConfiguration configuration = [] {
        QList<QSslCertificate> authorities;
        for (const char *name : {"REQUESTS_CA_BUNDLE", "SSL_CERT_FILE"}) {
            if (!qEnvironmentVariableIsEmpty(name))
                authorities += QSslCertificate::fromData(readBytes(qEnvironmentVariable(name)));
        }
        QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
        if (!authorities.isEmpty())
            tls.setCaCertificates(authorities);
        return tls;
    }();
    return configuration;
}

Error describeFailure(const QNetworkReply &reply)
{
    const QNetworkReply::NetworkError code = reply.error();
    const QString host = reply.url().host();
    if (code == QNetworkReply::SslHandshakeFailedError)
        return Error(Tr::tr("The secure connection to %1 failed: %2.").arg(host, reply.errorString()),
                     Tr::tr("Behind a company proxy, set SSL_CERT_FILE to its authority's certificate."));
    // Qt's text for a broken reply holds the whole URL, which may be signed.
    const QString cause = code == QNetworkReply::OperationCanceledError ? Tr::tr("no answer in time")
                          : reply.errorString().contains("://")         ? Tr::tr("the reply broke off")
                                                                        : reply.errorString();
    const QString proxy = proxyFor(host).hostName();
    return Error(Tr::tr("%1 cannot be reached: %2.").arg(host, cause),
                 proxy.isEmpty() ? Tr::tr("Check the network connection.")
                                 : Tr::tr("Check the network and the proxy %1.").arg(proxy),
                 Error::Kind::Network);
}

/// Owns the connections, on a thread of its own, so that every worker shares them.
class Network : public QObject
{
public:
    static Network &instance()
    {
        static Network *const network = [] {
            auto *created = new Network;
            auto *thread = new QThread;
            created->moveToThread(thread);
            connect(thread, &QThread::finished, created, &QObject::deleteLater);
            thread->start();
            qAddPostRoutine([] {
                const std::unique_ptr<QThread> finishing(instance().thread());
                finishing->quit();
                finishing->wait();
            });
            return created;
        }();
        return *network;
    }

    void enqueue(const std::shared_ptr<Call> &call, const QSslConfiguration &tls)
    {
        m_tls = tls;
        m_waiting.enqueue(call);
        startWaiting();
    }

    void abortStopped()
    {
        for (const Running &running : m_running.values()) {
            if (running.call->stop.stop_requested())
                running.reply->abort();
        }
        startWaiting();
    }

private:
    struct Running
    {
        std::shared_ptr<Call> call;
        QNetworkReply *reply;
    };

    QNetworkAccessManager *managerWithRoomFor(const QString &host)
    {
        for (QNetworkAccessManager *&manager : m_managers) {
            if (!manager) {
                manager = new QNetworkAccessManager(this);
                manager->setProxyFactory(new ProxyFactory);
            }
            const auto occupies = [&](const Running &each) {
                return each.reply->manager() == manager && each.call->request.url.host() == host;
            };
            if (std::ranges::count_if(m_running, occupies) < connectionsPerManager)
                return manager;
        }
        return nullptr;
    }

    void startWaiting()
    {
        for (const std::shared_ptr<Call> &call : std::exchange(m_waiting, {})) {
            if (call->stop.stop_requested())
                call->result.set_value({});
            else if (QNetworkAccessManager *manager = managerWithRoomFor(call->request.url.host()))
                start(call, *manager);
            else
                m_waiting.enqueue(call);
        }
    }

    void start(const std::shared_ptr<Call> &call, QNetworkAccessManager &manager)
    {
        QNetworkRequest request(call->request.url);
        request.setSslConfiguration(m_tls);
        request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
        request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
        request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
        request.setTransferTimeout(int(std::chrono::milliseconds(longestSilence).count()));
        request.setDecompressedSafetyCheckThreshold(largestReply);
        request.setRawHeader("user-agent", "Trainyard/" TRAINYARD_VERSION);
        for (const auto [name, value] : call->request.headers.asKeyValueRange())
            request.setRawHeader(name, value);

        const QByteArray &method = call->request.method;
        if (method == "PUT" || method == "POST")
            request.setHeader(QNetworkRequest::ContentLengthHeader, call->request.body.size());
        QNetworkReply *reply = method == "GET"    ? manager.get(request)
                               : method == "HEAD" ? manager.head(request)
                                                  : manager.sendCustomRequest(request, method, call->request.body);
        m_running.insert(reply, {call, reply});
        QTimer::singleShot(longestExchange, reply, &QNetworkReply::abort);
        const auto limit = [call, reply](qint64 size) {
            call->isTooLarge |= size > largestReply && call->request.method != "HEAD";
            if (call->isTooLarge)
                reply->abort();
        };
        connect(reply, &QNetworkReply::downloadProgress, reply, limit);
        connect(reply, &QNetworkReply::metaDataChanged, reply,
                [reply, limit] { limit(reply->header(QNetworkRequest::ContentLengthHeader).toLongLong()); });
        connect(reply, &QNetworkReply::finished, this, [this, reply] { finish(reply); });
    }

    void finish(QNetworkReply *reply)
    {
        const std::shared_ptr<Call> call = m_running.take(reply).call;
        Reply result{.status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(),
                     .host = reply->url().host()};
        if (call->isTooLarge) {
            call->result.set_value(
                Error(Tr::tr("The reply from %1 is larger than %2 MB.").arg(result.host).arg(largestReply >> 20)));
        } else if (reply->error() != QNetworkReply::NoError && (result.status < 300 || result.status == 407)) {
            call->result.set_value(describeFailure(*reply)); // A body that breaks off still has the status 200.
        } else {
            for (const auto &[name, value] : reply->rawHeaderPairs())
                result.headers.insert(name.toLower(), value);
            result.body = reply->isOpen() ? reply->readAll() : QByteArray();
            call->result.set_value(result);
        }
        reply->deleteLater();
        startWaiting();
    }

    std::array<QNetworkAccessManager *, managerCount> m_managers{};
    QSslConfiguration m_tls;
    QQueue<std::shared_ptr<Call>> m_waiting;
    QHash<QNetworkReply *, Running> m_running;
};

} // namespace

QJsonObject Reply::json() const
{
    const QJsonDocument document = QJsonDocument::fromJson(body);
    if (document.isNull() && !body.trimmed().isEmpty())
        throw Error(Tr::tr("The answer from %1 is not JSON.").arg(host),
                    Tr::tr("A proxy or a sign-in page may be in the way."), Error::Kind::Network);
    return document.object();
}

Reply roundTrip(const Request &request, const std::stop_token &stop)
{
    if (request.url.scheme() != "https")
        throw Error(Tr::tr("Azure gave an address that is not HTTPS: “%1”.").arg(request.url.host()));
    Network &network = Network::instance();
    const auto call = std::make_shared<Call>(request, stop);
    std::future<Outcome> result = call->result.get_future();
    QMetaObject::invokeMethod(&network, [&network, call, tls = tlsConfiguration()] { network.enqueue(call, tls); });
    const std::stop_callback onStop(
        stop, [&network] { QMetaObject::invokeMethod(&network, [&network] { network.abortStopped(); }); });
    Outcome outcome = result.get();
    throwIfStopped(stop);
    if (const Error *error = std::get_if<Error>(&outcome))
        throw *error;
    return std::get<Reply>(std::move(outcome));
}

QString encodeQuery(const Query &query)
{
    QStringList pairs;
    for (const auto &[name, value] : query)
        pairs << name + '=' + QUrl::toPercentEncoding(value);
    return pairs.join('&');
}

QUrl urlOf(const QUrl &base, const QString &path, const Query &query)
{
    QStringList queries{encodeQuery(query), base.query(QUrl::FullyEncoded)};
    queries.removeAll(QString());
    QByteArray url = base.toEncoded(QUrl::RemoveQuery | QUrl::StripTrailingSlash);
    url.chop(url.endsWith('/'));
    url += QUrl::toPercentEncoding(path.isEmpty() || path.startsWith('/') ? path : '/' + path, "/:");
    return QUrl::fromEncoded(queries.isEmpty() ? url : url + '?' + queries.join('&').toUtf8());
}

} // namespace trainyard::azure
