#include "checks.h"

#include "command.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace trainyard {
namespace {

using enum Finding::Severity;

QString replaced(QString command, const Placeholder &placeholder, const QString &text)
{
    return command.replace(placeholder.start, placeholder.length, text);
}

Finding undefined(const QString &command, const Placeholder &placeholder, const QStringList &defined)
{
    Finding finding{Error, "command", Tr::tr("%1 is not defined").arg(placeholderFor(placeholder.expression))};
    const QString guess = nearestWord(placeholder.expression, defined);
    // That the scopes are alike says nothing.
    const bool isLikely = !guess.startsWith(placeholder.scope() + '.')
                          || !nearestWord(placeholder.name(), {guess.section('.', 1)}).isEmpty();
    if (!guess.isEmpty() && isLikely) {
        finding.detail = Tr::tr("Did you mean %1?").arg(placeholderFor(guess));
        finding.fixes.append({Tr::tr("Use %1").arg(guess), replaced(command, placeholder, placeholderFor(guess))});
    }
    if (placeholder.scope() == "inputs" || placeholder.scope() == "outputs")
        finding.fixes.append(
            {Tr::tr("Add %1").arg(placeholder.expression), placeholder.expression, Fix::Kind::AddSibling});
    return finding;
}

std::optional<Finding> checkQuoting(const QString &command, const Placeholder &placeholder, const QString &value)
{
    if (shellQuoted(value, placeholder.quoting) == value)
        return std::nullopt;
    Finding finding{Warning, "command",
                    Tr::tr("The shell will split or change the value of %1").arg(placeholder.name()),
                    Tr::tr("Azure pastes “%1” into the command as text.").arg(value)};
    for (const auto &[quoting, quote] : {std::pair(Quoting::Single, '\''), std::pair(Quoting::Double, '"')}) {
        if (placeholder.quoting == Quoting::None && shellQuoted(value, quoting) == value) {
            finding.fixes.append(
                {Tr::tr("Add quotes"),
                 replaced(command, placeholder, quote + placeholderFor(placeholder.expression) + quote)});
            break;
        }
    }
    return finding;
}

// A script's own choice of a place, such as /tmp, is a fair value.
std::optional<Finding> checkForLocalData(const Job &job, const JobInput &input)
{
    static const QRegularExpression usersPath(R"(^(~/|/(?!(dev|etc|opt|proc|usr)/)[^/]+/)[^/])");
    const QString value = job.text(input.key());
    const QFileInfo data(value.contains(usersPath) ? absolutePath(value, {}) : QString());
    if (!data.exists())
        return std::nullopt;
    return Finding{Warning,
                   input.key(),
                   Tr::tr("The value of %1 is a path on this computer").arg(input.name),
                   Tr::tr("A value reaches the script as text, and no data goes with it."),
                   {{data.isDir() ? Tr::tr("Make it a Folder input") : Tr::tr("Make it a File input"),
                     data.isDir() ? "uri_folder" : "uri_file", Fix::Kind::MakeData}}};
}

void checkPlaceholders(const Job &job, Findings &findings)
{
    const QString command = job.text("command");
    const QHash<QString, JobInput> inputs = inputsByExpression(job);
    const QStringList defined = definedExpressions(job);

    for (const Placeholder &placeholder : placeholdersIn(command)) {
        const JobInput input = inputs.value(placeholder.expression);
        const QString value = input.value.value_or(QString());
        if (!defined.contains(placeholder.expression))
            findings << undefined(command, placeholder, defined);
        else if (const auto localData = checkForLocalData(job, input))
            findings << *localData;
        else if (const auto finding = checkQuoting(command, placeholder, value);
                 finding && !value.isEmpty() && !value.startsWith("${{"))
            findings << *finding;
    }
    for (const Placeholder &placeholder : placeholdersIn(withoutUnsetOptions(job))) {
        if (const auto input = inputs.constFind(placeholder.expression); input != inputs.cend() && !input->isSet())
            findings.append({Error, input->key(), Tr::tr("Input “%1” has no value").arg(input->name),
                             Tr::tr("Give it one, or put its part of the command inside $[[ ]].")});
    }
}

// Also what a slip in the name after --set leads to.
void checkUnusedValues(const Job &job, Findings &findings)
{
    const QString command = job.text("command");
    QString uses = command;
    for (const Node &variable : job.root.at("environment_variables").children)
        uses += variable.text;
    QSet<QString> used;
    for (const Placeholder &placeholder : placeholdersIn(uses))
        used.insert(placeholder.expression);
    for (const JobInput &input : command.isEmpty() ? QList<JobInput>() : job.inputs()) {
        const QString expression = input.key().toString();
        if (input.value && !input.value->startsWith("${{") && !used.contains(expression))
            findings.append({Warning,
                             "command",
                             Tr::tr("The command does not use the input “%1”").arg(input.name),
                             {},
                             {{Tr::tr("Add it"), withArgument(command, expression, *input.value)}}});
    }
}

void checkClosings(const QString &command, Findings &findings)
{
    static const QRegularExpression halfClosed(R"(\$\{\{\s*([\w.-]++)(?!\s*\}\})\}?)");
    // Here a lone quote can be meant: in a here-document, in $'...', and in a nested command.
    static const QRegularExpression beyondPlainQuoting(R"(<<|\$'|\$\(|`)");
    if (const auto match = halfClosed.match(command); match.hasMatch())
        findings.append({Error,
                         "command",
                         Tr::tr("%1 lacks its closing braces").arg(match.captured()),
                         {},
                         {{Tr::tr("Close it"), QString(command).replace(match.capturedStart(), match.capturedLength(),
                                                                        placeholderFor(match.captured(1)))}}});
    if (leavesQuoteOpen(command) && !command.contains(beyondPlainQuoting))
        findings.append({Error, "command", Tr::tr("A quote in the command is never closed")});
}

void checkLineBreaks(const QString &command, Findings &findings)
{
    static const QRegularExpression strayOption(R"((?<!\\)\n[ \t]*(?=(--?[a-zA-Z][\w-]*|\$\[\[)))");
    if (const auto match = strayOption.match(command); match.hasMatch())
        findings.append({Warning,
                         "command",
                         Tr::tr("%1 will run as a command of its own").arg(match.captured(1)),
                         Tr::tr("A line break ends a command. In folded YAML a deeper indent keeps the break."),
                         {{Tr::tr("Join the lines"), QString(command).replace(strayOption, " ")}}});
}

} // namespace

Findings checkCommand(const Job &job)
{
    Findings findings;
    checkPlaceholders(job, findings);
    checkClosings(job.text("command"), findings);
    checkLineBreaks(job.text("command"), findings);
    if (!anyBlocks(findings)) // A misspelled placeholder explains it better.
        checkUnusedValues(job, findings);
    for (const JobInput &input : job.inputs()) {
        if (input.value && input.value->isEmpty())
            findings.append({Warning, input.key(), Tr::tr("The value of %1 is empty").arg(input.name),
                             Tr::tr("Azure may refuse an empty value.")});
    }
    return findings;
}

} // namespace trainyard
