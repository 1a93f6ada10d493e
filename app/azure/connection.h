#pragma once

#include "auth/cloud.h"
#include "http/memo.h"
#include "http/service.h"
#include "models/workspace/account.h"
#include "storage/container.h"

namespace trainyard::azure {

/// Resource Manager's root, for one tenant.
Service resourceManager(const std::shared_ptr<Credential> &credential, const WorkspaceAddress &address);

/// The services behind one workspace, shared by everything that speaks to it.
class Connection : public std::enable_shared_from_this<Connection>
{
public:
    Connection(std::shared_ptr<Credential> credential, WorkspaceAddress workspaceAddress, QString cache);

    Bearer bearerFor(const QString &resource) const;
    /// The workspace resource itself.
    QJsonObject details(const std::stop_token &stop);
    /// A regional service at the workspace's path, such as "history/v1.0".
    Service regional(const QString &service, const std::stop_token &stop);
    Service history(const std::stop_token &stop) { return regional("history/v1.0", stop); }
    Service mlflow(const std::stop_token &stop);
    /// The run that holds a run's logs and metrics: itself, unless it is a step that reuses an earlier one.
    QString sourceOf(const QString &runName, const std::stop_token &stop);
    /// Like `Service::find`, but remembered briefly, so that checks can run at every keystroke.
    std::optional<QJsonObject> lookUp(const QString &path, const std::stop_token &stop);
    void forgetLookUps() { m_lookUps.clear(); }

    QJsonObject defaultDatastore(const std::stop_token &stop);
    Container container(const QString &datastore);
    bool hasPath(const QString &datastore, const QString &path, const std::stop_token &stop);

    /// Microsoft's own registry, which holds the curated environments.
    Service curatedRegistry(const std::stop_token &stop);
    QStringList curatedEnvironmentNames(const std::stop_token &stop);

    const Cloud &cloud;
    const WorkspaceAddress address;
    const QString cacheFolder;
    const Service arm;       ///< At Resource Manager's root.
    const Service workspace; ///< At the workspace.

private:
    Container::Access accessTo(const QString &datastore, const std::stop_token &stop);

    const std::shared_ptr<Credential> m_credential;
    Memo<QJsonObject> m_constants{std::chrono::hours(12)};
    Memo<std::optional<QJsonObject>> m_lookUps{std::chrono::seconds(20)};
    Memo<Container::Access> m_accesses{std::chrono::minutes(45)};
};

using ConnectionPtr = std::shared_ptr<Connection>;

} // namespace trainyard::azure
