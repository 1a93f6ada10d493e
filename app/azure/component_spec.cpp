#include "component_spec.h"

#include "job_wire.h"
#include "models/job/command.h"
#include "models/job/fields.h"
#include "models/job/job_file.h"
#include "models/job/pipeline.h"
#include "wire_values.h"

namespace trainyard::azure {
namespace {

QString typeOfValue(const Node &value)
{
    if (!value.bare || !survivesPython(value.text))
        return "string";
    return value.text == "True" || value.text == "False" ? "boolean" : value.text.contains('.') ? "number" : "integer";
}

// The type and mode of an input or output, following its binding.
Node portOf(const Job &pipeline, const Node &entry)
{
    Job port;
    const std::optional<Binding> binding = Binding::parse(entry.text + entry.at("path").text);
    if (binding && entry.at("type").isNull()) {
        const Job owner = binding->step.isEmpty() ? pipeline : effectiveStep(pipeline, binding->step);
        const Node &source = owner.root.at(KeyPath() / binding->scope / binding->name);
        // A nested pipeline's input may itself be bound, further up.
        const bool leadsFurther = !binding->step.isEmpty() || !Binding::parse(source.text);
        port.root = portOf(pipeline, leadsFurther ? source : Node());
        port.root.remove("default");
        if (!binding->step.isEmpty())
            port.root.remove("mode");
    } else if (entry.isScalar()) {
        port.setText("type", typeOfValue(entry));
        port.setText("default", entry.text);
    } else {
        port.setText("type", entry.at("type").isNull() ? "uri_folder" : entry.at("type").text);
    }
    if (!entry.at("mode").isNull())
        port.setText("mode", entry.at("mode").text);
    return port.root;
}

QString assetReference(const QString &id)
{
    return id.startsWith('/') ? "azureml:" + id : id;
}

} // namespace

Job componentFromStep(const Job &pipeline, Job step)
{
    step.setText("command", commandForAzure(step));
    for (const JobInput &input : step.inputs()) {
        if (!input.isSet())
            step.root.remove(input.key());
    }
    for (const KeyPath &scope : {KeyPath("inputs"), KeyPath("outputs")}) {
        for (const QString &name : step.root.at(scope).keys())
            step.root.ensure(scope / name).assign(portOf(pipeline, step.root.at(scope / name)));
    }
    // These belong to the step that runs it.
    for (const char *key : {"name", "compute", "environment_variables", "services", "limits", "identity",
                            "queue_settings", "tags", "properties", "display_name", "description"})
        step.root.remove(key);
    return step;
}

QJsonObject componentSpec(const Job &component)
{
    Job spec = component;
    spec.setText("type", fieldAt("type")->choices[int(component.kind())].yaml);
    spec.setText("name", "azureml_anonymous");
    spec.setText("version", "1");
    spec.setText("code", assetReference(component.text("code")));
    spec.setText("environment", assetReference(component.text("environment")));
    if (const Distribution distribution = spec.distribution(); distribution.kind == Distribution::Kind::TensorFlow)
        spec.setText("distribution.parameter_server_count", QString::number(distribution.parameterServers));
    visitFields(spec.root, [](const KeyPath &path, Node &node, const Field &field) {
        const bool isBound = path.startsWith("inputs") && (path.keys.last() == "min" || path.keys.last() == "max");
        node.bare = field.type == Field::Type::Any ? node.bare && !isBound : field.type >= Field::Type::Integer;
    });

    QJsonObject json = jsonOf(spec.root).toObject();
    if (component.kind() == Job::Kind::Parallel) {
        const QJsonObject asStep = stepToWire(spec, {}, {});
        json.remove("code");
        json.remove("environment");
        json["task"] = asStep["task"];
        json["partition_keys"] = asStep["partition_keys"];
        if (asStep.contains("mini_batch_size"))
            json["mini_batch_size"] = QString::number(asStep["mini_batch_size"].toInteger());
    }
    if (!json.contains("is_deterministic"))
        json["is_deterministic"] = true;
    return json;
}

} // namespace trainyard::azure
