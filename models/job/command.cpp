#include "command.h"

#include "models/base/tr.h"

#include <QDir>
#include <QRegularExpression>

namespace trainyard {
namespace {

const QRegularExpression &optionalPart()
{
    static const QRegularExpression part(R"(( ?)\$\[\[(.*?)\]\])", QRegularExpression::DotMatchesEverythingOption);
    return part;
}

std::optional<JobInput> inputFor(const Job &job, const Placeholder &placeholder)
{
    for (const JobInput &input : job.inputs()) {
        if (placeholder.scope() == "inputs" && input.name == placeholder.name())
            return input;
    }
    return std::nullopt;
}

} // namespace

Quoting quotingAt(const QString &command, qsizetype position)
{
    Quoting quoting = Quoting::None;
    for (qsizetype i = 0; i < position; ++i) {
        const QChar c = command[i];
        if (c == '\\' && quoting != Quoting::Single)
            ++i;
        else if (c == '\'' && quoting != Quoting::Double)
            quoting = quoting == Quoting::None ? Quoting::Single : Quoting::None;
        else if (c == '"' && quoting != Quoting::Single)
            quoting = quoting == Quoting::None ? Quoting::Double : Quoting::None;
        else if (c == '#' && quoting == Quoting::None && (i == 0 || command[i - 1].isSpace()))
            i = (command + '\n').indexOf('\n', i);
    }
    return quoting;
}

QList<Placeholder> placeholdersIn(const QString &command)
{
    static const QRegularExpression placeholder(R"(\$\{\{\s*([^{}]*?)\s*\}\})");
    QList<Placeholder> found;
    for (const QRegularExpressionMatch &match : placeholder.globalMatch(command)) {
        found.append({match.capturedStart(), match.capturedLength(), match.captured(1),
                      quotingAt(command, match.capturedStart())});
    }
    return found;
}

QStringList definedExpressions(const Job &job)
{
    QStringList expressions;
    for (const char *scope : {"inputs", "outputs", "search_space"}) {
        for (const QString &name : job.root.at(scope).keys())
            expressions << (KeyPath(scope) / name).toString();
    }
    return expressions;
}

QString withPlaceholderRenamed(QString text, const QString &from, const QString &to)
{
    const QList<Placeholder> placeholders = placeholdersIn(text);
    for (auto each = placeholders.crbegin(); each != placeholders.crend(); ++each) {
        if ((each->expression + '.').startsWith(from + '.'))
            text.replace(each->start, each->length, placeholderFor(to + each->expression.mid(from.size())));
    }
    return text;
}

QString placeholderFor(const QString &expression)
{
    return "${{" + expression + "}}";
}

QString shellQuoted(const QString &text, Quoting around)
{
    static const QRegularExpression harmless(R"(^[\w@%+=:,./-]+\z)", QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression activeInDoubleQuotes(R"((["$`\\]))");
    if (around == Quoting::Double)
        return QString(text).replace(activeInDoubleQuotes, R"(\\1)");
    const QString inSingleQuotes = QString(text).replace('\'', R"('\'')");
    return around == Quoting::Single || text.contains(harmless) ? inSingleQuotes : '\'' + inSingleQuotes + '\'';
}

QList<QStringList> simpleCommands(const QString &command)
{
    static const QRegularExpression token(
        R"(\\\n|#[^\n]*|([\n;&|()])|((?:\$\{\{[^}]*\}\}|'[^']*'|"(?:\\.|[^"\\])*"|\\[^\n]|[^\s;&|()'"\\])++))");
    static const QRegularExpression quotes(R"re((?|'([^']*)'|"([^"]*)"|\\(.)))re");
    QList<QStringList> commands(1);
    for (const QRegularExpressionMatch &match : token.globalMatch(command)) {
        if (match.hasCaptured(2))
            commands.last() << match.captured(2).replace(quotes, R"(\1)");
        else if (match.hasCaptured(1))
            commands.emplace_back();
    }
    commands.removeAll(QStringList());
    return commands;
}

QString withArgument(const QString &command, const QString &expression, const QString &value)
{
    const QString quote = shellQuoted(value) == value ? "" : value.contains('\'') ? "\"" : "'";
    const QString argument = "--" + expression.section('.', 1) + ' ' + quote + placeholderFor(expression) + quote;
    return (command.trimmed() + ' ' + argument).trimmed();
}

QString withoutUnsetOptions(const Job &job)
{
    const auto isUnset = [&job](const Placeholder &placeholder) {
        const auto input = inputFor(job, placeholder);
        return input && !input->isSet();
    };
    QString command = job.text("command");
    qsizetype removed = 0;
    for (const QRegularExpressionMatch &part : optionalPart().globalMatch(job.text("command"))) {
        if (std::ranges::any_of(placeholdersIn(part.captured(2)), isUnset)) {
            command.remove(part.capturedStart() - removed, part.capturedLength());
            removed += part.capturedLength();
        }
    }
    return command;
}

QString commandForAzure(const Job &job)
{
    // No generally available API version has `pathOnCompute` for inputs.
    QString links;
    for (const JobInput &input : job.inputs()) {
        if (input.pathOnCompute.isEmpty() || !input.isSet())
            continue;
        const QString link = QDir::cleanPath(input.pathOnCompute);
        links +=
            QString("mkdir -p %1 && ln -sfnT \"%2\" %3 || exit 1\n")
                .arg(shellQuoted(QFileInfo(link).path()), placeholderFor("inputs." + input.name), shellQuoted(link));
    }
    return links + withoutUnsetOptions(job);
}

QString expand(const Job &job, const QString &text, const std::function<QString(const Placeholder &)> &locate)
{
    QString result = QString(text).replace(optionalPart(), R"(\1\2)");
    const QList<Placeholder> placeholders = placeholdersIn(result);
    for (auto each = placeholders.crbegin(); each != placeholders.crend(); ++each) {
        const auto input = inputFor(job, *each);
        if (input && !input->isData)
            result.replace(each->start, each->length, input->value.value_or(QString()));
        else if (definedExpressions(job).contains(each->expression))
            result.replace(each->start, each->length, locate(*each));
    }
    return result;
}

QString commandPreview(const Job &job)
{
    return expand(job, commandForAzure(job), [&job](const Placeholder &placeholder) {
        const auto input = inputFor(job, placeholder);
        if (input && input->mode == "direct")
            return input->path;
        const QString description =
            !input ? (placeholder.scope() == "outputs" ? Tr::tr("<output %1>") : Tr::tr("<sampled %1>"))
            : input->mode.endsWith("download") ? Tr::tr("<downloaded %1>")
                                               : Tr::tr("<mounted %1>");
        return description.arg(placeholder.name());
    });
}

} // namespace trainyard
