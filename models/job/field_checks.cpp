#include "checks.h"

#include "fields.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "pipeline.h"
#include "reference.h"
#include "sweep.h"

#include <QRegularExpression>

namespace trainyard {
namespace {

using enum Finding::Severity;

bool matches(const QString &text, const QString &pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(text).hasMatch();
}

Finding expected(const KeyPath &path, const Node &node, const QString &expectation, const QString &guess = {})
{
    Finding finding{Error, path, Tr::tr("“%1” is not valid for %2").arg(node.text, path.keys.last()),
                    Tr::tr("It must be %1.").arg(expectation)};
    if (!guess.isEmpty())
        finding.fixes.append({Tr::tr("Use %1").arg(guess), guess});
    return finding;
}

std::optional<Finding> checkScalar(const KeyPath &path, const Node &node, const Field &field)
{
    if (node.text.startsWith("${{parent."))
        return std::nullopt; // It gets its value when the pipeline runs.
    if (!field.choices.isEmpty() && !field.choice(node.text)) {
        QStringList words;
        std::ranges::transform(field.choices, std::back_inserter(words), &Choice::yaml);
        return expected(path, node, Tr::tr("one of %1").arg(words.join(", ")), nearestWord(node.text, words));
    }
    if (!field.pattern.isEmpty() && !matches(node.text, field.pattern)) {
        static const QRegularExpression punctuation("[^a-zA-Z0-9_-]+");
        const QString guess = node.text.trimmed().replace(punctuation, "-");
        return expected(path, node, field.expectation, matches(guess, field.pattern) ? guess : QString());
    }
    const int most = path.startsWith("resources") || path.startsWith("distribution") ? 10'000 : 999'999'999;
    if (field.type == Field::Type::Integer
        && (!matches(node.text, "-?[0-9]{1,9}") || node.text.toInt() < field.minimum || node.text.toInt() > most))
        return expected(path, node, Tr::tr("a whole number from %1 to %2").arg(field.minimum).arg(most));
    if (field.type == Field::Type::Number && !parseExact(node.text))
        return expected(path, node, Tr::tr("a number"));
    if (field.type == Field::Type::Boolean && !matches(node.text, "(?i)true|false"))
        return expected(path, node, Tr::tr("true or false"));
    if (field.type == Field::Type::Duration && !parseDuration(node.text))
        return expected(path, node, Tr::tr("seconds, or a time such as 90m, 1.5h or 2d"));
    return std::nullopt;
}

Finding unknownKey(const KeyPath &path, const QStringList &allowed)
{
    const QString key = path.keys.last();
    Finding finding{Error, path, Tr::tr("“%1” is not a key here").arg(key)};
    const auto elsewhere =
        std::ranges::find(jobFields(), key, [](const Field &field) { return field.key.keys.last(); });
    if (const QString guess = nearestWord(key, allowed); !guess.isEmpty()) {
        finding.detail = Tr::tr("Did you mean “%1”?").arg(guess);
        finding.fixes.append({Tr::tr("Use %1").arg(guess), guess, Fix::Kind::RenameKey});
    } else if (elsewhere != jobFields().end()) {
        finding.detail = Tr::tr("Did you mean %1?").arg(elsewhere->key.toString());
    } else {
        finding.detail = Tr::tr("The keys are %1.").arg(allowed.join(", "));
    }
    return finding;
}

void checkNode(const KeyPath &path, const Node &node, Findings &findings)
{
    const Field *field = fieldAt(path);
    const QStringList allowed = keysBelow(path);
    if (node.isNull() || (field && field->type == Field::Type::Any))
        return;
    if (node.isScalar() && field) {
        if (const auto finding = checkScalar(path, node, *field))
            findings << *finding;
    } else if (node.isMap() && !allowed.isEmpty()) {
        for (const Node &child : node.children) {
            if (allowed.contains("*") || allowed.contains(child.key))
                checkNode(path / child.key, child, findings);
            else
                findings << unknownKey(path / child.key, allowed);
        }
    } else {
        findings.append({Error, path,
                         (field ? Tr::tr("%1 must be a single value") : Tr::tr("%1 must hold “key: value” lines"))
                             .arg(path.keys.isEmpty() ? Tr::tr("A job") : path.keys.last())});
    }
}

void checkReferences(const Job &job, Findings &findings)
{
    visitFields(job.root, [&findings](const KeyPath &path, const Node &node, const Field &field) {
        const bool isEnvironment = path == "environment";
        const bool isOutput = field.key == "outputs.*.path";
        if (field.type != Field::Type::Location && !isEnvironment && !isOutput && path != "environment.conda_file")
            return;
        const Reference reference = Reference::parse(node.text);
        Finding finding{Error, path, Tr::tr("%1 cannot be found").arg(node.text), reference.problem};
        if (!reference.correction.isEmpty())
            finding.fixes.append({Tr::tr("Use %1").arg(reference.correction), reference.correction});
        if (reference.kind == Reference::Kind::Local && isEnvironment)
            finding.detail =
                Tr::tr("Write azureml:NAME:VERSION or azureml:NAME@latest, or put an image under “image”.");
        if (reference.kind == Reference::Kind::Local && isOutput)
            finding.detail = Tr::tr("An output goes to a datastore path. Leave it empty for the default one.");
        if (!finding.detail.isEmpty())
            findings << finding;
    });
}

void checkNames(const Job &job, Findings &findings)
{
    for (const KeyPath &parent : {KeyPath("inputs"), KeyPath("outputs")}) {
        for (const QString &name : job.root.at(parent).keys()) {
            if (!matches(name, "[a-zA-Z_][a-zA-Z0-9_]*"))
                findings.append({Error, parent / name, Tr::tr("“%1” cannot name an input or output").arg(name),
                                 Tr::tr("Use letters, digits and _, and do not start with a digit.")});
        }
    }
    for (const QString &name : job.root.at("environment_variables").keys()) {
        if (!matches(name, "[^=\\s]+"))
            findings.append(
                {Error, KeyPath("environment_variables") / name, Tr::tr("“%1” cannot name a variable").arg(name)});
    }
}

void checkKind(const Job &job, Findings &findings)
{
    QStringList reported;
    visitFields(job.root, [&](const KeyPath &path, const Node &, const Field &field) {
        const bool isForSteps =
            path == "component" || path == "trial" || (path == "type" && job.kind() == Job::Kind::Parallel);
        const bool applies = (field.kinds.isEmpty() || field.kinds.contains(job.kind())) && (job.isStep || !isForSteps);
        if (applies || reported.contains(path.keys.first()))
            return;
        reported << path.keys.first();
        const QString kind = job.text("type").isEmpty() ? "command" : job.text("type");
        findings.append({Error, path,
                         isForSteps ? Tr::tr("Only a pipeline's step can have this %1").arg(path.toString())
                                    : Tr::tr("A %1 job has no %2").arg(kind, path.toString())});
    });
}

void checkCombinations(const Job &job, Findings &findings)
{
    const auto has = [&job](const KeyPath &key) { return !job.root.at(key).isNull(); };
    const bool runsCommand =
        (job.kind() == Job::Kind::Command || job.kind() == Job::Kind::Sweep) && !has("component") && !has("trial");
    if (runsCommand && job.text("command").trimmed().isEmpty() && job.root.at("command").children.empty())
        findings.append({Error, "command", Tr::tr("The job needs a command"), Tr::tr("For example: python train.py")});
    for (const KeyPath &key : {KeyPath("distribution"), KeyPath("identity"), KeyPath("early_termination")}) {
        if (job.root.at(key).isMap() && !has(key / "type"))
            findings.append({Error, key, Tr::tr("%1 needs a type").arg(key.toString())});
    }
    const bool isTensorFlow = job.distribution().kind == Distribution::Kind::TensorFlow;
    for (const QString &key : job.root.at("distribution").keys()) {
        const bool forTensorFlow = key == "worker_count" || key == "parameter_server_count";
        if (has("distribution.type") && key.contains("count") && fieldAt(KeyPath("distribution") / key)
            && forTensorFlow != isTensorFlow)
            findings.append({Error,
                             KeyPath("distribution") / key,
                             Tr::tr("%1 does not apply to %2").arg(key, job.text("distribution.type")),
                             {},
                             {{Tr::tr("Remove it")}}});
    }
    if (has("environment.build") && (has("environment.image") || has("environment.conda_file")))
        findings.append({Error, "environment.build", Tr::tr("An environment has an image or a Dockerfile, not both")});
}

} // namespace

Findings checkFields(const Job &job)
{
    Findings findings;
    checkNode({}, job.root, findings);
    checkReferences(job, findings);
    checkNames(job, findings);
    checkKind(job, findings);
    checkCombinations(job, findings);
    if (job.kind() == Job::Kind::Sweep)
        findings += checkSweep(job);
    for (const QString &name : stepNames(job))
        findings += inStep(name, checkFields(stepOf(job, name)));
    return findings;
}

Findings inStep(const QString &step, Findings findings)
{
    for (Finding &finding : findings) {
        finding.field.keys = QStringList{"jobs", step} + finding.field.keys;
        finding.message = step + ": " + finding.message;
    }
    return findings;
}

bool anyBlocks(const Findings &findings)
{
    return std::ranges::any_of(findings, &Finding::blocks);
}

void applyFix(Job &job, const KeyPath &field, const Fix &fix)
{
    if (fix.kind == Fix::Kind::SetField) {
        job.setText(field, fix.value);
    } else if (fix.kind == Fix::Kind::AddSibling) {
        job.root.ensure(KeyPath(field.parent().keys + fix.value.split('.')));
    } else if (fix.kind == Fix::Kind::MakeData) {
        const QString path = job.text(field);
        job.setText(field / "type", fix.value);
        job.setText(field / "path", path);
    } else if (!job.root.at(field.parent()).find(fix.value)) {
        job.root.ensure(field).key = fix.value;
    }
}

} // namespace trainyard
