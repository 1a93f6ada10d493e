#pragma once

#include "finding.h"
#include "job.h"

namespace trainyard {

/// `${{parent.inputs.x}}`, `${{parent.outputs.x}}` or `${{parent.jobs.step.outputs.x}}`.
struct Binding
{
    static std::optional<Binding> parse(const QString &text);
    static QString toOutputOf(const QString &step, const QString &output);

    QString step; ///< Empty for the pipeline's own input or output.
    QString scope;
    QString name;
};

QStringList stepNames(const Job &pipeline);
Job stepOf(const Job &pipeline, const QString &name);
/// "component", or "trial" for a sweep.
KeyPath componentKeyOf(const Job &step);
/// False for a pipeline, and for a step whose component says what runs.
bool hasOwnCode(const Job &job);
/// The component that a step runs, if that is inline or in a file, with its paths moved to the step's folder.
std::optional<Job> componentOf(const Job &step);
/// A step as it will run, in one piece: its component with its own settings, and the pipeline's compute, on top.
Job effectiveStep(const Job &pipeline, const QString &name);

struct StepGraph
{
    static StepGraph of(const Job &pipeline);

    QStringList steps;
    QList<QList<qsizetype>> needs; ///< By step: the steps whose outputs it reads.
    QList<int> depths;             ///< By step: the longest chain before it; -1 in or behind a cycle.
};

/// True also of a component that contains itself.
bool nestsTooDeep(const Job &pipeline, int levelsLeft = 10);
/// Names, cycles and bindings. Reads the components' files.
Findings checkPipeline(const Job &pipeline);

/// Turns a job into a pipeline with that job as its one step.
void makePipeline(Job &job);
/// Returns the new step's name.
QString addStep(Job &pipeline, Job::Kind kind);
/// An input, a step and so on, with the placeholders and bindings that name it.
void renameKey(Job &job, const KeyPath &key, const QString &name);
/// Also removes what `orderSteps` added for it.
void removeStep(Job &pipeline, const QString &name);
/// Only data orders steps on Azure, so `later` reads an empty output of `earlier`.
void orderSteps(Job &pipeline, const QString &earlier, const QString &later);

} // namespace trainyard
