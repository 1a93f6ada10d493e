#include "job_commands.h"

#include "app/core/submitting.h"
#include "app/core/templates.h"
#include "console.h"
#include "invocation.h"
#include "models/base/error.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/job/checks.h"
#include "models/job/job_file.h"
#include "models/job/sweep.h"
#include "streaming.h"

#include <QDir>
#include <QJsonArray>

namespace trainyard::cli {
namespace {

QStringList tableRow(const Run &run)
{
    return {run.name,       run.displayName,
            run.experiment, runStatusWord(run.status),
            run.compute,    run.created.toLocalTime().toString("yyyy-MM-dd HH:mm")};
}

void printRuns(const Invocation &call, const QList<Run> &runs, bool asList)
{
    QList<QStringList> rows{{"Name", "DisplayName", "Experiment", "Status", "Compute", "Created"}};
    QJsonArray array;
    if (call.wantsTable()) {
        std::ranges::transform(runs, std::back_inserter(rows), tableRow);
        return printTable(rows);
    }
    std::ranges::transform(runs, std::back_inserter(array), &Run::toJson);
    printJson(asList ? array : array.first());
}

struct JobFile
{
    QString path;
    Job job;
};

JobFile jobOf(const Invocation &call)
{
    JobFile file{call.has("example") ? unpackExample(call.profile()) : call.required("file")};
    file.job = loadJob(file.path);
    for (const QString &setting : call.values("set"))
        file.job.applySetting(setting);
    return file;
}

QString severityWord(const Finding &finding)
{
    return QStringList{"error", "warning", "unchecked", "ok"}[int(finding.severity)];
}

void printFinding(const JobFile &file, const Finding &finding)
{
    const int line = file.job.root.lineOf(finding.field);
    QStringList parts{
        line > 0 ? file.path + ':' + QString::number(line) : file.path, severityWord(finding), finding.field.toString(),
        QString(finding.message + (finding.message.endsWith('.') ? " " : ". ") + finding.detail).trimmed()};
    parts.removeAll(QString());
    printNote(parts.join(": "));
    if (finding.blocks() && !finding.fixes.isEmpty() && finding.fixes.first().kind == Fix::Kind::UseLocalData)
        printNote(Tr::tr("  Point it at local data with: --set %1=/path/to/data").arg(finding.field.toString()));
}

// Faulty fields are reported by themselves, since the other checks would only echo them.
Findings check(Invocation &call, const JobFile &file, bool fieldsOnly)
{
    const Findings faults = checkFields(file.job);
    return fieldsOnly || anyBlocks(faults) ? faults : runChecks(call.workspace().jobs(), file.job, {});
}

int follow(Invocation &call, const QString &name, bool hasSeveralRanks)
{
    const Run run = streamLogs(call.workspace().runs(), name, hasSeveralRanks);
    printNote(runStatusLabel(run.status) + (run.error.isEmpty() ? QString() : ": " + run.error));
    return run.status == RunStatus::Completed ? 0 : 1;
}

int create(Invocation &call)
{
    const JobFile file = jobOf(call);
    const Findings findings = check(call, file, call.has("skip-validation"));
    for (const Finding &finding : findings) {
        if (finding.severity <= Finding::Severity::Warning)
            printFinding(file, finding);
    }
    if (anyBlocks(findings))
        return 1;
    Progress progress(printNote);
    const Submission submission{file.job, Submission::newId()};
    Run run;
    try {
        run = submitJob(call.workspace().jobs(), submission, progress, {});
    } catch (Error &error) {
        if (error.kind == Error::Kind::Network && !progress.stage().isEmpty())
            error.advice +=
                ' ' + Tr::tr("To try again without risking a second job, add: --set name=%1").arg(submission.runName());
        throw;
    }
    if (!call.has("stream")) {
        std::ranges::for_each(run.notes, printNote);
        printRuns(call, {run}, false);
        return 0;
    }
    printNote(Tr::tr("Created the run %1").arg(run.name));
    return follow(call, run.name, file.job.distribution().processes() > 1);
}

int validate(Invocation &call)
{
    const JobFile file = jobOf(call);
    const Findings findings = check(call, file, false);
    QJsonArray listed;
    for (const Finding &finding : findings) {
        printFinding(file, finding);
        listed << QJsonObject{{"severity", severityWord(finding)},
                              {"field", finding.field.toString()},
                              {"line", file.job.root.lineOf(finding.field)},
                              {"message", finding.message},
                              {"detail", finding.detail}};
    }
    const QString result = anyBlocks(findings) ? "Failed" : "Succeeded";
    call.wantsTable() ? printTable({{"Result"}, {result}})
                      : printJson(QJsonObject{{"result", result}, {"findings", listed}});
    return anyBlocks(findings) ? 1 : 0;
}

int list(Invocation &call)
{
    if (call.has("max-results") && call.value("max-results").toInt() < 1)
        throw Error(Tr::tr("--max-results is a number from 1."));
    QList<Run> runs;
    call.workspace().runs().list({}, [&runs](const QList<Run> &more) { runs += more; }, {});
    runs.removeIf([&call](const Run &run) { return run.archived && !call.has("include-archived"); });
    std::ranges::sort(runs, std::greater(), &Run::created);
    printRuns(call, call.has("max-results") ? runs.mid(0, call.value("max-results").toInt()) : runs, true);
    return 0;
}

int show(Invocation &call)
{
    printRuns(call, {call.workspace().runs().get(call.required("name"), {})}, false);
    return 0;
}

int stream(Invocation &call)
{
    const QString name = call.required("name");
    return follow(call, name, jobBehind(call.workspace().jobs(), name, {}).distribution().processes() > 1);
}

int cancel(Invocation &call)
{
    RunService &runs = call.workspace().runs();
    if (runs.get(call.required("name"), {}).isFinished())
        printNote(Tr::tr("The run had ended already."));
    cancelWithChildren(runs, call.required("name"), {});
    return show(call);
}

// As with `az ml`, a sweep stands for its best trial, and its own files go to hd-artifacts.
QList<StoredFile> filesToDownload(Invocation &call, const QString &name)
{
    RunService &runs = call.workspace().runs();
    const Job job = jobBehind(call.workspace().jobs(), name, {});
    const Run best = job.kind() == Job::Kind::Sweep ? rankedTrials(job, runs.children(name, {})).value(0) : Run();
    if (!objectiveOf(job, best))
        return filesForDownload(runs, name,
                                QStringList{call.value("output-name")}
                                    + (call.has("all") ? runs.outputNames(name, {}) : QStringList()),
                                {});
    printNote(Tr::tr("The best trial is %1.").arg(best.name));
    QList<StoredFile> files = filesToDownload(call, best.name);
    for (const StoredFile &own : call.has("output-name") ? QList<StoredFile>() : runs.files(name, {}, {}))
        files.emplace_back(own).path.prepend("hd-artifacts/");
    return files;
}

int download(Invocation &call)
{
    const QString name = call.required("name");
    if (call.has("all") && call.has("output-name"))
        throw Error(Tr::tr("Give either --output-name or --all, not both."));
    const QList<StoredFile> files = filesToDownload(call, name);
    if (files.isEmpty())
        throw Error(Tr::tr("The run has no such files, so nothing was downloaded."));
    const QString folder = QDir(call.has("download-path") ? call.value("download-path") : name).absolutePath();
    Progress progress;
    const TransferCount count =
        downloadFiles(files, folder, call.has("overwrite") ? Existing::Overwrite : Existing::Keep, progress, {});
    printNote(Tr::tr("Downloaded to %1: %2.").arg(folder, count.summary())
              + (count.kept > 0 ? Tr::tr(" --overwrite replaces them.") : QString()));
    return 0;
}

int metrics(Invocation &call)
{
    RunService &runs = call.workspace().runs();
    const Run run = runs.get(call.required("name"), {});
    const std::unique_ptr<MetricFeed> feed = runs.followMetrics(run.name);
    feed->sync(run, {}, {});
    feed->store().writeCsv(printResult);
    return 0;
}

struct Verb
{
    QString name;
    QString summary;
    QStringList flags;
    int (*run)(Invocation &);
};

QList<Verb> verbs()
{
    return {
        {"create",
         Tr::tr("Check a job and submit it"),
         {"file", "example", "set", "stream", "skip-validation"},
         create},
        {"validate", Tr::tr("Check a job"), {"file", "example", "set"}, validate},
        {"list", Tr::tr("List the runs, newest first"), {"max-results", "include-archived"}, list},
        {"show", Tr::tr("Show one run"), {"name"}, show},
        {"stream", Tr::tr("Print every rank's log until the run ends"), {"name"}, stream},
        {"cancel", Tr::tr("Cancel a run"), {"name"}, cancel},
        {"download",
         Tr::tr("Download a run's logs and outputs"),
         {"name", "download-path", "output-name", "all", "overwrite"},
         download},
        {"metrics", Tr::tr("Print every metric point as CSV"), {"name"}, metrics},
    };
}

} // namespace

int runCommandLine(const QStringList &arguments)
{
    if (arguments.value(1) == "--version") {
        printResult("trainyard-cli " TRAINYARD_VERSION "\n");
        return 0;
    }
    QString usage = Tr::tr("Usage: trainyard-cli job VERB [--local] [FLAGS]\n\n");
    for (const Verb &verb : verbs()) {
        if (arguments.value(1) == "job" && arguments.value(2) == verb.name) {
            Invocation call(verb.name, verb.summary, verb.flags, arguments);
            return verb.run(call);
        }
        usage += "  " + verb.name.leftJustified(10) + verb.summary + '\n';
    }
    usage += Tr::tr("\nEach verb takes --help. Try: trainyard-cli job create --local --example --stream");
    if (arguments.last() == "--help" || arguments.last() == "-h") {
        printResult(usage.toUtf8() + '\n');
        return 0;
    }
    printNote(arguments.size() > 1 ? Tr::tr("There is no command “%1”.\n").arg(arguments.mid(1, 2).join(' ')) + usage
                                   : usage);
    return 2;
}

} // namespace trainyard::cli
