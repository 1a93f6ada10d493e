#include "job_wire.h"

#include "models/base/text.h"
#include "models/job/command.h"
#include "models/job/fields.h"
#include "models/job/pipeline.h"
#include "models/job/sweep.h"
#include "wire_values.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace trainyard::azure {
namespace {

using Type = Field::Type;
using Kind = Job::Kind;

const QStringList jobTypes{"Command", "Sweep", "Pipeline"};
const QStringList trialKeys{"codeId", "command", "environmentId", "distribution", "resources", "environmentVariables"};

void put(QJsonObject &object, const QStringList &keys, const QJsonValue &value)
{
    QJsonObject inner = object.value(keys.first()).toObject();
    if (keys.size() > 1)
        put(inner, keys.mid(1), value);
    object.insert(keys.first(), keys.size() > 1 ? inner : value);
}

// A step's keys are in snake case, but for its compute and for the properties of its services.
QString spelled(QString key, const Job &job)
{
    static const QRegularExpression capital("([A-Z])");
    static const QStringList unchanged{"computeId", "logDir", "sshPublicKeys"};
    return job.isStep && !unchanged.contains(key) ? key.replace(capital, "_\\1").toLower() : key;
}

// `pattern` with each `*` replaced by the next of `names`.
QStringList filled(QStringList pattern, QStringList names, const Job &job = {})
{
    for (QString &key : pattern)
        key = key == "*" ? names.takeFirst() : spelled(key, job);
    return pattern;
}

QJsonValue wireValue(const Node &node, const Field &field, const Job &job)
{
    if (field.type == Type::Any || node.text.startsWith("${{"))
        return jsonOf(node);
    if (field.type == Type::Integer || field.type == Type::Number)
        return node.text.toDouble();
    if (field.type == Type::Boolean)
        return node.text.toLower() == "true";
    if (const qint64 seconds = parseDuration(node.text).value_or(0); field.type == Type::Duration)
        return job.isStep && job.kind() == Kind::Sweep ? QJsonValue(seconds) : isoDuration(seconds);
    const Choice *choice = field.choice(node.text);
    return choice ? choice->wire : node.text;
}

Node yamlValue(const QJsonValue &value, const Field &field)
{
    if (field.type == Type::Duration && value.isString())
        return Node::scalar(QString::number(secondsIn(value.toString())));
    const auto choice = std::ranges::find(field.choices, value.toString().toLower(),
                                          [](const Choice &each) { return each.wire.toLower(); });
    return choice != field.choices.end() ? Node::scalar(choice->yaml) : nodeOf(value);
}

void readField(const QJsonValue &value, const Field &field, qsizetype depth, const QStringList &names, Job &job)
{
    if (depth < field.wire.keys.size()) {
        const QString key = field.wire.keys[depth];
        if (key != "*")
            readField(value[spelled(key, job)], field, depth + 1, names, job);
        for (const QString &name : key == "*" ? value.toObject().keys() : QStringList())
            readField(value[name], field, depth + 1, names + QStringList{name}, job);
    } else if (!value.isNull() && !value.isUndefined() && !(value.isObject() && value.toObject().isEmpty())) {
        job.root.ensure(KeyPath(filled(field.key.keys, names))).assign(yamlValue(value, field));
    }
}

// Spells out what the job file leaves implied.
Job explicitJob(Job job)
{
    job.setText("command", commandForAzure(job));
    for (const JobInput &input : job.inputs()) {
        if (!input.isSet())
            job.root.remove(input.key());
        else if (input.isData && !Binding::parse(input.path))
            job.setText(input.key() / "type", input.type);
        else
            job.root.ensure(input.key()).assign(Node::scalar(input.text()));
    }
    for (const QString &name : job.outputNames()) {
        const KeyPath key = KeyPath("outputs") / name;
        if (job.text(key / "type").isEmpty() && (job.root.at(key).isMap() || !job.isStep))
            job.setText(key / "type", "uri_folder");
    }
    if (const Distribution distribution = job.distribution(); distribution.kind == Distribution::Kind::TensorFlow)
        job.setText("distribution.parameter_server_count", QString::number(distribution.parameterServers));
    return job;
}

QJsonObject fieldsToWire(const Job &given)
{
    const Job job = explicitJob(given);
    QJsonObject wire;
    visitFields(job.root, [&](const KeyPath &path, const Node &node, const Field &field) {
        if (field.wire.keys.isEmpty() || node.isNull() || (!node.isScalar() && field.type != Type::Any))
            return;
        QStringList names;
        for (qsizetype i = 0; i < path.keys.size(); ++i) {
            if (field.key.keys[i] == "*")
                names << path.keys[i];
        }
        const bool isArgumentList = path == "resources.docker_args" && node.isList();
        put(wire, filled((isArgumentList ? "resources.dockerArgsList" : field.wire).keys, names, job),
            wireValue(node, field, job));
        if (field.key == "inputs.*")
            put(wire, path.keys + QStringList{spelled("jobInputType", job)}, "literal");
    });
    if (wire.contains("limits") && !(job.isStep && job.kind() == Kind::Sweep))
        put(wire, {"limits", spelled("jobLimitsType", job)}, job.kind() == Kind::Sweep ? "Sweep" : "Command");
    return wire;
}

// Positional: ["uniform", [0, 1]] and ["choice", [[2, 5]]].
QJsonArray dimensionToWire(const Dimension &dimension)
{
    QJsonArray values;
    for (const Node &value : dimension.values) {
        if (dimension.type != "choice")
            values << value.text.toDouble();
        else // Qt would write the number 1.0 as 1, which a script may take for a whole number.
            values << (value.text.endsWith(".0") ? value.text : jsonOf(value));
    }
    return {dimension.type, dimension.type == "choice" ? QJsonArray{QJsonValue(values)} : values};
}

Node dimensionFromWire(const QJsonValue &wire)
{
    const QStringList parameters = Dimension::parametersOf(wire[0].toString());
    QJsonObject described{{"type", wire[0]}};
    for (qsizetype i = 0; i < parameters.size(); ++i)
        described[parameters[i]] = wire[1][i];
    return nodeOf(described);
}

// What is bound to the pipeline goes as a literal, whatever its type.
void addBindings(const Job &step, QJsonObject &wire)
{
    for (const QString scope : {"inputs", "outputs"}) {
        for (const Node &entry : step.root.at(KeyPath() / scope).children) {
            const QString text = entry.text + entry.at("path").text;
            if (!Binding::parse(text))
                continue;
            QJsonObject bound{{scope == "inputs" ? "job_input_type" : "type", "literal"}, {"value", text}};
            if (const Choice *mode = fieldAt(KeyPath() / scope / entry.key / "mode")->choice(entry.at("mode").text))
                bound["mode"] = mode->wire;
            put(wire, {scope, entry.key}, bound);
        }
    }
}

qint64 miniBatchSize(const Job &step)
{
    const QString text = step.text("mini_batch_size").toLower();
    const bool hasUnit = text.endsWith('b');
    return text.chopped(hasUnit ? 2 : 0).toLongLong()
           << (hasUnit ? 10 * (1 + QString("kmg").indexOf(text[text.size() - 2])) : 0);
}

Job readJob(const QJsonObject &wire, Kind kind, bool isStep)
{
    Job job{.isStep = isStep};
    if (kind != Kind::Command)
        job.setText("type", fieldAt("type")->choices[int(kind)].yaml);
    for (const Field &field : jobFields()) {
        if (!field.wire.keys.isEmpty() && (field.kinds.isEmpty() || field.kinds.contains(kind)))
            readField(wire, field, 0, {}, job);
    }
    for (const QString scope : {"inputs", "outputs"}) {
        for (const QString &name : wire[scope].toObject().keys()) {
            if (const QJsonValue value = wire[scope][name]["value"]; !value.isUndefined())
                job.root.ensure(KeyPath() / scope / name).assign(nodeOf(value));
        }
    }
    if (const QJsonValue arguments = wire["resources"][spelled("dockerArgsList", job)]; !arguments.toArray().isEmpty())
        job.root.ensure("resources.docker_args").assign(nodeOf(arguments));
    // The service adds these to every job.
    for (const char *added : {"outputs.default", "services.Studio", "services.Tracking"})
        job.root.remove(added);
    for (const QString &name : job.root.at("services").keys()) {
        for (const char *twice : {"logDir", "sshPublicKeys"})
            job.root.remove(KeyPath("services") / name / "properties" / twice);
        job.root.remove(KeyPath("services") / name / "endpoint");
    }
    return job;
}

Job readStep(const QJsonObject &wire)
{
    Job step = readJob(wire, Job{nodeOf(QJsonObject{{"type", wire["type"]}})}.kind(), true);
    for (const char *key : {"search_space", "sampling_algorithm", "objective"}) {
        if (step.kind() == Kind::Sweep)
            step.root.ensure(key).assign(nodeOf(wire[key]));
    }
    if (const QString keys = step.text("partition_keys"); !keys.isEmpty())
        step.root.ensure("partition_keys").assign(nodeOf(QJsonDocument::fromJson(keys.toUtf8()).array()));
    step.root.remove("task"); // The component has it.
    step.setText(componentKeyOf(step), wire["componentId"].toString(wire["trial"]["componentId"].toString()));
    return step;
}

} // namespace

