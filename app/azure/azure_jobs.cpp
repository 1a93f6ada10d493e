#include "azure_jobs.h"

#include "app/core/submitting.h"
#include "app/core/task.h"
#include "component_spec.h"
#include "job_wire.h"
#include "models/base/tr.h"
#include "models/job/pipeline.h"
#include "models/yaml/yaml.h"
#include "run_wire.h"
#include "uploads.h"
#include "wire_values.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QUuid>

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

// The id of something in this workspace becomes azureml:name or azureml:name:version.
void shortenIds(Node &node, const QString &workspaceId)
{
    static const QRegularExpression asset("^/\\w+/([^/]+)(?:/versions/([^/]+))?$");
    if (const auto match = asset.match(node.text.mid(workspaceId.size()));
        match.hasMatch() && node.text.startsWith(workspaceId, Qt::CaseInsensitive))
        node.text = "azureml:" + match.capturedTexts().mid(1).join(':');
    for (Node &child : node.children)
        shortenIds(child, workspaceId);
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
    const auto takeFirst = [&version](const QJsonObject &page) {
        version = page["value"][0]["name"].toString();
        return version.isEmpty();
    };
    if (version.isEmpty())
        m_connection->workspace.pages({"GET", versions, {}, {{"$orderBy", "createdtime desc"}, {"$top", "1"}}},
                                      takeFirst, stop);
    if (version.isEmpty())
        throw Error(Tr::tr("%1 has no versions.").arg(reference.name), {}, Error::Kind::NotFound);
    return m_connection->address.resourceId() + '/' + versions + '/' + version;
}

QString AzureJobs::environmentId(const Job &job, const Snapshots &snapshots, Progress &progress,
                                 const std::stop_token &stop) const
{
    if (!job.root.at("environment").isMap())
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

// Everything that can be refused here is refused before anything is sent.
void AzureJobs::preflight(const Job &job, const std::stop_token &stop, int depth)
{
    if (depth > 10)
        throw Error(Tr::tr("A pipeline's component leads back to itself."));
    throwIfBlocked(checkEnvironmentIsGiven(job));
    job.condaText();
    // The job's own folders are looked at as it is resolved, which comes first.
    for (const KeyPath &key : job.isStep ? job.uploadKeys() : QList<KeyPath>())
        Snapshot::scan(job.localPath(key), stop).throwIfSecrets();
    for (const QString &name : stepNames(job))
        preflight(effectiveStep(job, name), stop, depth + 1);
}

Job AzureJobs::resolve(const Job &job, Progress &progress, const std::stop_token &stop) const
{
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
    const auto idOf = [this](const QString &collection, const QString &text) {
        const Reference reference = Reference::parse(text);
        if (reference.kind == Reference::Kind::Resource || reference.kind == Reference::Kind::Binding || text.isEmpty())
            return reference.path.isEmpty() ? text : reference.path;
        const QString name = text.section(':', -1);
        return name == "serverless" ? name : m_connection->address.resourceId() + '/' + collection + '/' + name;
    };
    const QString compute = idOf("computes", job.text("compute"));
    resolved.setText("compute", compute == "serverless" && !job.isStep ? QString() : compute);
    resolved.setText("settings.default_compute", idOf("computes", job.text("settings.default_compute")));
    resolved.setText("settings.default_datastore", idOf("datastores", job.text("settings.default_datastore")));
    return resolved;
}

QString AzureJobs::componentId(const Job &pipeline, const Job &resolvedStep, Progress &progress,
                               const std::stop_token &stop) const
{
    const std::optional<Job> own = componentOf(resolvedStep);
    if (const QString registered = resolvedStep.text(componentKeyOf(resolvedStep)); !own && !registered.isEmpty())
        return assetId("components", registered, stop);
    const Job component = own ? resolve(*own, progress, stop) : componentFromStep(pipeline, resolvedStep);
    QJsonObject spec = componentSpec(component);
    if (component.kind() == Job::Kind::Pipeline)
        spec["jobs"] = stepsToWire(component, progress, stop);
    // The same content gets the same version, which is what lets Azure reuse a step's results.
    const QString version =
        QUuid::createUuidV5({}, QJsonDocument(spec).toJson(QJsonDocument::Compact)).toString(QUuid::WithoutBraces);
    const QJsonObject body = withProperties({{"isAnonymous", true}, {"componentSpec", spec}});
    return m_connection->workspace.call({"PUT", "components/azureml_anonymous/versions/" + version, body}, stop)
        .value("id")
        .toString();
}

QJsonObject AzureJobs::stepsToWire(const Job &pipeline, Progress &progress, const std::stop_token &stop) const
{
    const QStringList names = stepNames(pipeline);
    QJsonObject steps;
    std::mutex mutex;
    parallelFor(names.size(), 4, stop, [&](qsizetype i, const std::stop_token &token) {
        Job step = resolve(stepOf(pipeline, names[i]), progress, token);
        if (const std::optional<Job> component = step.text("type").isEmpty() ? componentOf(step) : std::nullopt)
            step.setText("type", component->text("type"));
        const QJsonObject wire = stepToWire(step, names[i], componentId(pipeline, step, progress, token));
        const std::scoped_lock lock(mutex);
        steps[names[i]] = wire;
    });
    return steps;
}

Run AzureJobs::submit(const Submission &submission, Progress &progress, const std::stop_token &stop)
{
    const QString path = "jobs/" + submission.runName();
    if (const auto existing = m_connection->workspace.find(path, stop)) {
        requireSameSubmission(submission,
                              (*existing)["properties"]["properties"][submissionIdKey.keys.last()].toString());
        return runFromJob(*existing);
    }
    const Job &job = submission.job;
    preflight(job, stop);
    QJsonObject properties = toWire(resolve(job, progress, stop));
    if (job.kind() == Job::Kind::Pipeline)
        properties["jobs"] = stepsToWire(job, progress, stop);
    Service::Call put{"PUT", path, withProperties(properties)};
    if (job.kind() == Job::Kind::Pipeline || job.text("identity.type").toLower() == "user_identity")
        put.headers["x-azureml-token"] =
            m_connection->bearerFor(m_connection->cloud.machineLearning).token(stop).toUtf8();
    throwIfStopped(stop);
    progress.setStage(Tr::tr("Creating the job"));
    // Only previews of the API have child jobs.
    const Service service =
        m_connection->workspace.at({}, properties.contains("parentJobName") ? "2026-05-15-preview" : "");
    // From here the job may exist, so the answer is awaited even if the user cancels.
    return runFromJob(service.call(put, {}));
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
    if (!QStringList{"Command", "Sweep", "Pipeline"}.contains(properties["jobType"].toString()))
        throw Error(Tr::tr("%1 is not a job that can be written here.").arg(runName), {}, Error::Kind::NotFound);
    Job job = fromWire(properties);
    shortenIds(job.root, m_connection->address.resourceId());
    describeEnvironment(job, stop);
    return job;
}

} // namespace trainyard::azure
