#include "mlflow_server.h"

#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/tr.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QUuid>

#include <httplib.h>

namespace trainyard {
namespace {

using httplib::Request;
using httplib::Response;

void reply(Response &response, const QJsonObject &body, int status = 200)
{
    response.status = status;
    response.set_content(QJsonDocument(body).toJson(QJsonDocument::Compact).toStdString(), "application/json");
}

void refuse(Response &response, int status, const QString &code, const QString &message)
{
    reply(response, {{"error_code", code}, {"message", message}}, status);
}

void answerOrRefuse(Response &response, const std::function<void()> &answer)
{
    try {
        answer();
    } catch (const Error &error) {
        const bool isMissing = error.kind == Error::Kind::NotFound;
        refuse(response, isMissing ? 404 : 400, isMissing ? "RESOURCE_DOES_NOT_EXIST" : "INVALID_PARAMETER_VALUE",
               error.text());
    }
}

QJsonObject argumentsOf(const Request &request)
{
    QJsonParseError problem;
    QJsonObject arguments = QJsonDocument::fromJson(QByteArray::fromStdString(request.body), &problem).object();
    if (!request.body.empty() && problem.error != QJsonParseError::NoError)
        throw Error(Tr::tr("The request is not valid JSON: %1.").arg(problem.errorString()));
    for (const auto &[key, value] : request.params)
        arguments.insert(QString::fromStdString(key), QString::fromStdString(value));
    return arguments;
}

} // namespace

MlflowServer::MlflowServer(const RunFolder &folder)
    : m_tracking(folder)
    , m_token(QUuid::createUuid().toString(QUuid::Id128))
    , m_server(std::make_unique<httplib::Server>())
{
    // Each rank's client holds a connection open, and each connection holds a thread.
    const size_t threads = 8 + 2 * size_t(folder.order().job.distribution().processes());
    m_server->new_task_queue = [threads] { return new httplib::ThreadPool(threads); };
    m_server->set_tcp_nodelay(true);
    m_server->set_keep_alive_max_count(1'000'000);
    m_server->set_pre_routing_handler(
        [expected = ("Bearer " + m_token).toStdString()](const Request &request, Response &response) {
            if (request.get_header_value("Authorization") == expected)
                return httplib::Server::HandlerResponse::Unhandled;
            refuse(response, 401, "UNAUTHENTICATED", Tr::tr("Send MLFLOW_TRACKING_TOKEN as a bearer token."));
            return httplib::Server::HandlerResponse::Handled;
        });

    const auto track = [this](const Request &request, Response &response) {
        answerOrRefuse(response, [&] {
            reply(response, m_tracking.answer(QString::fromStdString(request.matches[1]), argumentsOf(request)));
        });
    };
    m_server->Get("/api/2.0/mlflow/(.+)", track).Post("/api/2.0/mlflow/(.+)", track);
    serveArtifacts();

    m_port = m_server->bind_to_any_port("127.0.0.1");
    if (m_port < 0)
        throw Error(Tr::tr("No loopback port was free for MLflow."));
    m_thread = std::jthread([this] { m_server->listen_after_bind(); });
}

MlflowServer::~MlflowServer()
{
    while (!m_server->is_running()) // Stopping has no effect before that.
        std::this_thread::yield();
    m_server->stop();
}

QString MlflowServer::artifactPath(const std::string &runAndPath)
{
    const QString text = QString::fromStdString(runAndPath);
    const QString root = m_tracking.folderOf(text.section('/', 0, 0)).artifactFolder();
    const QString path = text.section('/', 1);
    return path.isEmpty() ? root : pathInside(root, path);
}

void MlflowServer::serveArtifacts()
{
    const std::string artifacts = "/api/2.0/mlflow-artifacts/artifacts";
    m_server->Put(artifacts + "/(.+)",
                  [this](const Request &request, Response &response, const httplib::ContentReader &receive) {
                      answerOrRefuse(response, [&] {
                          writeFile(artifactPath(request.matches[1]), [&receive](QFileDevice &file) {
                              if (!receive([&file](const char *data, size_t size) {
                                      return file.write(data, qint64(size)) == qint64(size);
                                  }))
                                  throwFileError(file);
                          });
                          reply(response, {});
                      });
                  });
    m_server->Get(artifacts + "/(.+)", [this](const Request &request, Response &response) {
        answerOrRefuse(response, [&] {
            const auto file = std::make_shared<QFile>(artifactPath(request.matches[1]));
            openFile(*file, QIODevice::ReadOnly);
            response.set_chunked_content_provider("application/octet-stream", [file](size_t, httplib::DataSink &sink) {
                const QByteArray block = file->read(1 << 20);
                if (block.isEmpty())
                    sink.done();
                return block.isEmpty() || sink.write(block.constData(), block.size());
            });
        });
    });
    m_server->Get(artifacts, [this](const Request &request, Response &response) {
        answerOrRefuse(response, [&] {
            QJsonArray files;
            const QDir folder(artifactPath(request.get_param_value("path")));
            for (const QFileInfo &entry : folder.entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot))
                files << QJsonObject{
                    {"path", entry.fileName()}, {"is_dir", entry.isDir()}, {"file_size", entry.size()}};
            reply(response, {{"files", files}});
        });
    });
}

void MlflowServer::describeIn(QProcessEnvironment &environment) const
{
    environment.insert("MLFLOW_TRACKING_URI", "http://127.0.0.1:" + QString::number(m_port));
    environment.insert("MLFLOW_TRACKING_TOKEN", m_token);
    environment.insert("MLFLOW_RUN_ID", m_tracking.rootName());
    environment.insert("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true"); // The links would lead to no page.
    // These would take the place of the token, or name an experiment on another server.
    for (const char *name : {"MLFLOW_TRACKING_USERNAME", "MLFLOW_TRACKING_PASSWORD", "MLFLOW_EXPERIMENT_ID"})
        environment.remove(name);
    const QString direct = environment.value("no_proxy", environment.value("NO_PROXY"));
    for (const char *name : {"no_proxy", "NO_PROXY"})
        environment.insert(name, direct.isEmpty() ? "127.0.0.1" : direct == "*" ? direct : direct + ",127.0.0.1");
}

} // namespace trainyard