QJsonObject toWire(const Job &job)
{
    QJsonObject wire = fieldsToWire(job);
    wire["jobType"] = jobTypes.value(int(job.kind()));
    for (const QString &key : job.kind() == Kind::Sweep ? trialKeys : QStringList()) {
        if (wire.contains(key))
            put(wire, {"trial", key}, wire.take(key));
    }
    for (const Dimension &dimension : dimensionsOf(job))
        put(wire, {"searchSpace", dimension.name}, dimensionToWire(dimension));
    return wire;
}

QJsonObject stepToWire(const Job &step, const QString &name, const QString &componentId)
{
    QJsonObject wire = fieldsToWire(step);
    const QJsonValue code = wire.take("code_id");
    const QJsonValue environment = wire.take("environment_id");
    wire.remove("command");
    wire["name"] = name;
    wire["type"] = fieldAt("type")->choices[int(step.kind())].yaml;
    addBindings(step, wire);
    put(wire, step.kind() == Kind::Sweep ? QStringList{"trial", "componentId"} : QStringList{"componentId"},
        componentId);
    for (const char *key : {"search_space", "sampling_algorithm", "objective"}) {
        if (step.kind() == Kind::Sweep)
            wire[key] = jsonOf(step.root.at(key));
    }
    if (step.kind() != Kind::Parallel)
        return wire;
    if (wire.contains("task")) {
        put(wire, {"task", "code"}, code);
        put(wire, {"task", "environment"}, environment);
    }
    if (wire.contains("partition_keys"))
        wire["partition_keys"] = QString(QJsonDocument(wire["partition_keys"].toArray()).toJson(QJsonDocument::Compact))
                                     .replace("\",\"", "\", \"");
    if (wire.contains("mini_batch_size") || wire.contains("partition_keys"))
        wire["mini_batch_size"] = miniBatchSize(step);
    return wire;
}

Job fromWire(const QJsonObject &properties)
{
    QJsonObject flat = properties;
    for (const QString &key : properties["trial"].toObject().keys())
        flat[key] = properties["trial"][key];
    Job job = readJob(flat, Kind(jobTypes.indexOf(properties["jobType"].toString())), false);
    for (const QString &name : properties["searchSpace"].toObject().keys())
        job.root.ensure(KeyPath("search_space") / name).assign(dimensionFromWire(properties["searchSpace"][name]));
    for (const QString &name : properties["jobs"].toObject().keys())
        job.root.ensure(KeyPath("jobs") / name).assign(readStep(properties["jobs"][name].toObject()).root);
    return job;
}

} // namespace trainyard::azure
