#include "sweep.h"

#include "command.h"
#include "job_file.h"
#include "models/base/text.h"
#include "models/base/tr.h"

#include <QJsonDocument>
#include <QLocale>
#include <QRandomGenerator>

#include <cmath>
#include <random>

namespace trainyard {
namespace {

const QString trialTag = "hyperparameters";

void rename(Job &job, const KeyPath &from, const KeyPath &to)
{
    job.setText("command", withPlaceholderRenamed(job.text("command"), from.toString(), to.toString()));
    job.root.remove(from);
}

void moveValue(Job &job, const KeyPath &from, const KeyPath &to)
{
    job.setText(to, job.text(from));
    job.root.remove(from);
}

QString sample(const Dimension &dimension, QRandomGenerator &random)
{
    if (dimension.type == "choice")
        return dimension.values[random.bounded(int(dimension.values.size()))].text;
    const auto number = [&dimension](size_t i) { return dimension.values[i].text.toDouble(); };
    if (dimension.type == "randint")
        return QString::number(qint64(random.bounded(number(0))));
    double value = dimension.type.endsWith("normal") ? number(0) + number(1) * std::normal_distribution()(random)
                                                     : std::lerp(number(0), number(1), random.generateDouble());
    if (dimension.type.contains("log"))
        value = std::exp(value);
    if (!dimension.type.startsWith('q'))
        return formatExact(value);
    return QString::number(std::round(value / number(2)) * number(2), 'g', 15);
}

std::optional<QString> problemWith(const Dimension &dimension, const QString &algorithm)
{
    const auto isNumber = [](const Node &node) { return std::isfinite(parseExact(node.text).value_or(qQNaN())); };
    if (!Dimension::types().contains(dimension.type))
        return Tr::tr("Its type must be one of %1.").arg(Dimension::types().join(", "));
    if (dimension.type == "choice")
        return dimension.values.empty() ? std::optional(Tr::tr("It needs at least one value.")) : std::nullopt;
    if (!std::ranges::all_of(dimension.values, isNumber))
        return Tr::tr("It needs a number for each of %1.").arg(Dimension::parametersOf(dimension.type).join(", "));
    if (dimension.type.endsWith("uniform")
        && dimension.values[0].text.toDouble() >= dimension.values[1].text.toDouble())
        return Tr::tr("Its min_value must be below its max_value.");
    if (!dimension.type.endsWith("uniform") || dimension.type.startsWith('q')) {
        if (dimension.values.back().text.toDouble() <= 0)
            return Tr::tr("Its %1 must be above 0.").arg(Dimension::parametersOf(dimension.type).last());
    }
    if (algorithm == "grid" || (algorithm == "bayesian" && dimension.type != "uniform" && dimension.type != "quniform"))
        return Tr::tr("%1 sampling cannot use %2.").arg(algorithm == "grid" ? "Grid" : "Bayesian", dimension.type);
    return std::nullopt;
}

} // namespace

QStringList Dimension::types()
{
    return {"choice",  "uniform",  "loguniform",  "normal",  "lognormal",
            "randint", "quniform", "qloguniform", "qnormal", "qlognormal"};
}

QStringList Dimension::parametersOf(const QString &type)
{
    if (type == "choice" || type == "randint")
        return {type == "choice" ? "values" : "upper"};
    const QStringList parameters =
        type.endsWith("normal") ? QStringList{"mu", "sigma"} : QStringList{"min_value", "max_value"};
    return type.startsWith('q') ? parameters + QStringList{"q"} : parameters;
}

Dimension Dimension::of(const Node &node)
{
    Dimension dimension{node.key, node.at("type").text.toLower(), node.at("values").children};
    for (const QString &parameter : dimension.type == "choice" ? QStringList() : parametersOf(dimension.type))
        dimension.values.push_back(node.at(KeyPath() / parameter));
    return dimension;
}

QString Dimension::typedText() const
{
    QStringList texts;
    std::ranges::transform(values, std::back_inserter(texts), &Node::text);
    texts.removeAll(QString());
    return texts.join(", ");
}

Node Dimension::fromTyped(const QString &type, const QString &text)
{
    Node values{.kind = Node::Kind::List};
    for (const QString &part : text.split(',')) {
        Node value = Node::scalar(part.trimmed());
        // `az ml` would read 1e-4 as text.
        if (const auto number = parseExact(value.text); number && type != "choice")
            value.text = QString::number(*number, 'f', QLocale::FloatingPointShortest);
        value.bare = type != "choice" || survivesPython(value.text);
        if (!value.text.isEmpty())
            values.children.push_back(value);
    }
    Node node;
    node.ensure("type").assign(Node::scalar(type));
    const QStringList parameters = parametersOf(type);
    for (qsizetype i = 0; i < parameters.size() && i < qsizetype(values.children.size()); ++i)
        node.ensure(KeyPath() / parameters[i]).assign(type == "choice" ? values : values.children[i]);
    return node;
}

QList<Dimension> dimensionsOf(const Job &sweep)
{
    QList<Dimension> dimensions;
    std::ranges::transform(sweep.root.at("search_space").children, std::back_inserter(dimensions), &Dimension::of);
    return dimensions;
}

QString samplingAlgorithmOf(const Job &sweep)
{
    return (sweep.text("sampling_algorithm") + sweep.text("sampling_algorithm.type")).toLower();
}

qint64 trialCount(const Job &sweep)
{
    constexpr int azuresMost = 1000;
    const qint64 most = sweep.integer("limits.max_total_trials", azuresMost);
    qint64 combinations = 1;
    for (const Dimension &dimension : dimensionsOf(sweep))
        combinations = std::min(most, combinations * qint64(dimension.values.size()));
    return samplingAlgorithmOf(sweep) == "grid" ? combinations : most;
}

qint64 concurrentTrials(const Job &sweep)
{
    return std::min<qint64>(trialCount(sweep), sweep.integer("limits.max_concurrent_trials", INT_MAX));
}

std::optional<double> mostTrialHours(const Job &sweep)
{
    const qint64 trials = trialCount(sweep);
    const qint64 atOnce = concurrentTrials(sweep);
    const auto bound = [](std::optional<qint64> seconds, qint64 times) {
        return seconds ? double(*seconds * times) / 3600 : qInf();
    };
    const double hours =
        std::min(bound(sweep.timeLimitSeconds(), trials), bound(parseDuration(sweep.text("limits.timeout")), atOnce));
    return std::isfinite(hours) ? std::optional(hours) : std::nullopt;
}

Findings checkSweep(const Job &sweep)
{
    using enum Finding::Severity;
    Findings findings;
    const auto require = [&](const KeyPath &key, const QString &message) {
        if (sweep.root.at(key).isNull())
            findings.append({Error, key, message});
    };
    require("search_space", Tr::tr("The sweep has nothing to search"));
    require("sampling_algorithm", Tr::tr("The sweep needs a sampling algorithm"));
    require("objective.primary_metric", Tr::tr("The sweep needs a metric to judge its trials by"));
    require("objective.goal", Tr::tr("The sweep needs a goal: minimize or maximize"));
    require("limits.max_total_trials", Tr::tr("The sweep needs a limit on its number of trials"));
    for (const Dimension &dimension : dimensionsOf(sweep)) {
        const KeyPath key = KeyPath("search_space") / dimension.name;
        if (const auto problem = problemWith(dimension, samplingAlgorithmOf(sweep)))
            findings.append({Error, key, Tr::tr("%1 cannot be searched").arg(dimension.name), *problem});
        else if (dimension.type.endsWith("loguniform") && dimension.values[0].text.toDouble() > 0
                 && dimension.values[1].text.toDouble() < 1)
            findings.append({Warning, key, Tr::tr("%1 will lie between 1 and 3").arg(dimension.name),
                             Tr::tr("The bounds of loguniform are natural logarithms: -9.2 stands for 0.0001.")});
    }
    return findings;
}

void sweepOver(Job &job, const QString &input)
{
    if (job.kind() != Job::Kind::Sweep) {
        moveValue(job, "limits.timeout", "limits.trial_timeout");
        job.root.remove("$schema");
        for (const auto &[key, value] : {std::pair("type", "sweep"),
                                         {"sampling_algorithm", "grid"},
                                         {"objective.goal", "minimize"},
                                         {"objective.primary_metric", "loss"},
                                         {"limits.max_total_trials", "20"},
                                         {"limits.max_concurrent_trials", "2"}})
            job.setText(key, value);
    }
    const KeyPath from = KeyPath("inputs") / input;
    const KeyPath to = job.unusedKey("search_space", input);
    job.root.ensure(to).assign(Dimension::fromTyped("choice", job.text(from)));
    rename(job, from, to);
}

void fixDimension(Job &sweep, const QString &name, const QString &value)
{
    const KeyPath input = sweep.unusedKey("inputs", name);
    sweep.root.ensure(input).assign(Node::scalar(value));
    rename(sweep, KeyPath("search_space") / name, input);
    if (!sweep.root.at("search_space").isNull())
        return;
    moveValue(sweep, "limits.trial_timeout", "limits.timeout");
    sweep.setText("type", sweep.isStep ? "command" : "");
    for (const char *key : {"$schema", "sampling_algorithm", "objective", "early_termination",
                            "limits.max_total_trials", "limits.max_concurrent_trials"})
        sweep.root.remove(key);
}

Job trialJob(Job sweep, const Trial &trial)
{
    for (const Dimension &dimension : dimensionsOf(sweep))
        fixDimension(sweep, dimension.name, trial.value(dimension.name));
    return sweep;
}

std::optional<double> objectiveOf(const Job &sweep, const Run &trial)
{
    const std::optional<double> value = parseExact(trial.lastMetrics.value(sweep.text("objective.primary_metric")));
    return value && std::isfinite(*value) ? value : std::nullopt;
}

QList<Run> rankedTrials(const Job &sweep, QList<Run> trials)
{
    const double sign = sweep.text("objective.goal").toLower() == "maximize" ? -1 : 1;
    std::ranges::sort(trials, {}, [&](const Run &trial) {
        return std::pair(sign * objectiveOf(sweep, trial).value_or(sign * qInf()), trial.name);
    });
    return trials;
}

QList<Trial> sampleTrials(const Job &sweep)
{
    const QString seed = sweep.text("sampling_algorithm.seed");
    QRandomGenerator random(seed.isEmpty() ? QRandomGenerator::global()->generate() : seed.toUInt());
    const bool isGrid = samplingAlgorithmOf(sweep) == "grid";
    QList<Trial> trials(trialCount(sweep));
    for (size_t number = 0; number < size_t(trials.size()); ++number) {
        size_t rest = number;
        for (const Dimension &dimension : dimensionsOf(sweep)) {
            trials[qsizetype(number)][dimension.name] =
                isGrid ? dimension.values[rest % dimension.values.size()].text : sample(dimension, random);
            rest /= dimension.values.size();
        }
    }
    return trials;
}

Trial trialOf(const Run &run)
{
    Trial trial;
    const QJsonObject values = QJsonDocument::fromJson(run.tags.value(trialTag).toUtf8()).object();
    for (const QString &name : values.keys())
        trial.insert(name, values[name].isBool() ? (values[name].toBool() ? "True" : "False")
                                                 : values[name].toVariant().toString());
    return trial;
}

void tagWithTrial(Job &job, const Trial &trial)
{
    job.setText(KeyPath("tags") / trialTag, QJsonDocument(jsonFrom(trial)).toJson(QJsonDocument::Compact));
}

} // namespace trainyard
