#include "pipeline.h"

#include "checks.h"
#include "command.h"
#include "job_file.h"
#include "models/base/error.h"
#include "models/base/text.h"
#include "models/base/tr.h"

#include <QRegularExpression>

namespace trainyard {
namespace {

using Severity = Finding::Severity;

void overlay(Node &base, const Node &top)
{
    for (const Node &child : top.children) {
        Node &target = base.ensure(KeyPath() / child.key);
        if (target.isMap() && child.isMap())
            overlay(target, child);
        else if (!child.isNull())
            target = child;
    }
}

void renameBindings(Node &node, const QString &from, const QString &to)
{
    node.text = withPlaceholderRenamed(node.text, from, to);
    for (Node &child : node.children)
        renameBindings(child, from, to);
}

// Nothing if the step runs a registered component, whose outputs only the workspace knows.
std::optional<QStringList> outputsOf(const Job &pipeline, const QString &name)
{
    const Job step = effectiveStep(pipeline, name);
    return step.root.at(componentKeyOf(step)).isNull() ? std::optional(step.outputNames() << "artifacts" << "default")
                                                       : std::nullopt;
}

std::optional<Finding> checkBinding(const Job &pipeline, const KeyPath &field, const QString &text)
{
    const std::optional<Binding> binding = Binding::parse(text);
    if (!binding)
        return Finding{
            Severity::Error, field, Tr::tr("%1 is not a binding").arg(text),
            Tr::tr("Write ${{parent.inputs.NAME}}, ${{parent.outputs.NAME}} or ${{parent.jobs.STEP.outputs.NAME}}.")};
    const bool lacksStep = !binding->step.isEmpty() && !stepNames(pipeline).contains(binding->step);
    const QString wanted = lacksStep ? binding->step : binding->name;
    const std::optional<QStringList> known = lacksStep ? stepNames(pipeline)
                                             : binding->step.isEmpty()
                                                 ? pipeline.root.at(KeyPath() / binding->scope).keys()
                                                 : outputsOf(pipeline, binding->step);
    if (!known || known->contains(wanted))
        return std::nullopt;
    Finding finding{Severity::Error, field, Tr::tr("%1 leads nowhere").arg(text),
                    Tr::tr("There is no “%1”.").arg(wanted)};
    if (const QString guess = nearestWord(wanted, *known); !guess.isEmpty()) {
        const QString place = lacksStep ? ".jobs." : '.' + binding->scope + '.';
        finding.fixes.append({Tr::tr("Use %1").arg(guess), QString(text).replace(place + wanted, place + guess)});
    }
    return finding;
}

void checkBindings(const Job &pipeline, const Node &node, const KeyPath &path, Findings &findings)
{
    if (const auto finding = node.text.contains("${{parent.") && node.text.startsWith("${{")
                                     && node.text.count("${{") == 1 && node.text.endsWith("}}")
                                 ? checkBinding(pipeline, path, node.text)
                                 : std::nullopt)
        findings << *finding;
    for (const Node &child : node.children) {
        if (child.key != "component" || !path.keys.isEmpty())
            checkBindings(pipeline, child, path / child.key, findings);
    }
}

Findings checkInterface(const Job &step)
{
    const std::optional<Job> component = componentOf(step);
    if (!component)
        return {};
    Findings findings;
    for (const KeyPath &scope : {KeyPath("inputs"), KeyPath("outputs")}) {
        const QStringList declared = component->root.at(scope).keys();
        for (const QString &name : step.root.at(scope).keys()) {
            if (declared.contains(name))
                continue;
            findings.append(
                {Severity::Error, scope / name, Tr::tr("Its component has no %1").arg((scope / name).toString())});
            if (const QString guess = nearestWord(name, declared); !guess.isEmpty())
                findings.last().fixes.append({Tr::tr("Use %1").arg(guess), guess, Fix::Kind::RenameKey});
        }
    }
    return findings;
}

} // namespace

std::optional<Binding> Binding::parse(const QString &text)
{
    static const QRegularExpression binding(
        R"(^\$\{\{\s*parent\.(?:jobs\.(\w+)\.(?=outputs))?(inputs|outputs)\.([\w.]+)\s*\}\}$)");
    const QRegularExpressionMatch match = binding.match(text);
    return match.hasMatch() ? std::optional(Binding{match.captured(1), match.captured(2), match.captured(3)})
                            : std::nullopt;
}

QString Binding::toOutputOf(const QString &step, const QString &output)
{
    return placeholderFor("parent.jobs." + step + ".outputs." + output);
}

QStringList stepNames(const Job &pipeline)
{
    return pipeline.root.at("jobs").keys();
}

Job stepOf(const Job &pipeline, const QString &name)
{
    return {pipeline.root.at(KeyPath("jobs") / name), pipeline.folder, true};
}

KeyPath componentKeyOf(const Job &step)
{
    return step.kind() == Job::Kind::Sweep ? "trial" : "component";
}

bool hasOwnCode(const Job &job)
{
    return job.kind() != Job::Kind::Pipeline && job.root.at(componentKeyOf(job)).isNull();
}

std::optional<Job> componentOf(const Job &step)
{
    const KeyPath key = componentKeyOf(step);
    if (step.root.at(key).isMap())
        return Job{step.root.at(key), step.folder, true};
    const QString path = step.localPath(key);
    if (path.isEmpty())
        return std::nullopt;
    Job component = movedTo(loadJob(path), step.folder);
    component.isStep = true;
    return component;
}

Job effectiveStep(const Job &pipeline, const QString &name)
{
    Job step = stepOf(pipeline, name);
    if (std::optional<Job> component = componentOf(step)) {
        step.root.remove(componentKeyOf(step));
        for (const char *own : {"name", "version", "$schema"})
            component->root.remove(own);
        // A sweep's trial takes the sampled values as inputs.
        for (const QString &dimension : step.root.at("search_space").keys())
            component->setText(KeyPath("inputs") / dimension, placeholderFor("search_space." + dimension));
        overlay(component->root, step.root);
        step = *component;
    }
    const KeyPath computeKey = step.kind() == Job::Kind::Pipeline ? "settings.default_compute" : "compute";
    if (step.text(computeKey).isEmpty())
        step.setText(computeKey, pipeline.text("settings.default_compute"));
    if (const auto binding = Binding::parse(step.text(computeKey))) {
        const QString value = pipeline.text(KeyPath("inputs") / binding->name);
        step.setText(computeKey, Binding::parse(value) ? QString() : value);
    }
    return step;
}

StepGraph StepGraph::of(const Job &pipeline)
{
    StepGraph graph{stepNames(pipeline)};
    for (const QString &name : std::as_const(graph.steps)) {
        QList<qsizetype> &needed = graph.needs.emplace_back();
        for (const JobInput &input : stepOf(pipeline, name).inputs()) {
            const qsizetype source = graph.steps.indexOf(Binding::parse(input.text()).value_or(Binding()).step);
            if (source >= 0 && !needed.contains(source))
                needed << source;
        }
    }
    graph.depths.fill(-1, graph.steps.size());
    for (int depth = 0; depth < graph.steps.size(); ++depth) {
        const auto isPlaced = [placed = graph.depths](qsizetype step) { return placed[step] >= 0; };
        for (qsizetype step = 0; step < graph.steps.size(); ++step) {
            if (!isPlaced(step) && std::ranges::all_of(graph.needs.at(step), isPlaced))
                graph.depths[step] = depth;
        }
    }
    return graph;
}

bool nestsTooDeep(const Job &pipeline, int levelsLeft)
{
    return std::ranges::any_of(stepNames(pipeline), [&](const QString &name) {
        try {
            return levelsLeft == 0 || nestsTooDeep(effectiveStep(pipeline, name), levelsLeft - 1);
        } catch (const Error &) {
            return false; // `checkPipeline` reports a component that cannot be read.
        }
    });
}

Findings checkPipeline(const Job &pipeline)
{
    static const QRegularExpression validName("^[a-z_][a-z0-9_]*\\z");
    const StepGraph graph = StepGraph::of(pipeline);
    Findings findings;
    if (graph.steps.isEmpty())
        findings.append({Severity::Error, "jobs", Tr::tr("The pipeline has no steps")});
    if (nestsTooDeep(pipeline))
        findings.append({Severity::Error, "jobs", Tr::tr("The pipeline contains itself, or nests more than 10 deep")});
    for (qsizetype i = 0; i < graph.steps.size(); ++i) {
        const Job step = stepOf(pipeline, graph.steps[i]);
        Findings own;
        if (!graph.steps[i].contains(validName))
            own.append({Severity::Error, {}, Tr::tr("A step's name is lower-case letters, digits and _")});
        if (graph.depths[i] < 0)
            own.append({Severity::Error, "inputs", Tr::tr("It can never start, since it waits on a cycle of steps")});
        try {
            own += checkInterface(step);
            checkBindings(pipeline, step.root, {}, own);
        } catch (const Error &error) {
            own.append({Severity::Error, componentKeyOf(step), Tr::tr("A component cannot be read"), error.text()});
        }
        findings += inStep(graph.steps[i], own);
    }
    return findings;
}

void makePipeline(Job &job)
{
    const QStringList ownKeys{"name", "display_name", "experiment_name", "description",
                              "tags", "properties",   "identity",        "parent_job_name"};
    Node whole;
    whole.ensure("type").assign(Node::scalar("pipeline"));
    Node step;
    for (const Node &child : job.root.children) {
        if (child.key == "compute")
            whole.ensure("settings.default_compute").assign(child);
        else if (child.key != "$schema")
            (ownKeys.contains(child.key) ? whole : step).ensure(KeyPath() / child.key) = child;
    }
    step.ensure("type").assign(Node::scalar(job.kind() == Job::Kind::Sweep ? "sweep" : "command"));
    whole.ensure("jobs.train").assign(step);
    job.root.assign(whole);
}

QString addStep(Job &pipeline, Job::Kind kind)
{
    const Job previous = stepOf(pipeline, stepNames(pipeline).value(stepNames(pipeline).size() - 1));
    const KeyPath key = pipeline.unusedKey("jobs", "step");
    pipeline.setText(key / "type", kind == Job::Kind::Parallel ? "parallel" : "command");
    for (const char *shared : {"code", "environment"}) {
        if (!previous.root.at(shared).isNull())
            pipeline.root.ensure(key / shared).assign(previous.root.at(shared));
    }
    if (kind == Job::Kind::Parallel) {
        pipeline.setText(key / "task" / "type", "run_function");
        pipeline.setText(key / "input_data", placeholderFor("inputs.data"));
        pipeline.setText(key / "inputs" / "data" / "type", "uri_folder");
    }
    return key.keys.last();
}

void renameKey(Job &job, const KeyPath &key, const QString &name)
{
    const QString scope = job.kind() == Job::Kind::Pipeline ? "parent." : "";
    job.root.ensure(key).key = name;
    renameBindings(job.root, scope + key.toString(), scope + (key.parent() / name).toString());
}

static const QString orderingPrefix = "after_";

void removeStep(Job &pipeline, const QString &name)
{
    pipeline.root.remove(KeyPath("jobs") / name);
    for (const QString &other : stepNames(pipeline)) {
        for (const JobInput &input : stepOf(pipeline, other).inputs()) {
            if (input.name.startsWith(orderingPrefix) && Binding::parse(input.text()).value_or(Binding()).step == name)
                pipeline.root.remove(KeyPath("jobs") / other / "inputs" / input.name);
        }
    }
}

void orderSteps(Job &pipeline, const QString &earlier, const QString &later)
{
    const QString output = stepOf(pipeline, earlier).outputNames().value(0, "done");
    pipeline.root.ensure(KeyPath("jobs") / earlier / "outputs" / output);
    pipeline.setText(KeyPath("jobs") / later / "inputs" / (orderingPrefix + earlier),
                     Binding::toOutputOf(earlier, output));
}

} // namespace trainyard
