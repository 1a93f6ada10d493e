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

/// Follows a shell's quotes through a command, from left to right.
class QuoteTracker
{
public:
    explicit QuoteTracker(QStringView command) : m_command(command) {}

    Quoting advanceTo(qsizetype position)
    {
        for (; m_next < position; ++m_next) {
            const QChar c = m_command[m_next];
            if (c == '\\' && m_quoting != Quoting::Single)
                ++m_next;
            else if (c == '\'' && m_quoting != Quoting::Double)
                m_quoting = m_quoting == Quoting::None ? Quoting::Single : Quoting::None;
            else if (c == '"' && m_quoting != Quoting::Single)
                m_quoting = m_quoting == Quoting::None ? Quoting::Double : Quoting::None;
            else if (c == '#' && m_quoting == Quoting::None && (m_next == 0 || m_command[m_next - 1].isSpace()))
                m_next = std::find(m_command.begin() + m_next, m_command.end(), '\n') - m_command.begin();
        }
        return m_quoting;
    }

private:
    QStringView m_command;
    qsizetype m_next = 0;
    Quoting m_quoting = Quoting::None;
};

} // namespace

bool leavesQuoteOpen(const QString &command)
{
    return QuoteTracker(command).advanceTo(command.size()) != Quoting::None;
}

QList<Placeholder> placeholdersIn(const QString &command)
{
    static const QRegularExpression placeholder(R"(\$\{\{\s*([^{}]*?)\s*\}\})");
    QList<Placeholder> found;
    QuoteTracker quotes(command);
    for (const QRegularExpressionMatch &match : placeholder.globalMatch(command)) {
        found.append({match.capturedStart(), match.capturedLength(), match.captured(1),
                      quotes.advanceTo(match.capturedStart())});
    }
    return found;
}

QHash<QString, JobInput> inputsByExpression(const Job &job)
{
    QHash<QString, JobInput> inputs;
    for (const JobInput &input : job.inputs())
        inputs.insert("inputs." + input.name, input);
    return inputs;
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
    const auto isUnset = [inputs = inputsByExpression(job)](const Placeholder &placeholder) {
        const auto input = inputs.constFind(placeholder.expression);
        return input != inputs.cend() && !input->isSet();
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
    const QHash<QString, JobInput> inputs = inputsByExpression(job);
    const QStringList defined = definedExpressions(job);
    for (auto each = placeholders.crbegin(); each != placeholders.crend(); ++each) {
        const auto input = inputs.constFind(each->expression);
        if (input != inputs.cend() && !input->isData)
            result.replace(each->start, each->length, input->value.value_or(QString()));
        else if (defined.contains(each->expression))
            result.replace(each->start, each->length, locate(*each));
    }
    return result;
}

QString commandPreview(const Job &job)
{
    return expand(job, commandForAzure(job), [inputs = inputsByExpression(job)](const Placeholder &placeholder) {
        const JobInput input = inputs.value(placeholder.expression);
        if (input.mode == "direct")
            return input.path;
        const QString description = placeholder.scope() == "outputs"  ? Tr::tr("<output %1>")
                                    : placeholder.scope() != "inputs" ? Tr::tr("<sampled %1>")
                                    : input.mode.endsWith("download") ? Tr::tr("<downloaded %1>")
                                                                      : Tr::tr("<mounted %1>");
        return description.arg(placeholder.name());
    });
}

} // namespace trainyard
