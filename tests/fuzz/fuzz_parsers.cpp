// A libFuzzer target for every parser of ours. The first byte chooses the parser.
#include "models/base/error.h"
#include "models/base/text.h"
#include "models/job/checks.h"
#include "models/job/command.h"
#include "models/job/ignore_rules.h"
#include "models/job/job_file.h"
#include "models/job/pipeline.h"
#include "models/job/reference.h"
#include "models/job/sweep.h"
#include "models/run/log_line.h"
#include "models/run/run_filter.h"

using namespace trainyard;

static void checkJob(const QString &text)
{
    const Job job = parseJob(text, "/nonexistent");
    checkFields(job);
    checkCommand(job);
    commandPreview(job);
    StepGraph::of(job);
    if (job.kind() == Job::Kind::Sweep && !anyBlocks(checkSweep(job)) && trialCount(job) < 50)
        sampleTrials(job);
    const QString saved = jobYaml(job);
    try {
        parseJob(saved, {});
    } catch (const Error &error) {
        qFatal("What was saved cannot be opened: %s\n%s", qPrintable(error.text()), qPrintable(saved));
    }
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    if (size == 0)
        return 0;
    const QByteArray bytes(data + 1, qsizetype(size) - 1);
    const QString text = QString::fromUtf8(bytes);
    try {
        switch (data[0]) {
        case 'c':
            simpleCommands(text);
            break;
        case 'd':
            parseDuration(text);
            break;
        case 'f':
            RunFilter{text};
            break;
        case 'i':
            IgnoreRules(text, {}).match("src/a b/c.py", false);
            break;
        case 'l':
            LogLine::decode(bytes).level();
            break;
        case 'r':
            Reference::parse(text);
            break;
        default:
            checkJob(text);
        }
    } catch (const Error &) {
        return 0; // A refusal is a right answer.
    }
    return 0;
}
