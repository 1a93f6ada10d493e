#include "azure_data.h"

#include "models/base/tr.h"

namespace trainyard::azure {

QList<Datastore> AzureData::datastores(const std::stop_token &stop)
{
    const QHash<QString, QString> kinds{{"AzureBlob", Tr::tr("Blob")},
                                        {"AzureFile", Tr::tr("File share")},
                                        {"AzureDataLakeGen1", Tr::tr("Data Lake Gen1")},
                                        {"AzureDataLakeGen2", Tr::tr("Data Lake Gen2")}};
    const QHash<QString, QString> ways{{"AccountKey", Tr::tr("key")}, {"Sas", Tr::tr("SAS")}};
    QList<Datastore> all;
    for (const QJsonObject &resource : m_connection->workspace.list({"GET", "datastores"}, stop)) {
        const QJsonValue store = resource["properties"];
        const QString type = store["datastoreType"].toString();
        const QString container =
            store["containerName"].toString(store["filesystem"].toString(store["fileShareName"].toString()));
        all.append({resource["name"].toString(), kinds.value(type, type),
                    store["accountName"].toString() + '/' + container,
                    ways.value(store["credentials"]["credentialsType"].toString(), Tr::tr("your identity")),
                    store["isDefault"].toBool()});
    }
    return all;
}

void AzureData::list(const QString &datastore, const QString &folder, Depth depth, const OnFiles &onFiles,
                     const std::stop_token &stop)
{
    m_connection->container(datastore).list(
        folder, depth == Depth::AllFiles,
        [&onFiles](const QList<StoredFile> &files) {
            onFiles(files);
            return true;
        },
        stop);
}

StoredFile AzureData::file(const QString &datastore, const QString &path, const std::stop_token &)
{
    return m_connection->container(datastore).file(path);
}

bool AzureData::upload(const QString &datastore, const QString &path, const QString &localFile, Existing existing,
                       Progress &progress, const std::stop_token &stop)
{
    return m_connection->container(datastore).upload(path, localFile, existing, progress, stop);
}

} // namespace trainyard::azure
