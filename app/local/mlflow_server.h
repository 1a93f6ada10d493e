#pragma once

#include "tracking.h"

#include <QProcessEnvironment>

#include <thread>

namespace httplib {
class Server;
}

namespace trainyard {

/// Serves MLflow's REST API on loopback to whoever has this run's token.
class MlflowServer
{
    Q_DISABLE_COPY_MOVE(MlflowServer)

public:
    explicit MlflowServer(const RunFolder &folder);
    ~MlflowServer();

    /// Sets the variables that lead MLflow's client here.
    void describeIn(QProcessEnvironment &environment) const;
    void finish(RunStatus outcome) { m_tracking.finish(outcome); }

private:
    void serveArtifacts();
    QString artifactPath(const std::string &runAndPath);

    Tracking m_tracking;
    const QString m_token;
    const std::unique_ptr<httplib::Server> m_server;
    int m_port = 0;
    std::jthread m_thread;
};

} // namespace trainyard
