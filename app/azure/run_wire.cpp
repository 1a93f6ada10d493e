#include "run_wire.h"

#include "http/policy.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "wire_values.h"

#include <QJsonArray>

namespace trainyard::azure {

static QMap<QString, QString> userTags(const QJsonValue &tags)
{
    QMap<QString, QString> map = textMapFrom(tags);
    map.removeIf([](const auto &tag) { return tag.key().startsWith("_aml_system"); });
    return map;
}

Run runFromJob(const QJsonObject &resource)
{
    const QJsonValue job = resource["properties"];
    return {.name = resource["name"].toString(),
            .displayName = job["displayName"].toString(),
            .experiment = job["experimentName"].toString(),
            .compute = nameIn(job["computeId"]),
            .createdBy = resource["systemData"]["createdBy"].toString(),
            .status = runStatusFrom(job["status"].toString()),
            .created = timeFrom(resource["systemData"]["createdAt"]),
            .nodes = job["jobType"] == "Sweep" || job["jobType"] == "Pipeline"
                         ? 0
                         : job["resources"]["instanceCount"].toInt(1),
            .archived = job["isArchived"].toBool(),
            .tags = userTags(job["tags"])};
}

Run runFromHistory(const QJsonObject &json, const QString &experiment)
{
    Run run{.name = json["runId"].toString(),
            .displayName = json["displayName"].toString(),
            .experiment = experiment,
            .parent = json["parentRunId"].toString(),
            .compute = json["target"].toString(),
            .createdBy = json["createdBy"]["upn"].toString(json["createdBy"]["userName"].toString()),
            .status = runStatusFrom(json["status"].toString()),
            .created = timeFrom(json["createdUtc"]),
            .started = timeFrom(json["startTimeUtc"]),
            .ended = timeFrom(json["endTimeUtc"]),
            .nodes = json["compute"]["instanceCount"].toInt(json["computeRequest"]["nodeCount"].toInt()),
            .archived = json["hidden"].toBool(),
            .error = messageIn(json["error"]),
            .tags = userTags(json["tags"])};
    if (const QString waiting = json["queueingInfo"]["message"].toString();
        !waiting.isEmpty() && run.status < RunStatus::Running)
        run.notes << waiting;
    if (json["properties"]["azureml.isreused"] == "true")
        run.notes << Tr::tr("This step reuses the results of the run %1.")
                         .arg(json["properties"]["azureml.reusedrunid"].toString());
    for (const QJsonValue warning : json["warnings"].toArray())
        run.notes << warning["message"].toString();
    return run;
}

void addMlflowData(Run &run, const QJsonValue &mlflowRun)
{
    for (const QJsonValue param : mlflowRun["data"]["params"].toArray())
        run.params.insert(param["key"].toString(), param["value"].toString());
    for (const QJsonValue metric : mlflowRun["data"]["metrics"].toArray()) {
        if (const std::optional<double> value = numberFrom(metric["value"]))
            run.lastMetrics.insert(metric["key"].toString(), formatExact(*value));
    }
}

} // namespace trainyard::azure
