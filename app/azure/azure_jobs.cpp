#include "azure_jobs.h"

#include "app/core/submitting.h"
#include "app/core/task.h"
#include "job_wire.h"
#include "models/base/tr.h"
#include "models/yaml/yaml.h"
#include "run_wire.h"
#include "uploads.h"
#include "wire_values.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QRegularExpression>

namespace trainyard::azure {
namespace {

const QString anonymousEnvironment = "CliV2AnonymousEnvironment";

// For an image alone this is the SDK's version, so the two share the environment.
QString anonymousVersion(const QJsonObject &environment)
{
    const auto md5 = [](const QByteArray &bytes) {
        return QCryptographicHash::hash(bytes, QCryptographicHash::Md5).toHex();
    };
    const bool isImageAlone = environment.keys() == QStringList{"image"};
    return md5(md5(isImageAlone ? environment["image"].toString().toUtf8()
                                : QJsonDocument(environment).toJson(QJsonDocument::Compact)));
}

} // namespace

QString AzureJobs::assetCollectionOf(const JobInput &input)
{
    return input.type.endsWith("_model") ? "models" : "data";
}

QString AzureJobs::assetId(const QString &collection, const QString &text, const std::stop_token &stop) const
{
    const Reference reference = Reference::parse(text);
    if (reference.kind == Reference::Kind::Resource)
        return reference.path;
    // The service resolves a curated environment's label itself.
    if (reference.kind != Reference::Kind::Asset
        || (reference.name.startsWith("AzureML-") && reference.version.isEmpty()))
        return text;
    const QString versions = collection + '/' + reference.name + "/versions";
    QString version = reference.version;
    if (version.isEmpty())
        version =
            m_connection->workspace.call({"GET", versions, {}, {{"$orderBy", "createdtime desc"}, {"$top", "1"}}}, stop)
                .value("value")[0]["name"]
                .toString();
    if (version.isEmpty())
        throw Error(Tr::tr("%1 has no versions.").arg(reference.name), {}, Error::Kind::NotFound);
    return m_connection->address.resourceId() + '/' + versions + '/' + version;
}

QString AzureJobs::environmentId(const Job &job, const Snapshots &snapshots, Progress &progress,
                                 const std::stop_token &stop) const
{
    if (job.root.at("environment").isScalar())
        return assetId("environments", job.text("environment"), stop);

    QJsonObject environment;
    const auto put = [&environment](const QString &key, const QString &value) {
        if (!value.isEmpty())
            environment[key] = value;
    };
    put("image", job.text("environment.image"));
    put("condaFile", job.condaText());
    put("description", job.text("environment.description"));
    put("osType", job.text("environment.os_type").toLower() == "windows" ? "Windows" : "");
    if (job.root.at("environment.build").isMap()) {
        const QString typed = job.text("environment.build.dockerfile");
        const QString named = typed.isEmpty() ? job.text("environment.build.dockerfile_path") : QString();
        QString context = job.text("environment.build.path");
        if (!typed.isEmpty())
            context = uploadDockerfile(*m_connection, typed, progress, stop);
        else if (snapshots.contains("environment.build.path"))
            context = uploadData(*m_connection, snapshots["environment.build.path"], {}, progress, stop).url;
        environment["build"] =
            QJsonObject{{"contextUri", context}, {"dockerfilePath", named.isEmpty() ? "Dockerfile" : named}};
    }
    const QString path = "environments/" + anonymousEnvironment + "/versions/" + anonymousVersion(environment);
    environment["isAnonymous"] = true;
    return m_connection->workspace.call({"PUT", path, withProperties(environment)}, stop).value("id").toString();
}

Job AzureJobs::resolve(const Job &job, Progress &progress, const std::stop_token &stop) const
{
    // Everything that can be refused here is refused before anything is sent.
    if (const Findings faults = checkEnvironmentIsGiven(job); !faults.isEmpty())
        throw Error(faults.first().message + '.', faults.first().detail);
    job.condaText();
    Snapshots snapshots;
    for (const KeyPath &key : job.uploadKeys())
        snapshots.insert(key.toString(), Snapshot::scan(job.localPath(key), stop))->throwIfSecrets();

    using Resolver = std::function<QString(const std::stop_token &)>;
    QList<std::pair<KeyPath, Resolver>> references{
        {"environment", [&](const std::stop_token &token) { return environmentId(job, snapshots, progress, token); }},
        {"code", [&](const std::stop_token &token) {
             return snapshots.contains("code") ? uploadCode(*m_connection, snapshots.value("code"), progress, token)
                                               : assetId("codes", job.text("code"), token);
         }}};
    for (const JobInput &input : job.inputs()) {
        const KeyPath key = input.key() / "path";
        if (!input.isData || !input.isSet())
            continue;
        references.append(
            {key, [&, input, key](const std::stop_token &token) {
                 if (!snapshots.contains(key.toString()))
                     return assetId(assetCollectionOf(input), input.path, token);
                 const QString datastore = job.text(input.key() / "datastore").section(':', -1);
                 return uploadData(*m_connection, snapshots.value(key.toString()), datastore, progress, token).uri;
             }});
    }
    std::vector<QString> ids(references.size());
    parallelFor(references.size(), 6, stop,
                [&](qsizetype i, const std::stop_token &token) { ids[i] = references.at(i).second(token); });

    Job resolved = job;
    for (qsizetype i = 0; i < references.size(); ++i)
        resolved.setText(references[i].first, ids[i]);
    const Reference compute = Reference::parse(job.text("compute"));
    resolved.setText("compute", compute.kind == Reference::Kind::Resource ? compute.path
                                : job.computeName().isEmpty()
                                    ? QString()
                                    : m_connection->address.resourceId() + "/computes/" + job.computeName());
    return resolved;
}

Run AzureJobs::submit(const Submission &submission, Progress &progress, const std::stop_token &stop)
{
    const QString path = "jobs/" + submission.runName();
    if (const auto existing = m_connection->workspace.find(path, stop)) {
        requireSameSubmission(submission,
                              (*existing)["properties"]["properties"][submissionIdKey.keys.last()].toString());
        return runFromJob(*existing);
    }
    Service::Call put{"PUT", path, withProperties(toWire(resolve(submission.job, progress, stop)))};
    if (submission.job.text("identity.type").toLower() == "user_identity")
        put.headers["x-azureml-token"] =
            m_connection->bearerFor(m_connection->cloud.machineLearning).token(stop).toUtf8();
    throwIfStopped(stop);
    progress.setStage(Tr::tr("Creating the job"));
    // From here the job may exist, so the answer is awaited even if the user cancels.
    return runFromJob(m_connection->workspace.call(put, {}));
}

void AzureJobs::describeEnvironment(Job &job, const std::stop_token &stop) const
{
    const QString version = job.text("environment").section(':', -1);
    if (!job.text("environment").startsWith("azureml:" + anonymousEnvironment + ':'))
        return;
    const QJsonValue environment =
        m_connection->workspace.get("environments/" + anonymousEnvironment + "/versions/" + version, stop)
            .value("properties");
    job.root.ensure("environment").assign({});
    job.setText("environment.image", environment["build"].isObject() ? QString() : environment["image"].toString());
    job.setText("environment.build.path", environment["build"]["contextUri"].toString());
    job.setText("environment.build.dockerfile_path", environment["build"]["dockerfilePath"].toString());
    if (const QString conda = environment["condaFile"].toString(); !conda.isEmpty())
        job.root.ensure("environment.conda_file").assign(parseYaml(conda));
}

Job AzureJobs::definition(const QString &runName, const std::stop_token &stop)
{
    const QJsonObject properties = m_connection->workspace.get("jobs/" + runName, stop).value("properties").toObject();
    if (properties["jobType"] != "Command" || !properties["command"].isString())
        throw Error(Tr::tr("%1 is not a command job.").arg(runName), {}, Error::Kind::NotFound);
    Job job = fromWire(properties);

    const QRegularExpression ownAsset('^' + QRegularExpression::escape(m_connection->address.resourceId())
                                          + "/\\w+/([^/]+)(?:/versions/([^/]+))?$",
                                      QRegularExpression::CaseInsensitiveOption);
    QList<KeyPath> keys{"code", "environment", "compute"};
    for (const JobInput &input : job.inputs())
        keys << input.key() / "path";
    for (const KeyPath &key : std::as_const(keys)) {
        if (const auto match = ownAsset.match(job.text(key)); match.hasMatch())
            job.setText(key, "azureml:" + match.capturedTexts().mid(1).join(':'));
    }
    describeEnvironment(job, stop);
    return job;
}

} // namespace trainyard::azure
