#include "uploads.h"

#include "app/core/task.h"
#include "models/base/files.h"
#include "models/base/tr.h"

#include <QTemporaryDir>
#include <QUuid>

namespace trainyard::azure {
namespace {

QString folderPrefix(const Snapshot &snapshot)
{
    return snapshot.isSingleFile ? QString() : QFileInfo(snapshot.folder).fileName() + '/';
}

// The SDK takes a mark on the first file to mean that all are there.
void uploadAll(const Container &container, const QString &prefix, const Snapshot &snapshot, const QString &assetName,
               Progress &progress, const std::stop_token &stop)
{
    progress.bytesTotal += snapshot.totalSize();
    progress.setStage(Tr::tr("Uploading %1").arg(snapshot.summary()));
    parallelFor(snapshot.files.size(), 24, stop, [&](qsizetype i, const std::stop_token &token) {
        // The path holds the content's hash, or is new, so a file that is there already is this file.
        container.upload(prefix + snapshot.files[i].path, snapshot.absolute(snapshot.files[i]), Existing::Keep,
                         progress, token);
    });
    snapshot.throwIfChanged();
    const Headers mark{
        {"x-ms-meta-upload_status", "completed"}, {"x-ms-meta-name", assetName.toUtf8()}, {"x-ms-meta-version", "1"}};
    if (!snapshot.files.isEmpty())
        container.call({"PUT", prefix + snapshot.files.first().path, {{"comp", "metadata"}}, mark}, stop);
}

} // namespace

QString uploadCode(Connection &connection, const Snapshot &code, Progress &progress, const std::stop_token &stop)
{
    const QString hash = code.hash(stop);
    const QString name = QUuid::createUuid().toString(QUuid::WithoutBraces);
    const QString versions = "codes/" + name + "/versions";
    const QJsonObject same =
        connection.workspace.call({"GET", versions, {}, {{"hash", hash}, {"hashVersion", "202208"}}}, stop);
    if (const QJsonValue id = same["value"][0]["id"]; id.isString())
        return id.toString();

    const QJsonObject request{{"pendingUploadType", "TemporaryBlobReference"}};
    const QJsonValue target = connection.workspace.call({"POST", versions + "/1/startPendingUpload", request}, stop)
                                  .value("blobReferenceForConsumption");
    const QString prefix = folderPrefix(code);
    uploadAll(Container::behind(target["credential"]["sasUri"].toString()), prefix, code, name, progress, stop);

    const QString root = code.isSingleFile ? code.files.first().path : prefix.chopped(1);
    const QJsonObject version{{"codeUri", urlOf(target["blobUri"].toString(), root).toString(QUrl::FullyEncoded)},
                              {"isAnonymous", true},
                              {"properties", QJsonObject{{"hash_sha256", hash}, {"hash_version", "202208"}}}};
    return connection.workspace.call({"PUT", versions + "/1", withProperties(version)}, stop).value("id").toString();
}

UploadedData uploadData(Connection &connection, const Snapshot &data, QString datastore, Progress &progress,
                        const std::stop_token &stop)
{
    if (data.files.isEmpty())
        throw Error(Tr::tr("%1 has no files to upload.").arg(withTilde(data.folder)));
    if (datastore.isEmpty())
        datastore = connection.defaultDatastore(stop).value("name").toString();
    const Container container = connection.container(datastore);
    const QString hash = data.hash(stop);
    const QString prefix = "LocalUpload/" + hash + '/' + folderPrefix(data);
    const QString first = prefix + data.files.first().path;
    if (container.call({"HEAD", first}, stop, {404}).headers.value("x-ms-meta-upload_status") != "completed")
        uploadAll(container, prefix, data, hash, progress, stop);
    const QString path = data.isSingleFile ? first : prefix;
    return {"azureml://datastores/" + datastore + "/paths/" + path, container.plainUrl(path, stop)};
}

QString uploadDockerfile(Connection &connection, const QString &text, Progress &progress, const std::stop_token &stop)
{
    const QTemporaryDir scratch;
    writeFile(scratch.filePath("context/Dockerfile"), text.toUtf8());
    return uploadData(connection, Snapshot::scan(scratch.filePath("context")), {}, progress, stop).url;
}

} // namespace trainyard::azure
