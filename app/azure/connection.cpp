#include "connection.h"

#include "auth/credential.h"
#include "models/base/tr.h"

namespace trainyard::azure {

Service resourceManager(const std::shared_ptr<Credential> &credential, const WorkspaceAddress &address)
{
    const QString root = Cloud::named(credential->account().cloud).resourceManager;
    return {root, {credential, root, address.tenant, address.subscription}, "2025-12-01"};
}

Connection::Connection(std::shared_ptr<Credential> credential, WorkspaceAddress workspaceAddress, QString cache)
    : cloud(Cloud::named(credential->account().cloud))
    , address(std::move(workspaceAddress))
    , cacheFolder(std::move(cache))
    , arm(resourceManager(credential, address))
    , workspace(arm.at(address.resourceId()))
    , m_credential(std::move(credential))
{
}

Bearer Connection::bearerFor(const QString &resource) const
{
    return {m_credential, resource, address.tenant, address.subscription};
}

QJsonObject Connection::details(const std::stop_token &stop)
{
    return m_constants.get("details", stop, [&] { return workspace.get({}, stop); });
}

Service Connection::regional(const QString &service, const std::stop_token &stop)
{
    const QJsonObject hosts = m_constants.get("discovery", stop, [&] {
        return Service(details(stop).value("properties")["discoveryUrl"].toString(), {}).get({}, stop);
    });
    return Service(hosts["api"].toString(), bearerFor(cloud.resourceManager)).at(service + address.resourceId());
}

Service Connection::mlflow(const std::stop_token &stop)
{
    QUrl tracking(details(stop).value("properties")["mlFlowTrackingUri"].toString());
    tracking.setScheme("https");
    return Service(tracking, bearerFor(cloud.resourceManager)).at("api/2.0/mlflow");
}

QString Connection::sourceOf(const QString &runName, const std::stop_token &stop)
{
    const auto run =
        m_lookUps.get("history " + runName, stop, [&] { return history(stop).find("runs/" + runName, stop); });
    return run.value_or(QJsonObject()).value("properties")["azureml.reusedrunid"].toString(runName);
}

std::optional<QJsonObject> Connection::lookUp(const QString &path, const std::stop_token &stop)
{
    details(stop); // So that a wrong workspace is not taken for a missing resource.
    return m_lookUps.get(path, stop, [&] { return workspace.find(path, stop); });
}

QJsonObject Connection::defaultDatastore(const std::stop_token &stop)
{
    return m_constants.get("datastore", stop, [&] {
        const QList<QJsonObject> found = workspace.list({"GET", "datastores", {}, {{"isDefault", "true"}}}, stop);
        if (found.isEmpty())
            throw Error(Tr::tr("The workspace has no default datastore."));
        return found.first();
    });
}

Container Connection::container(const QString &datastore)
{
    return Container([self = shared_from_this(), datastore](bool fresh, const std::stop_token &stop) {
        if (fresh)
            self->m_accesses.clear();
        return self->m_accesses.get(datastore, stop, [&] { return self->accessTo(datastore, stop); });
    });
}

bool Connection::hasPath(const QString &datastore, const QString &path, const std::stop_token &stop)
{
    const auto ask = [&] {
        return container(datastore).exists(path, stop) ? std::optional(QJsonObject()) : std::nullopt;
    };
    return m_lookUps.get(datastore + ':' + path, stop, ask).has_value();
}

Service Connection::curatedRegistry(const std::stop_token &stop)
{
    if (cloud.registryDiscovery.isEmpty())
        throw Error(Tr::tr("Curated environments can be listed in the public cloud only."));
    const Bearer bearer = bearerFor(cloud.resourceManager);
    const QJsonObject registry = m_constants.get("registry", stop, [&] {
        return Service(cloud.registryDiscovery, bearer)
            .get("registrymanagement/v1.0/registries/azureml/discovery", stop);
    });
    // The version that the SDK uses at this address.
    return Service(registry["primaryRegionResourceProviderUri"].toString(), bearer, "2021-10-01-dataplanepreview")
        .at(QString("mferp/managementfrontend/subscriptions/%1/resourceGroups/%2/providers/"
                    "Microsoft.MachineLearningServices/registries/azureml")
                .arg(registry["subscriptionId"].toString(), registry["resourceGroup"].toString()));
}

QStringList Connection::curatedEnvironmentNames(const std::stop_token &stop)
{
    return m_constants
        .get("curated", stop,
             [&] {
                 QJsonObject names;
                 for (const QJsonObject &environment : curatedRegistry(stop).list({"GET", "environments"}, stop))
                     names.insert(environment["name"].toString(), true);
                 return names;
             })
        .keys();
}

Container::Access Connection::accessTo(const QString &datastore, const std::stop_token &stop)
{
    const auto found = lookUp("datastores/" + datastore, stop);
    if (!found)
        throw Error(Tr::tr("This workspace has no datastore named %1.").arg(datastore), {}, Error::Kind::NotFound);
    const QJsonValue store = found->value("properties");
    static const QHash<QString, QString> containerKeys{
        {"AzureBlob", "containerName"}, {"AzureDataLakeGen2", "filesystem"}, {"AzureFile", "fileShareName"}};
    const QString type = store["datastoreType"].toString();
    if (!containerKeys.contains(type))
        throw Error(Tr::tr("%1 datastores cannot be read from here.").arg(type));

    const bool isShare = type == "AzureFile";
    Container::Access access{.kind = isShare ? Container::Kind::Share : Container::Kind::Blobs,
                             .account = store["accountName"].toString()};
    const QString host =
        access.account + (isShare ? ".file." : ".blob.") + store["endpoint"].toString(cloud.storageSuffix);
    access.url = urlOf("https://" + host, store[containerKeys[type]].toString());

    QJsonObject secret;
    try {
        if (const QJsonValue kind = store["credentials"]["credentialsType"]; kind == "AccountKey" || kind == "Sas")
            secret = workspace.call(
                {"POST", "datastores/" + datastore + "/listSecrets", QJsonObject{{"expirableSecret", !isShare}}}, stop);
    } catch (const Error &error) {
        // A reader may not list secrets, but may well have a role on the storage account.
        if (error.kind != Error::Kind::Denied && error.kind != Error::Kind::Other)
            throw;
    }
    const QString sas = secret["sasToken"].toString();
    access.key = secret["key"].toString().toLatin1();
    if (!sas.isEmpty())
        access.url.setQuery(sas.mid(sas.startsWith('?')));
    else if (access.key.isEmpty() && !host.endsWith('.' + cloud.storageSuffix))
        throw Error(Tr::tr("The datastore %1 points at %2, which is not Azure Storage.").arg(datastore, host));
    else if (access.key.isEmpty())
        access.bearer = bearerFor("https://storage.azure.com");
    return access;
}

} // namespace trainyard::azure
