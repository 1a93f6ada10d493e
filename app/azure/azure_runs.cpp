#include "azure_runs.h"

#include "app/core/task.h"
#include "log_feed.h"
#include "metric_feed.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/job/command.h"
#include "models/job/reference.h"
#include "run_wire.h"

namespace trainyard::azure {

// Params and metric values are extras: a run is listed without them rather than not at all.
static void unlessRefused(const std::function<void()> &fetch)
{
    try {
        fetch();
    } catch (const Error &error) {
        if (error.kind == Error::Kind::Stopped)
            throw;
    }
}

QJsonObject AzureRuns::experiments(const std::stop_token &stop)
{
    return m_experiments.get({}, stop, [&] {
        QJsonObject names;
        for (const QJsonObject &each :
             m_connection->history(stop).list({"POST", "experiments:query", QJsonObject{{"viewType", "All"}}}, stop))
            names.insert(each["experimentId"].toString(), each["name"]);
        return names;
    });
}

QString AzureRuns::experimentOf(const QJsonObject &run, const std::stop_token &stop)
{
    const QString id = run["experimentId"].toString();
    m_experiments.forgetIf([&id](const QJsonObject &names) { return !names.contains(id); });
    return experiments(stop).value(id).toString();
}

void AzureRuns::addParamsAndMetrics(Run &run, const std::stop_token &stop) const
{
    unlessRefused([&] {
        addMlflowData(
            run, m_connection->mlflow(stop).call({"GET", "runs/get", {}, {{"run_id", run.name}}}, stop).value("run"));
    });
}

QList<Run> AzureRuns::runsOf(const QString &experimentId, const QString &experiment, const QDateTime &since,
                             const std::stop_token &stop) const
{
    QJsonObject query{{"top", 500}, {"orderBy", "CreatedUtc desc"}};
    if (since.isValid())
        query["filter"] = "(CreatedUtc ge " + since.toUTC().toString(Qt::ISODate) + ')';
    QHash<QString, Run> runs;
    for (const QJsonObject &json :
         m_connection->history(stop).list({"POST", "experimentids/" + experimentId + "/runs:query", query}, stop)) {
        if (const Run run = runFromHistory(json, experiment); !run.name.isEmpty())
            runs.insert(run.name, run);
    }
    constexpr qsizetype fewRuns = 3;
    if (runs.size() <= fewRuns) {
        for (Run &run : runs)
            addParamsAndMetrics(run, stop);
        return runs.values();
    }
    unlessRefused([&] {
        // Azure has refused pages of 1,000 or more.
        const QJsonObject search{
            {"experiment_ids", QJsonArray{experimentId}}, {"max_results", 999}, {"run_view_type", "ALL"}};
        qsizetype missing = runs.size();
        m_connection->mlflow(stop).pages(
            {"POST", "runs/search", search},
            [&](const QJsonObject &page) {
                for (const QJsonValue found : page["runs"].toArray()) {
                    if (const auto run = runs.find(found["info"]["run_id"].toString()); run != runs.end()) {
                        addMlflowData(*run, found);
                        --missing;
                    }
                }
                return missing > 0;
            },
            stop);
    });
    return runs.values();
}

void AzureRuns::list(const QDateTime &since, const OnRuns &onRuns, const std::stop_token &stop)
{
    // Resource Manager's list of jobs has no times, no errors and no children; Run History lists by experiment only.
    m_experiments.clear();
    const QJsonObject names = experiments(stop);
    const QStringList ids = names.keys();
    std::mutex mutex;
    parallelFor(ids.size(), 6, stop, [&](qsizetype i, const std::stop_token &token) {
        QList<Run> runs = runsOf(ids[i], names[ids[i]].toString(), since, token);
        for (Run &run : runs) {
            if (!run.isFinished())
                addNodes(run, token);
        }
        const std::scoped_lock lock(mutex);
        onRuns(runs);
    });
}

// Run History does not always have the count, on which the cost depends.
void AzureRuns::addNodes(Run &run, const std::stop_token &stop)
{
    const auto jobNamed = [&](const QString &name) {
        return m_jobs.get(name, stop,
                          [&] { return m_connection->workspace.find("jobs/" + name, stop).value_or(QJsonObject()); });
    };
    if (run.nodes > 0 || run.compute.isEmpty())
        return;
    const QJsonValue trial = run.parent.isEmpty() ? QJsonValue() : jobNamed(run.parent).value("properties")["trial"];
    if (trial.isObject())
        run.nodes = trial["resources"]["instanceCount"].toInt(1);
    else if (run.parent.isEmpty() || jobNamed(run.name).contains("properties"))
        run.nodes = runFromJob(jobNamed(run.name)).nodes;
}

Run AzureRuns::get(const QString &name, const std::stop_token &stop)
{
    const auto json = m_connection->history(stop).find("runs/" + name, stop);
    if (!json) // Run History may not yet know a job that has just been created.
        return runFromJob(m_connection->workspace.get("jobs/" + name, stop));
    Run run = runFromHistory(*json, experimentOf(*json, stop));
    addNodes(run, stop);
    if (run.started.isValid())
        addParamsAndMetrics(run, stop);
    return run;
}

QList<Run> AzureRuns::children(const QString &name, const std::stop_token &stop)
{
    const QList<QJsonObject> found = m_connection->history(stop).list({"GET", "runs/" + name + "/children"}, stop);
    std::vector<Run> runs(found.size());
    parallelFor(found.size(), 6, stop, [&](qsizetype i, const std::stop_token &token) {
        const auto complete = [&] {
            Run run = runFromHistory(found[i], experimentOf(found[i], token));
            if (run.started.isValid())
                addParamsAndMetrics(run, token);
            return run;
        };
        runs[i] = runFromHistory(found[i], {}).isFinished()
                      ? m_finishedChildren.get(found[i]["runId"].toString(), token, complete)
                      : complete();
    });
    return {runs.begin(), runs.end()};
}

bool AzureRuns::isJobOfItsOwn(const QString &name, const std::stop_token &stop)
{
    return m_connection->workspace.find("jobs/" + name, stop)
        .value_or(QJsonObject())
        .value("properties")["jobType"]
        .isString();
}

QList<RunEndpoint> AzureRuns::endpoints(const QString &name, const std::stop_token &stop)
{
    const WorkspaceAddress &address = m_connection->address;
    const QJsonObject instances =
        m_connection->history(stop).get("runs/" + name + "/serviceinstances/0", stop).value("instances").toObject();
    QList<RunEndpoint> all;
    for (const QString &service : instances.keys()) {
        const QJsonValue instance = instances[service];
        const QString link = instance["endpoint"].toString().replace("<nodeIndex>", "0");
        // SSH goes through a WebSocket tunnel, which the Azure CLI opens.
        const QStringList ssh{"az ml job connect-ssh --name",
                              shellQuoted(name),
                              "--node-index 0 --private-key-file-path KEY -g",
                              shellQuoted(address.group),
                              "-w",
                              shellQuoted(address.name)};
        all.append({service, dotted({instance["status"].toString(), messageIn(instance["error"])}),
                    instance["type"] == "SSH" || instance["status"] != "Running" ? QString() : link,
                    instance["type"] == "SSH" ? ssh.join(' ') : link});
    }
    return all;
}

void AzureRuns::cancel(const QString &name, const std::stop_token &stop)
{
    try {
        m_connection->workspace.call({"POST", "jobs/" + name + "/cancel"}, stop);
    } catch (const Error &error) {
        if (error.kind == Error::Kind::NotFound || !get(name, stop).isFinished())
            throw;
    }
}

Run AzureRuns::edit(const QString &name, const RunEdit &edit, const std::stop_token &stop)
{
    // Sending a fetched job back to Resource Manager is often refused as changing its fixed fields.
    QJsonObject changes;
    if (edit.displayName)
        changes["displayName"] = *edit.displayName;
    if (edit.archived)
        changes["hidden"] = *edit.archived;
    if (!edit.setTags.isEmpty())
        changes["tags"] = jsonFrom(edit.setTags);
    const Service history = m_connection->history(stop);
    if (!changes.isEmpty())
        history.call({"PATCH", "runs/" + name, changes}, stop);
    if (!edit.removeTags.isEmpty())
        history.call(
            {"DELETE", "runs/" + name + "/tags", QJsonObject{{"tags", QJsonArray::fromStringList(edit.removeTags)}}},
            stop);
    return get(name, stop);
}

void AzureRuns::remove(const QString &)
{
    throw Error(Tr::tr("Runs on Azure are archived, not deleted."));
}

QString AzureRuns::studioLink(const QString &name, const std::stop_token &stop)
{
    const QString tenant = m_connection->details(stop).value("properties")["tenantId"].toString();
    return urlOf(m_connection->cloud.machineLearning, "runs/" + name,
                 {{"wsid", m_connection->address.resourceId()}, {"tid", tenant}})
        .toString(QUrl::FullyEncoded);
}

QJsonObject AzureRuns::outputsOf(const QString &name, const std::stop_token &stop) const
{
    QJsonObject outputs = m_connection->workspace.find("jobs/" + name, stop)
                              .value_or(QJsonObject())
                              .value("properties")["outputs"]
                              .toObject();
    const QJsonObject query{{"runId", name}, {"selectRunMetadata", true}};
    const QJsonObject written =
        m_connection->history(stop).call({"POST", "rundata", query}, stop).value("runMetadata")["outputs"].toObject();
    for (const QString &output : written.keys())
        outputs.insert(output, written[output]);
    outputs.remove("default");
    return outputs;
}

QStringList AzureRuns::outputNames(const QString &name, const std::stop_token &stop)
{
    return outputsOf(name, stop).keys();
}

QString AzureRuns::outputUri(const QString &name, const QString &output, const std::stop_token &stop) const
{
    const QJsonValue found = outputsOf(name, stop).value(output);
    if (found.isUndefined())
        throw Error(Tr::tr("The run has no output named %1.").arg(output), {}, Error::Kind::NotFound);
    QString uri = found["uri"].toString().replace("${{name}}", name);
    if (const QString id = found["assetId"].toString(); !id.isEmpty()) {
        const bool isModel = found["type"].toString().endsWith("model", Qt::CaseInsensitive);
        const Service service = m_connection->regional(isModel ? "modelregistry/v1.0" : "data/v1.0", stop);
        const QString path = QString(isModel ? "models" : "dataversion") + "/batchGetResolvedUris";
        uri = service.call({"POST", path, QJsonObject{{"values", QJsonArray{id}}}}, stop)
                  .value("values")[id][isModel ? "path" : "uri"]
                  .toString();
    }
    if (!uri.isEmpty())
        return uri;
    return QString("azureml://datastores/%1/paths/azureml/%2/%3/")
        .arg(m_connection->defaultDatastore(stop).value("name").toString(), name, output);
}

QList<StoredFile> AzureRuns::artifacts(const QString &name, const std::stop_token &stop) const
{
    // A reused step keeps its files in the container of the run that it reuses.
    const QString id = m_connection->history(stop).get("runs/" + name, stop).value("dataContainerId").toString();
    const Service service = m_connection->regional("artifact/v2.0", stop).at("artifacts");
    QList<StoredFile> found;
    for (const QJsonObject &item : service.list({"GET", "ExperimentRun/" + id + "/prefix/contentinfo"}, stop)) {
        const QString path = item["path"].toString();
        const Container blob(
            [service, id, path, link = item["contentUri"].toString()](bool fresh, const std::stop_token &token) {
                return Container::Access{
                    fresh ? service.call({"GET", "ExperimentRun/" + id + "/contentinfo", {}, {{"path", path}}}, token)
                                .value("contentUri")
                                .toString()
                          : link};
            });
        found.emplace_back(blob.file({})).path = path;
    }
    return found;
}

QList<StoredFile> AzureRuns::files(const QString &name, const QString &output, const std::stop_token &stop)
{
    if (output.isEmpty())
        return artifacts(name, stop);
    const Reference place = Reference::parse(outputUri(name, output, stop));
    if (place.kind != Reference::Kind::Datastore)
        throw Error(Tr::tr("The output %1 is not in a datastore.").arg(output));
    const Container container = m_connection->container(place.name);
    const QString folder = place.path.isEmpty() || place.path.endsWith('/') ? place.path : place.path + '/';
    QList<StoredFile> found;
    container.list(
        folder, true,
        [&](const QList<StoredFile> &page) {
            for (const StoredFile &file : page)
                found.emplace_back(file).path.remove(0, folder.size());
            return true;
        },
        stop);
    if (found.isEmpty() && folder != place.path && container.exists(place.path, stop))
        found.emplace_back(container.file(place.path)).path = place.path.section('/', -1);
    return found;
}

QString AzureRuns::spoolOf(const QString &name) const
{
    return m_connection->cacheFolder + "/runs/" + shortHash(name);
}

std::unique_ptr<LogFeed> AzureRuns::followLogs(const QString &name)
{
    return std::make_unique<AzureLogFeed>(m_connection, *this, name, spoolOf(name) + "/logs");
}

std::unique_ptr<MetricFeed> AzureRuns::followMetrics(const QString &name)
{
    return std::make_unique<AzureMetricFeed>(m_connection, name, spoolOf(name) + "/metrics");
}

} // namespace trainyard::azure
