#include "checks.h"

#include "command.h"
#include "ignore_rules.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"

#include <QDir>

namespace trainyard {
namespace {

using enum Finding::Severity;

// The SDK reads no .gitignore above the folder, so caches that git ignores get uploaded.
void checkIgnoredByGit(const KeyPath &field, const Snapshot &snapshot, Findings &findings)
{
    QDir repository(snapshot.folder);
    while (!repository.exists(".git") && !repository.isRoot())
        repository = QFileInfo(repository.path()).dir();
    for (QDir above(snapshot.folder); above != repository;) {
        above = QFileInfo(above.path()).dir();
        if (!above.exists(".gitignore"))
            continue;
        const IgnoreRules rules(readText(above.filePath(".gitignore")), ".gitignore");
        const QString prefix = above.relativeFilePath(snapshot.folder) + '/';
        for (const Snapshot::File &file : snapshot.files) {
            const QString path = prefix + file.path;
            for (qsizetype end = prefix.size(); end < path.size();) {
                end = (path + '/').indexOf('/', end + 1);
                const IgnoreRules::Rule *rule = rules.match(path.left(end), end < path.size());
                if (!rule || rule->keeps)
                    continue;
                const bool isAnchored = rule->text.chopped(1).contains('/');
                const QString line =
                    isAnchored ? IgnoreRules::patternFor(path.left(end).mid(prefix.size())) : rule->text;
                findings.append({Warning,
                                 field,
                                 Tr::tr("%1 is uploaded although git ignores it").arg(file.path),
                                 Tr::tr("Only the ignore file in the folder itself counts."),
                                 {{Tr::tr("Exclude %1").arg(line), line, Fix::Kind::IgnoreRule, snapshot.folder}}});
                return;
            }
        }
    }
}

struct Script
{
    QString path;
    bool isCertain; ///< Nothing ran earlier that could have created it.
};

QList<Script> scriptsRunBy(const QString &command)
{
    static const QRegularExpression runner(
        R"((^|/)(python[\d.]*|bash|sh|source|torchrun|deepspeed|accelerate|horovodrun|mpirun|Rscript|julia)$)");
    static const QRegularExpression script(R"(^[^-/~$*<>][^$*=]*\.(py|sh|R|r|jl)$)");
    static const QRegularExpression assignment(R"(^\w+=)");
    static const QRegularExpression createsNothing(
        R"(^(echo|export|set|ls|pwd|env|nvidia-smi|pip3? install)( [^>]*)?$)");
    QList<Script> scripts;
    bool isCertain = true;
    for (QStringList words : simpleCommands(command)) {
        while (words.size() > 1 && words.first().contains(assignment))
            words.removeFirst();
        if (words.first() == "cd" || words.first() == "pushd")
            break;
        const qsizetype at = words.indexOf(script);
        const bool isRun =
            words.first().contains(runner) && !words.mid(0, at).contains("-m") && !words.mid(0, at).contains("-c");
        if (at == 0 ? words.first().contains('/') : at > 0 && isRun)
            scripts.append({QDir::cleanPath(words[at]), isCertain});
        isCertain = isCertain && words.join(' ').contains(createsNothing);
    }
    return scripts;
}

Finding missingScript(const Job &job, const Script &script, const Snapshot &code)
{
    const Finding::Severity severity = script.isCertain ? Error : Warning;
    if (const Snapshot::Exclusion *exclusion = code.exclusionOf(script.path)) {
        const QString line = '!' + IgnoreRules::patternFor(exclusion->path);
        return {severity,
                "code",
                Tr::tr("%1 is left out of the upload").arg(script.path),
                exclusion->reason,
                {{Tr::tr("Include it"), line, Fix::Kind::IgnoreRule, code.folder}}};
    }
    QStringList paths;
    std::ranges::transform(code.files, std::back_inserter(paths), &Snapshot::File::path);
    const auto moved =
        std::ranges::find_if(paths, [&script](const QString &path) { return path.endsWith('/' + script.path); });
    const QString guess = moved != paths.end() ? *moved : nearestWord(script.path, paths);
    Finding finding{severity, "command", Tr::tr("%1 is not in the code folder").arg(script.path)};
    if (!guess.isEmpty() && job.text("command").contains(script.path)) {
        finding.detail = Tr::tr("Did you mean %1?").arg(guess);
        finding.fixes.append(
            {Tr::tr("Use %1").arg(guess), job.text("command").replace(script.path, shellQuoted(guess))});
    }
    // Without a code folder the script may be part of the image.
    if (code.folder.isEmpty())
        finding = {Warning, "code", Tr::tr("No code folder holds %1").arg(script.path)};
    return finding;
}

} // namespace

Findings checkUpload(const KeyPath &field, const Snapshot &snapshot)
{
    Findings findings;
    for (const QString &path : snapshot.secrets().mid(0, 10)) {
        const QString pattern = IgnoreRules::patternFor(path);
        findings.append({Error,
                         field,
                         Tr::tr("%1 looks like a secret").arg(path),
                         Tr::tr("List it in .amlignore to leave it out, or as “!%1” to send it.").arg(path),
                         {{Tr::tr("Leave it out"), pattern, Fix::Kind::IgnoreRule, snapshot.folder},
                          {Tr::tr("Send it"), '!' + pattern, Fix::Kind::IgnoreRule, snapshot.folder}}});
    }
    if (field == "code" && !snapshot.isSingleFile)
        checkIgnoredByGit(field, snapshot, findings);
    if (snapshot.files.isEmpty())
        findings.append({field == "code" ? Warning : Error, field,
                         Tr::tr("%1 has no files to upload").arg(withTilde(snapshot.folder))});
    return findings;
}

Findings checkScripts(const Job &job, const Snapshot &code)
{
    static const QRegularExpression backslashPath(R"((?<=\s)[\w.-]+(\\[\w.-]+)+\.(py|sh)\b)");
    QString command = job.kind() == Job::Kind::Parallel ? "python " + shellQuoted(job.text("task.entry_script"))
                                                        : job.text("command");
    if (const auto match = backslashPath.match(command); match.hasMatch()) {
        const QString posix = match.captured().replace('\\', '/');
        return {{Error,
                 "command",
                 Tr::tr("%1 is a Windows path").arg(match.captured()),
                 Tr::tr("Jobs run on Linux."),
                 {{Tr::tr("Use %1").arg(posix), command.replace(match.captured(), posix)}}}};
    }
    Findings findings;
    for (const Script &script : scriptsRunBy(command)) {
        if (!code.contains(script.path))
            findings << missingScript(job, script, code);
        else if (script.path.endsWith(".sh") && readBytes(code.absolute({script.path})).contains("\r\n"))
            findings.append({Warning, "code", Tr::tr("%1 has Windows line endings").arg(script.path),
                             Tr::tr("The shell takes the CR for part of each line. Save the file with LF endings.")});
        else
            findings.append({Passed, "command", Tr::tr("%1 is in the upload").arg(script.path),
                             code.secrets().isEmpty() ? Tr::tr("No secrets found") : QString()});
    }
    return findings;
}

} // namespace trainyard
