#include "azure_assets.h"

#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/job/reference.h"
#include "models/run/run.h"
#include "models/yaml/yaml.h"
#include "uploads.h"

#include <QDir>
#include <QRegularExpression>

namespace trainyard::azure {

Service AzureAssets::collectionOf(AssetKind kind, const std::stop_token &stop) const
{
    const Service owner =
        kind == AssetKind::CuratedEnvironment ? m_connection->curatedRegistry(stop) : m_connection->workspace;
    return owner.at(kind == AssetKind::Data ? "data" : "environments");
}

QList<Asset> AzureAssets::list(AssetKind kind, const std::stop_token &stop)
{
    QList<Asset> all;
    for (const QJsonObject &resource : collectionOf(kind, stop).list({"GET"}, stop)) {
        const QJsonValue times = resource["systemData"];
        if (resource["name"] != "CliV2AnonymousEnvironment")
            all.append({kind, resource["name"].toString(), resource["properties"]["latestVersion"].toString(),
                        resource["properties"]["description"].toString(),
                        timeFrom(times["lastModifiedAt"].isString() ? times["lastModifiedAt"] : times["createdAt"]),
                        resource["properties"]["dataType"].toString("uri_folder")});
    }
    return all;
}

QList<AssetVersion> AzureAssets::versions(const Asset &asset, const std::stop_token &stop)
{
    QList<AssetVersion> all;
    for (const QJsonObject &resource : collectionOf(asset.kind, stop).list({"GET", asset.name + "/versions"}, stop)) {
        const QJsonValue version = resource["properties"];
        all.append({resource["name"].toString(), version["description"].toString(),
                    timeFrom(resource["systemData"]["createdAt"]), version["dataType"].toString(),
                    version["dataUri"].toString(version["build"]["contextUri"].toString()), version["image"].toString(),
                    version["condaFile"].toString(), version["build"]["dockerfilePath"].toString()});
    }
    std::ranges::stable_sort(all, std::greater(),
                             [](const AssetVersion &each) { return std::pair(each.created, each.version.toInt()); });
    return all;
}

QJsonObject AzureAssets::describe(AssetKind kind, const AssetVersion &content, Progress &progress,
                                  const std::stop_token &stop) const
{
    const Reference reference = Reference::parse(content.uri);
    if (reference.kind == Reference::Kind::Invalid)
        throw Error(reference.problem);
    UploadedData place{content.uri, content.uri};
    if (reference.kind == Reference::Kind::Local) {
        const Snapshot snapshot = Snapshot::scan(absolutePath(reference.path, QDir::homePath()), stop);
        snapshot.throwIfSecrets();
        place = uploadData(*m_connection, snapshot, {}, progress, stop);
    }
    QJsonObject properties{{"description", content.description}};
    if (kind == AssetKind::Data && content.uri.isEmpty())
        throw Error(Tr::tr("A data asset needs a path."));
    if (kind == AssetKind::Data) {
        properties["dataType"] = content.dataType;
        properties["dataUri"] = place.uri;
    } else if (!content.uri.isEmpty()) {
        properties["build"] =
            QJsonObject{{"contextUri", place.url},
                        {"dockerfilePath", content.dockerfilePath.isEmpty() ? "Dockerfile" : content.dockerfilePath}};
    } else if (content.image.isEmpty()) {
        throw Error(Tr::tr("An environment needs an image or a build folder."));
    } else {
        properties["image"] = content.image;
        if (!parseYaml(content.condaText).isNull())
            properties["condaFile"] = content.condaText;
    }
    return properties;
}

QString AzureAssets::add(const Asset &asset, const AssetVersion &content, Progress &progress,
                         const std::stop_token &stop)
{
    // The specification allows no dots, but Microsoft's own environments have them.
    static const QRegularExpression validName("^[a-zA-Z0-9][a-zA-Z0-9_.-]{0,254}\\z");
    if (!asset.name.contains(validName) || (asset.kind == AssetKind::Data && asset.name.contains('.')))
        throw Error(Tr::tr("“%1” is not a valid name.").arg(asset.name), Tr::tr("Use letters, digits, - and _."));
    const QJsonObject properties = describe(asset.kind, content, progress, stop);
    const Service collection = collectionOf(asset.kind, stop);
    const QString next =
        collection.find(asset.name, stop).value_or(QJsonObject()).value("properties")["nextVersion"].toString("1");
    const QJsonObject created =
        collection.call({"PUT", asset.name + "/versions/" + next, withProperties(properties)}, stop);
    m_connection->forgetLookUps();
    return created["name"].toString();
}

RegistryLogin AzureAssets::lookUpLogin(const QString &host, const std::stop_token &stop) const
{
    const Service registries = m_connection->arm.at({}, "2023-07-01");
    const QString path =
        "subscriptions/" + m_connection->address.subscription + "/providers/Microsoft.ContainerRegistry/registries";
    for (const QJsonObject &registry : registries.list({"GET", path}, stop)) {
        if (registry["properties"]["loginServer"].toString().compare(host, Qt::CaseInsensitive) != 0)
            continue;
        const QJsonObject login = registries.call({"POST", registry["id"].toString() + "/listCredentials"}, stop);
        return {host, login["username"].toString(), login["passwords"][0]["value"].toString()};
    }
    throw Error(Tr::tr("This subscription has no container registry at %1.").arg(host),
                Tr::tr("Give a user and a password instead."), Error::Kind::NotFound);
}

void AzureAssets::connectRegistry(const RegistryLogin &given, const std::stop_token &stop)
{
    static const QRegularExpression validHost(R"(^[a-zA-Z0-9][a-zA-Z0-9.-]+(:\d+)?\z)");
    static const QRegularExpression punctuation("[.:]");
    if (!given.host.contains(validHost))
        throw Error(Tr::tr("“%1” is not a registry's address.").arg(given.host),
                    Tr::tr("For example: team.azurecr.io"));
    const RegistryLogin login = given.user.isEmpty() ? lookUpLogin(given.host, stop) : given;
    const QJsonObject connection{{"category", "ContainerRegistry"},
                                 {"target", login.host},
                                 {"authType", "UsernamePassword"},
                                 {"credentials", QJsonObject{{"username", login.user}, {"password", login.password}}}};
    // A connection's name has at most 33 characters.
    const QString name = QString(login.host).replace(punctuation, "-").left(24) + '-' + shortHash(login.host).left(8);
    m_connection->workspace.call({"PUT", "connections/" + name, withProperties(connection)}, stop);
}

} // namespace trainyard::azure
