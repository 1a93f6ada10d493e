#pragma once

#include "job_service.h"
#include "models/workspace/assets.h"
#include "models/workspace/compute.h"
#include "run_service.h"

namespace trainyard {

class ComputeService
{
public:
    virtual ~ComputeService() = default;

    virtual ComputeCatalogue catalogue(const std::stop_token &stop) = 0;
    virtual QList<ComputeNode> nodes(const QString &name, const std::stop_token &stop) = 0;
};

/// Each call returns when the long operation behind it has ended.
class ComputeManager
{
public:
    enum class Action { Start, Stop, Delete };

    virtual ~ComputeManager() = default;

    /// Never overwrites compute that exists.
    virtual void create(const NewCluster &cluster, const std::stop_token &stop) = 0;
    virtual void resize(const QString &name, const Scaling &scaling, const std::stop_token &stop) = 0;
    virtual void perform(const QString &name, Action action, const std::stop_token &stop) = 0;
};

class DataService
{
public:
    enum class Depth { OneLevel, AllFiles };
    using OnFiles = std::function<void(const QList<StoredFile> &)>;

    virtual ~DataService() = default;

    virtual QList<Datastore> datastores(const std::stop_token &stop) = 0;
    /// `folder` is empty or ends with a slash. Paths are from the datastore's root.
    virtual void list(const QString &datastore, const QString &folder, Depth depth, const OnFiles &onFiles,
                      const std::stop_token &stop) = 0;
    virtual StoredFile file(const QString &datastore, const QString &path, const std::stop_token &stop) = 0;
    /// Returns false if an existing file was kept.
    virtual bool upload(const QString &datastore, const QString &path, const QString &localFile, Existing existing,
                        Progress &progress, const std::stop_token &stop) = 0;
};

/// Data that the user points at on this disk.
class LocalDataManager
{
public:
    virtual ~LocalDataManager() = default;

    virtual void addDatastore(const QString &name, const QString &folder) = 0;
    /// Forgets the name, and leaves the files.
    virtual void removeDatastore(const QString &name) = 0;
    /// Has jobs that name `uri` read `path` instead.
    virtual void setStandIn(const QString &uri, const QString &path) = 0;
};

struct RegistryLogin
{
    QString host;
    QString user; ///< Empty to look the login up in an Azure Container Registry.
    QString password;
};

class AssetService
{
public:
    virtual ~AssetService() = default;

    virtual QList<Asset> list(AssetKind kind, const std::stop_token &stop) = 0;
    /// Newest first.
    virtual QList<AssetVersion> versions(const Asset &asset, const std::stop_token &stop) = 0;
    /// Adds the next version, and returns the number that it got.
    virtual QString add(const Asset &asset, const AssetVersion &content, Progress &progress,
                        const std::stop_token &stop) = 0;
    /// Lets the workspace pull private images from a registry.
    virtual void connectRegistry(const RegistryLogin &login, const std::stop_token &stop) = 0;
};

/// A place where jobs run. Its services block, may be called from any number of threads, and throw Error.
/// A service that a workspace does not have is null; that, and `can`, is all that pages ask about its kind.
class Workspace
{
public:
    enum class Ability { RunImages, DeleteRuns, Studio };
    struct Info
    {
        QString id;
        QString name;
        QString detail;
        QString icon;
        QString cacheFolder;
    };

    virtual ~Workspace() = default;

    virtual Info info() const = 0;
    virtual bool can(Ability ability) const = 0;

    virtual JobService &jobs() = 0;
    virtual RunService &runs() = 0;
    virtual ComputeService &compute() = 0;
    virtual DataService &data() = 0;
    virtual ComputeManager *computeManager() { return nullptr; }
    virtual LocalDataManager *localData() { return nullptr; }
    virtual AssetService *assets() { return nullptr; }
};

using WorkspacePtr = std::shared_ptr<Workspace>;

/// Uploads files and whole folders into `folder` of a datastore.
TransferCount uploadPaths(DataService &data, const QString &datastore, const QString &folder,
                          const QStringList &localPaths, Existing existing, Progress &progress,
                          const std::stop_token &stop);
/// The files at or below some paths of a datastore, each path under its own name.
QList<StoredFile> filesAt(DataService &data, const QString &datastore, const QStringList &paths,
                          const std::stop_token &stop);

} // namespace trainyard
