#pragma once

#include "job.h"

#include <QHash>

#include <functional>

// A job's shell command and the ${{...}} placeholders in it.
namespace trainyard {

enum class Quoting { None, Single, Double };

struct Placeholder
{
    qsizetype start = 0;
    qsizetype length = 0;
    QString expression; ///< "inputs.lr"
    Quoting quoting = Quoting::None;

    QString scope() const { return expression.section('.', 0, 0); }
    QString name() const { return expression.section('.', 1); }
};

bool leavesQuoteOpen(const QString &command);
QList<Placeholder> placeholdersIn(const QString &command);
/// "inputs.lr", "outputs.model" and so on.
QStringList definedExpressions(const Job &job);
QHash<QString, JobInput> inputsByExpression(const Job &job);
QString placeholderFor(const QString &expression);
/// Also renames those that go on from it, as `parent.jobs.a.outputs.x` does from `parent.jobs.a`.
QString withPlaceholderRenamed(QString text, const QString &from, const QString &to);

/// Spells text so that the shell reads it back unchanged at a place with the given quoting.
QString shellQuoted(const QString &text, Quoting around = Quoting::None);
/// The words of each simple command, without quotes.
QList<QStringList> simpleCommands(const QString &command);
/// Appends `--name ${{expression}}`, quoted so that `value` stays one argument.
QString withArgument(const QString &command, const QString &expression, const QString &value);

/// The command without the `$[[...]]` parts that name an input with no value.
QString withoutUnsetOptions(const Job &job);
/// The command that Azure is given: as above, after links to inputs that want a fixed path.
QString commandForAzure(const Job &job);

/// Pastes values into `text` as Azure does. `locate` gives the text for a data input or an output.
QString expand(const Job &job, const QString &text, const std::function<QString(const Placeholder &)> &locate);
/// What will run, with a description in place of each path.
QString commandPreview(const Job &job);

} // namespace trainyard
