// A libFuzzer target for the parser that FUZZED_PARSER names. Each has a folder of seeds under the same name.
#include "app/azure/job_wire.h"
#include "app/azure/run_wire.h"
#include "models/base/csv.h"
#include "models/base/error.h"
#include "models/base/text.h"
#include "models/job/checks.h"
#include "models/job/command.h"
#include "models/job/conda_packages.h"
#include "models/job/ignore_rules.h"
#include "models/job/job_file.h"
#include "models/job/pipeline.h"
#include "models/job/reference.h"
#include "models/job/sweep.h"
#include "models/run/log_line.h"
#include "models/run/run_filter.h"

#include <QJsonDocument>

using namespace trainyard;

static void checkJob(const Job &job)
{
    const Findings faults = checkFields(job);
    checkCommand(job);
    commandPreview(job);
    StepGraph::of(job);
    if (job.kind() == Job::Kind::Sweep && !anyBlocks(checkSweep(job)) && trialCount(job) < 50)
        sampleTrials(job);
    if (!anyBlocks(faults))
        azure::toWire(job);
    const QString saved = jobYaml(job);
    try {
        parseJob(saved, {});
    } catch (const Error &error) {
        qFatal("What was saved cannot be opened: %s\n%s", qPrintable(error.text()), qPrintable(saved));
    }
}

static void command(const QByteArray &text)
{
    Job job;
    job.setText("inputs.a", "b c");
    job.setText("command", text);
    checkScripts(job, {});
    checkJob(job);
}

// What people type into one field, or after --set.
static void typed(const QByteArray &text)
{
    parseDuration(text);
    Reference::parse(text);
    Binding::parse(text);
    CondaPackages::split(text);
    Dimension::fromTyped("quniform", text);
    Job job;
    job.applySetting(text);
    checkJob(job);
}

static void reply(const QByteArray &text)
{
    QJsonObject object = QJsonDocument::fromJson(text).object();
    azure::runFromHistory(object, {});
    object["jobType"] = QStringList{"Command", "Sweep", "Pipeline"}[text.size() % 3];
    checkJob(azure::fromWire(object));
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    static const QHash<QByteArray, void (*)(const QByteArray &)> parsers{
        {"command", command},
        {"csv", [](const QByteArray &text) { parseCsv(text, 100); }},
        {"filter",
         [](const QByteArray &text) { RunFilter(text).matches(ListedRun({.name = "a", .params = {{"a", "1"}}})); }},
        {"ignore", [](const QByteArray &text) { IgnoreRules(text, {}).match("src/a b/c.py", false); }},
        {"job", [](const QByteArray &text) { checkJob(parseJob(text, "/nonexistent")); }},
        {"log", [](const QByteArray &text) { LogLine::decode(text).level(); }},
        {"reply", reply},
        {"typed", typed}};
    try {
        parsers[qgetenv("FUZZED_PARSER")](QByteArray(data, qsizetype(size)));
    } catch (const Error &) {
        return 0; // A refusal is a right answer.
    }
    return 0;
}
