#include "child_runs.h"

#include "local_jobs.h"
#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/tr.h"
#include "models/job/pipeline.h"
#include "models/job/reference.h"
#include "models/job/sweep.h"

#include <thread>

namespace trainyard {
namespace {

class Family
{
public:
    Family(const RunFolder &parent, const RunFolder::Order &order)
        : m_parent(parent)
        , m_name(parent.name())
        , m_order(order)
        , m_root(parent.workspaceRoot())
        , m_data(m_root)
        , m_jobs(m_root, QCoreApplication::applicationFilePath(), m_data)
    {
    }

    void runTrials(const std::function<void()> &pause)
    {
        const QList<Trial> trials = sampleTrials(m_order.job);
        const int atOnce = m_order.job.integer("limits.max_concurrent_trials", 1);
        for (qsizetype next = 0; countActive() > 0 || next < trials.size(); pause()) {
            for (; next < trials.size() && countActive() < atOnce; ++next) {
                Job job = trialJob(m_order.job, trials[next]);
                tagWithTrial(job, trials[next]);
                start(job, QString::number(next), Tr::tr("Trial %1").arg(next + 1));
            }
        }
        if (namesWith(RunStatus::Completed).isEmpty())
            throw Error(Tr::tr("No trial completed."));
    }

    void runSteps(const std::function<void()> &pause)
    {
        const StepGraph graph = StepGraph::of(m_order.job);
        const bool goesOn = m_order.job.text("settings.continue_on_step_failure").toLower() != "false";
        const auto hasCompleted = [&](qsizetype step) {
            return m_statuses.value(graph.steps[step]) == RunStatus::Completed;
        };
        for (bool isBusy = true; isBusy; pause()) {
            isBusy = countActive() > 0;
            if (!goesOn && !namesWith(RunStatus::Failed).isEmpty())
                break;
            for (qsizetype i = 0; i < graph.steps.size(); ++i) {
                if (!m_statuses.contains(graph.steps[i]) && std::ranges::all_of(graph.needs[i], hasCompleted)) {
                    start(bound(graph.steps[i]), graph.steps[i], graph.steps[i]);
                    isBusy = true;
                }
            }
        }
        if (const QStringList failed = namesWith(RunStatus::Failed) + namesWith(RunStatus::Canceled); !failed.isEmpty())
            throw Error(Tr::tr("The step %1 did not complete.").arg(failed.first()),
                        folderOf(failed.first()).load().error);
    }

    void cancelAll()
    {
        for (const QString &part : m_statuses.keys()) {
            if (!isFinal(m_statuses[part]))
                folderOf(part).requestCancel();
        }
        while (countActive() > 0)
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }

private:
    QString nameOf(const QString &part) const { return m_name + '_' + part; }
    RunFolder folderOf(const QString &part) const { return m_parent.sibling(nameOf(part)); }
    QStringList namesWith(RunStatus status) const { return m_statuses.keys(status); }

    qsizetype countActive()
    {
        qsizetype active = 0;
        for (const auto [part, status] : m_statuses.asKeyValueRange()) {
            if (isFinal(status))
                continue;
            const Run run = folderOf(part).load();
            status = run.status;
            if (run.isFinished())
                log(run.title() + ": " + runStatusLabel(status));
            else
                ++active;
        }
        return active;
    }

    void log(const QString &line) const
    {
        QFile file(m_parent.logPath("user_logs/std_log.txt"));
        openFile(file, QIODevice::Append);
        writeAll(file, line.toUtf8() + '\n');
    }

    // The step with what its bindings stand for in their place.
    Job bound(const QString &name) const
    {
        Job step = stepOf(m_order.job, name);
        for (const JobInput &input : step.inputs()) {
            const std::optional<Binding> binding = Binding::parse(input.text());
            if (binding && !binding->step.isEmpty())
                step.setText(input.key() / "path", runOutputUri(nameOf(binding->step), binding->name));
            else if (binding)
                step.root.ensure(input.key()).assign(m_order.job.root.at(KeyPath("inputs") / binding->name));
        }
        for (const QString &output : step.outputNames()) {
            const KeyPath key = KeyPath("outputs") / output;
            if (const auto binding = Binding::parse(step.text(key) + step.text(key / "path"))) {
                step.setText(key / "path", runOutputUri(m_name, binding->name));
                step.setText(key / "type", m_order.job.text(KeyPath("outputs") / binding->name / "type"));
            }
        }
        return step;
    }

    void start(Job job, const QString &part, const QString &title)
    {
        job.isStep = false;
        job.setText("name", nameOf(part));
        job.setText("display_name", title);
        job.setText("parent_job_name", m_name);
        job.setText("experiment_name", m_order.job.text("experiment_name"));
        Progress progress;
        m_statuses[part] = m_jobs.submit({job, m_order.submissionId}, progress, {}).status;
        log(Tr::tr("%1: started as the run %2, which has its logs").arg(title, nameOf(part)));
    }

    const RunFolder m_parent;
    const QString m_name;
    const RunFolder::Order &m_order;
    const QString m_root;
    LocalData m_data;
    LocalJobs m_jobs;
    QMap<QString, RunStatus> m_statuses; ///< By trial number or step name.
};

} // namespace

std::optional<RunFolder> starterOf(const RunFolder &run, const RunFolder::Order &order)
{
    const QString parent = order.job.text("parent_job_name");
    if (parent.isEmpty() || run.sibling(parent).order().submissionId != order.submissionId)
        return std::nullopt;
    return run.sibling(parent);
}

void runChildren(const RunFolder &parent, const RunFolder::Order &order, const std::function<void()> &pause)
{
    Family family(parent, order);
    try {
        order.job.kind() == Job::Kind::Sweep ? family.runTrials(pause) : family.runSteps(pause);
    } catch (const Error &) {
        family.cancelAll();
        throw;
    }
}

} // namespace trainyard
