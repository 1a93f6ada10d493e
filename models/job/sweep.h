#pragma once

#include "finding.h"
#include "job.h"
#include "models/run/run.h"

namespace trainyard {

/// One entry of a sweep's search space.
struct Dimension
{
    static QStringList types();
    /// The keys of a type's numbers, in the order that Azure wants them.
    static QStringList parametersOf(const QString &type);
    static Dimension of(const Node &node);

    /// The values or the numbers, with commas between them.
    QString typedText() const;
    static Node fromTyped(const QString &type, const QString &text);

    QString name;
    QString type;
    std::vector<Node> values; ///< The choices, or else the parameters.
};

/// The sampled value of each dimension.
using Trial = QMap<QString, QString>;

QList<Dimension> dimensionsOf(const Job &sweep);
QString samplingAlgorithmOf(const Job &sweep);
/// The most trials that will run.
qint64 trialCount(const Job &sweep);
qint64 concurrentTrials(const Job &sweep);
/// The most hours that its trials can run, added up; nothing if no time limit bounds that.
std::optional<double> mostTrialHours(const Job &sweep);
Findings checkSweep(const Job &sweep);

/// Turns a value input into a dimension, and a command job into a sweep.
void sweepOver(Job &job, const QString &input);
/// The reverse, for one dimension. With the last one, the job is a command job again.
void fixDimension(Job &sweep, const QString &name, const QString &value);
/// The command job that one trial is.
Job trialJob(Job sweep, const Trial &trial);

/// Best first, by the last value of the objective; those without one at the end.
QList<Run> rankedTrials(const Job &sweep, QList<Run> trials);
/// Nothing unless it is a finite number.
std::optional<double> objectiveOf(const Job &sweep, const Run &trial);

/// For grid and random sampling.
QList<Trial> sampleTrials(const Job &sweep);
/// A trial's run carries its values in a tag, as on Azure.
Trial trialOf(const Run &run);
void tagWithTrial(Job &job, const Trial &trial);

} // namespace trainyard
