#include "job_wire.h"

#include "models/base/text.h"
#include "models/job/command.h"
#include "models/job/fields.h"
#include "wire_values.h"

#include <QJsonArray>

namespace trainyard::azure {
namespace {

using Type = Field::Type;

void put(QJsonObject &object, const QStringList &keys, const QJsonValue &value)
{
    QJsonObject inner = object.value(keys.first()).toObject();
    if (keys.size() > 1)
        put(inner, keys.mid(1), value);
    object.insert(keys.first(), keys.size() > 1 ? inner : value);
}

// `pattern` with each `*` replaced by the next of `names`.
QStringList filled(QStringList pattern, QStringList names)
{
    for (QString &key : pattern)
        key = key == "*" ? names.takeFirst() : key;
    return pattern;
}

QJsonValue wireValue(const Node &node, const Field &field)
{
    if (field.type == Type::Any)
        return jsonOf(node);
    if (field.type == Type::Integer)
        return node.text.toInt();
    if (field.type == Type::Duration)
        return isoDuration(parseDuration(node.text).value_or(0));
    const Choice *choice = field.choice(node.text);
    return choice ? choice->wire : node.text;
}

Node yamlValue(const QJsonValue &value, const Field &field)
{
    if (field.type == Type::Duration)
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
            readField(value[key], field, depth + 1, names, job);
        for (const QString &name : key == "*" ? value.toObject().keys() : QStringList())
            readField(value[name], field, depth + 1, names + QStringList{name}, job);
    } else if (!value.isNull() && !value.isUndefined() && value != QJsonObject()) {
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
        else if (input.isData)
            job.setText(input.key() / "type", input.type);
        else
            job.root.ensure(input.key()).assign(Node::scalar(*input.value));
    }
    for (const QString &name : job.outputNames()) {
        if (const KeyPath type = KeyPath("outputs") / name / "type"; job.text(type).isEmpty())
            job.setText(type, "uri_folder");
    }
    if (const Distribution distribution = job.distribution(); distribution.kind == Distribution::Kind::TensorFlow)
        job.setText("distribution.parameter_server_count", QString::number(distribution.parameterServers));
    return job;
}

} // namespace

QJsonObject toWire(const Job &job)
{
    const Job complete = explicitJob(job);
    QJsonObject wire{{"jobType", "Command"}};
    visitFields(complete.root, [&wire](const KeyPath &path, const Node &node, const Field &field) {
        if (field.wire.keys.isEmpty() || node.isNull() || (!node.isScalar() && field.type != Type::Any))
            return;
        QStringList names;
        for (qsizetype i = 0; i < path.keys.size(); ++i) {
            if (field.key.keys[i] == "*")
                names << path.keys[i];
        }
        const bool isArgumentList = path == "resources.docker_args" && node.isList();
        put(wire, filled((isArgumentList ? "resources.dockerArgsList" : field.wire).keys, names),
            wireValue(node, field));
        if (field.key == "inputs.*")
            put(wire, path.keys + QStringList{"jobInputType"}, "literal");
    });
    if (wire.contains("limits"))
        put(wire, {"limits", "jobLimitsType"}, "Command");
    return wire;
}

Job fromWire(const QJsonObject &properties)
{
    Job job;
    for (const Field &field : jobFields()) {
        if (!field.wire.keys.isEmpty())
            readField(properties, field, 0, {}, job);
    }
    const QJsonObject inputs = properties["inputs"].toObject();
    for (const QString &name : inputs.keys()) {
        if (inputs[name]["jobInputType"] == "literal")
            job.root.ensure(KeyPath("inputs") / name).assign(nodeOf(inputs[name]["value"]));
    }
    if (const QJsonValue arguments = properties["resources"]["dockerArgsList"]; !arguments.toArray().isEmpty())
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

} // namespace trainyard::azure
