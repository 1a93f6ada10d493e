#include "tracking.h"

#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"

#include <QJsonArray>
#include <QUuid>

#include <cmath>

namespace trainyard {
namespace {

// Every experiment name gets this id, since the client refuses to resume a run in an experiment other than its own.
const QString experimentId = "0";

// Protobuf's JSON spells 64-bit integers as strings.
qint64 integerOf(const QJsonValue &value)
{
    return value.isString() ? value.toString().toLongLong() : value.toInteger();
}

double numberOf(const QJsonValue &value)
{
    const std::optional<double> number = numberFrom(value);
    if (!number)
        throw Error(Tr::tr("A metric's value must be a number."));
    return *number;
}

QJsonValue jsonNumber(double value)
{
    return std::isfinite(value) ? QJsonValue(value) : QJsonValue(formatExact(value));
}

QJsonArray pairsOf(const QMap<QString, QString> &map)
{
    QJsonArray pairs;
    for (const auto [key, value] : map.asKeyValueRange())
        pairs << QJsonObject{{"key", key}, {"value", value}};
    return pairs;
}

void applyTags(Run &run, const QJsonArray &tags)
{
    for (const QJsonValue tag : tags) {
        if (tag["key"] == "mlflow.runName")
            run.displayName = tag["value"].toString();
        else
            run.tags.insert(tag["key"].toString(), tag["value"].toString());
    }
}

} // namespace

Tracking::Tracking(const RunFolder &root) : m_root(root), m_rootName(root.load().name), m_names{m_rootName} {}

RunFolder Tracking::folderOf(const QString &name)
{
    const std::scoped_lock lock(m_mutex);
    if (!m_names.contains(name))
        throw Error(Tr::tr("Run “%1” is not part of this job.").arg(name), {}, Error::Kind::NotFound);
    return m_root.sibling(name);
}

QJsonObject Tracking::answer(const QString &call, const QJsonObject &request)
{
    const std::scoped_lock lock(m_mutex);
    const QString name = request["run_id"].toString(request["run_uuid"].toString());
    if (call == "experiments/get" || call == "experiments/get-by-name")
        return {{"experiment", QJsonObject{{"experiment_id", experimentId},
                                           {"lifecycle_stage", "active"},
                                           {"name", request["experiment_name"].toString(m_root.load().experiment)}}}};
    if (call == "experiments/create")
        return {{"experiment_id", experimentId}};
    if (call == "runs/create")
        return createRun(request);
    if (call == "runs/get")
        return {{"run", describe(name)}};
    if (call == "metrics/get-history")
        return history(name, request);
    if (call == "runs/update") {
        updateRun(name, request);
        return {{"run_info", describe(name)["info"]}};
    }

    if (call == "runs/log-batch")
        log(name, request["metrics"].toArray(), request["params"].toArray(), request["tags"].toArray());
    else if (call == "runs/log-metric")
        log(name, {request}, {}, {});
    else if (call == "runs/log-parameter")
        log(name, {}, {request}, {});
    else if (call == "runs/set-tag")
        log(name, {}, {}, {request});
    else if (call == "runs/delete-tag")
        folderOf(name).update([&request](Run &run) { run.tags.remove(request["key"].toString()); });
    else if (call != "runs/log-inputs" && call != "runs/log-model" && call != "runs/outputs") // Lineage is not kept.
        throw Error(Tr::tr("This computer does not serve MLflow's %1.").arg(call), {}, Error::Kind::NotFound);
    return {};
}

QJsonObject Tracking::describe(const QString &name)
{
    Run run = folderOf(name).load();
    run.lastMetrics.insert(m_unsavedValues.value(name));
    run.tags.insert("mlflow.runName", run.title());
    QJsonArray metrics;
    for (const auto [key, value] : run.lastMetrics.asKeyValueRange())
        metrics << QJsonObject{{"key", key}, {"value", jsonNumber(numberOf(value))}};
    const QString status = !run.isFinished()                    ? "RUNNING"
                           : run.status == RunStatus::Completed ? "FINISHED"
                           : run.status == RunStatus::Failed    ? "FAILED"
                                                                : "KILLED";
    return {{"info", QJsonObject{{"run_id", name},
                                 {"run_uuid", name},
                                 {"experiment_id", experimentId},
                                 {"run_name", run.title()},
                                 {"status", status},
                                 {"start_time", run.created.toMSecsSinceEpoch()},
                                 {"artifact_uri", "mlflow-artifacts:/" + name},
                                 {"lifecycle_stage", "active"}}},
            {"data", QJsonObject{{"metrics", metrics}, {"params", pairsOf(run.params)}, {"tags", pairsOf(run.tags)}}}};
}

QJsonObject Tracking::createRun(const QJsonObject &request)
{
    const Run root = m_root.load();
    const QDateTime now = QDateTime::currentDateTimeUtc();
    Run run{.name = QUuid::createUuid().toString(QUuid::Id128),
            .displayName = request["run_name"].toString(),
            .experiment = root.experiment,
            .compute = root.compute,
            .createdBy = root.createdBy,
            .status = RunStatus::Running,
            .created = now,
            .started = now};
    applyTags(run, request["tags"].toArray());
    const QString parent = run.tags.value("mlflow.parentRunId");
    run.parent = m_names.contains(parent) ? parent : m_rootName;
    m_root.sibling(run.name).create(run);
    m_names << run.name;
    return {{"run", describe(run.name)}};
}

void Tracking::updateRun(const QString &name, const QJsonObject &request)
{
    static const QHash<QString, RunStatus> statuses{{"RUNNING", RunStatus::Running},
                                                    {"FINISHED", RunStatus::Completed},
                                                    {"FAILED", RunStatus::Failed},
                                                    {"KILLED", RunStatus::Canceled}};
    saveLastValues();
    folderOf(name).update([&](Run &run) {
        run.displayName = request["run_name"].toString(run.displayName);
        // The job's own run ends with its processes, whatever the client of one rank says.
        if (name == m_rootName)
            return;
        run.status = statuses.value(request["status"].toString(), run.status);
        run.ended = run.isFinished() ? QDateTime::currentDateTimeUtc() : QDateTime();
    });
}

void Tracking::log(const QString &name, const QJsonArray &metrics, const QJsonArray &params, const QJsonArray &tags)
{
    const RunFolder folder = folderOf(name);
    QHash<QString, std::vector<MetricPoint>> series;
    const qint64 now = QDateTime::currentMSecsSinceEpoch();
    for (const QJsonValue entry : metrics) {
        const QJsonObject metric = entry.toObject();
        const qint64 time = integerOf(metric[u"timestamp"]);
        series[metric[u"key"].toString()].push_back(
            {integerOf(metric[u"step"]), time > 0 ? time : now, numberOf(metric[u"value"])});
    }
    if (!params.isEmpty() || !tags.isEmpty()) {
        folder.update([&](Run &run) {
            for (const QJsonValue param : params) {
                const QString key = param["key"].toString();
                if (run.params.contains(key) && run.params[key] != param["value"].toString())
                    throw Error(Tr::tr("The param %1 was already logged as “%2”, and cannot change.")
                                    .arg(key, run.params[key]));
                run.params.insert(key, param["value"].toString());
            }
            applyTags(run, tags);
        });
    }
    for (const auto [key, points] : series.asKeyValueRange()) {
        folder.metrics().append(key, points);
        m_unsavedValues[name][key] = formatExact(points.back().value);
    }
    if (m_nextSave.hasExpired())
        saveLastValues();
}

QJsonObject Tracking::history(const QString &name, const QJsonObject &request)
{
    const QString key = request["metric_key"].toString();
    QJsonArray metrics;
    folderOf(name).metrics().read(key, 0, [&](std::span<const MetricPoint> points) {
        for (const MetricPoint &point : points)
            metrics << QJsonObject{
                {"key", key}, {"value", jsonNumber(point.value)}, {"timestamp", point.time}, {"step", point.step}};
    });
    return {{"metrics", metrics}};
}

void Tracking::saveLastValues()
{
    for (const auto [name, values] : m_unsavedValues.asKeyValueRange())
        folderOf(name).update([&latest = values](Run &run) { run.lastMetrics.insert(latest); });
    m_unsavedValues.clear();
    m_nextSave = QDeadlineTimer(std::chrono::seconds(2));
}

void Tracking::finish(RunStatus outcome)
{
    const std::scoped_lock lock(m_mutex);
    for (const QString &name : m_names.mid(1)) {
        if (!folderOf(name).exists()) {
            m_unsavedValues.remove(name); // The user has deleted it.
            continue;
        }
        folderOf(name).update([outcome](Run &run) {
            if (!run.isFinished()) {
                run.status = outcome;
                run.ended = QDateTime::currentDateTimeUtc();
            }
        });
    }
    saveLastValues();
}

} // namespace trainyard
