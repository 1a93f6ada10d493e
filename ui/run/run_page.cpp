#include "run_page.h"

#include "app/core/live/catalogue.h"
#include "models/base/text.h"
#include "models/items/run_column.h"
#include "run_details.h"
#include "services_strip.h"
#include "steps_panel.h"
#include "timeline.h"
#include "trials_panel.h"
#include "ui/charts/metrics_panel.h"
#include "ui/files/run_files.h"
#include "ui/job/job_draft.h"
#include "ui/logs/log_panel.h"
#include "ui/runs/run_actions.h"
#include "ui/shell/layout_memory.h"
#include "ui/widgets/button.h"
#include "ui/widgets/clock.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/label.h"

#include <QStackedWidget>
#include <QTabBar>

namespace trainyard {

enum Tab { MonitorTab, MetricsTab, LogsTab, FilesTab, DetailsTab };

RunPage::RunPage(Shell &shell, const Run &run)
    : Page(shell)
    , m_workspace(workspace())
    , m_run(run)
    , m_watcher(m_workspace, run.name)
    , m_notice(named(tr("Run notice"), new Notice(Notice::Closing::ByUser)))
    , m_services(new ServicesStrip(shell))
{
    QLayout *top = header();
    QWidget *body = tabs();
    setLayout(column({top, m_notice, m_services, m_tabs, 4, {body, 1}}, 8, pageMargins));

    connect(&m_watcher, &LogWatcher::runChanged, this, [this] {
        const bool hasEnded = !m_run.isFinished() && m_watcher.run().isFinished();
        // The cache may be older than the list.
        if (m_run.isFinished() && !m_watcher.run().isFinished())
            return;
        if (m_children && m_run.status != m_watcher.run().status)
            session().runs().lookForNew();
        m_run = m_watcher.run();
        session().runs().note(m_run);
        showRun();
        if (hasEnded)
            m_files->refresh();
    });
    connect(&m_watcher, &LogWatcher::logsChanged, this, [this] {
        if (std::exchange(m_problem, {}))
            explainStatus();
        findCause();
    });
    connect(&m_watcher, &LogWatcher::failed, this, [this](const Error &error) {
        m_problem = error;
        explainStatus();
    });
    every(m_workspace->runs().pollInterval() * 15, this, [this] {
        if (m_children && !m_run.isFinished())
            session().runs().lookForNew();
    });
    every(std::chrono::seconds(1), this, [this] {
        if (!m_run.isFinished())
            m_timeline->showRun(m_run, m_catalogue.hourlyCost(m_run.compute, m_run.nodes));
    });
    showRun();
    loadContext();
}

QLayout *RunPage::header()
{
    m_title = (new Label({}, Tone::Text, Font::Title))->eliding();
    m_statusIcon = new IconLabel;
    m_status = named(tr("Status"), new Label);
    m_subtitle = (new Label({}, Tone::Muted))->eliding();
    m_timeline = new Timeline;
    m_clone = (new Button(tr("Clone"), "copy"))->onClick([this] {
        shell().draft().cloneFrom(*m_job, m_run.title());
        shell().showPage(PageId::Job);
    });
    m_clone->setEnabled(false);
    Button *studio = (new Button(tr("Studio"), "external-link"))->onClick([this] {
        m_linking.start([workspace = m_workspace, name = m_run.name](
                            const std::stop_token &stop) { return workspace->runs().studioLink(name, stop); },
                        [](const QString &link) { openLink(link); }, shell().reporter());
    });
    studio->setParent(this);
    studio->setVisible(m_workspace->can(Workspace::Ability::Studio));
    Button *up =
        Button::iconOnly(tr("Open the parent run"), "chevron-up")->onClick([this] { shell().openRun(m_run.parent); });
    up->setParent(this);
    up->setVisible(!m_run.parent.isEmpty());
    m_cancel = (new Button(tr("Cancel"), "square", Button::Look::Danger))->onClick([this] {
        cancelRuns(shell(), this, {m_run});
    });
    return column({row({up, m_title, row({m_statusIcon, m_status}, 5), stretch, m_clone, studio, m_cancel,
                        Button::iconOnly(tr("Close the run"), "x")->onClick([this] { emit closeRequested(); })}),
                   row({m_subtitle, stretch, m_timeline})},
                  10);
}

QWidget *RunPage::tabs()
{
    m_tabs = named(tr("Run views"), new QTabBar);
    m_tabs->setExpanding(false);
    m_tabs->setFocusPolicy(Qt::TabFocus);
    for (const QString &title : {tr("Monitor"), tr("Metrics"), tr("Logs"), tr("Files"), tr("Details")})
        m_tabs->addTab(title);

    QSplitter *monitor = remembered(shell(), "monitor",
                                    split(Qt::Vertical, {{m_metrics = new MetricsPanel(shell(), {m_run}), 400},
                                                         {m_logs = new LogPanel(shell(), m_watcher), 560}}));
    m_stack = new QStackedWidget;
    m_stack->addWidget(monitor);
    m_stack->addWidget(m_files = new RunFiles(shell(), m_run.name));
    m_stack->addWidget(m_details = new RunDetails);
    connect(m_tabs, &QTabBar::currentChanged, this, &RunPage::showTab);
    return m_stack;
}

void RunPage::showTab(int tab)
{
    if (tab == MonitorTab && m_children)
        return m_stack->setCurrentWidget(m_children);
    m_metrics->setVisible(tab != LogsTab);
    m_logs->setVisible(tab != MetricsTab);
    m_stack->setCurrentIndex(std::max(0, tab - LogsTab));
}

void RunPage::showChildren()
{
    if (m_children || m_job->kind() == Job::Kind::Command)
        return;
    const bool isSweep = m_job->kind() == Job::Kind::Sweep;
    m_children = isSweep ? new TrialsPanel(shell(), m_run, *m_job) : stepsPanel(shell(), m_run.name, *m_job);
    m_stack->addWidget(m_children);
    session().runs().lookForNew();
    m_tabs->setTabText(MonitorTab, isSweep ? tr("Trials") : tr("Graph"));
    showTab(m_tabs->currentIndex());
}

void RunPage::loadContext()
{
    m_loadingJob.start([workspace = m_workspace, name = m_run.name](
                           const std::stop_token &stop) { return workspace->jobs().definition(name, stop); },
                       [this](const Job &job) {
                           m_job = job;
                           m_clone->setEnabled(true);
                           m_details->showJob(job);
                           showChildren();
                           showRun();
                       },
                       [this](const Error &error) { m_clone->setToolTip(plainToolTip(error.message)); });
    fetchCatalogue(m_loadingCatalogue, m_workspace, [this](const ComputeCatalogue &catalogue) {
        m_catalogue = catalogue;
        showRun();
    });
}

void RunPage::takeEdits(const Run &run)
{
    if (run.displayName == m_run.displayName && run.tags == m_run.tags && run.status == m_run.status)
        return;
    m_run.displayName = run.displayName;
    m_run.tags = run.tags;
    m_watcher.hurry();
    showRun();
}

void RunPage::refresh()
{
    m_watcher.hurry();
    m_files->refresh();
    loadContext();
    if (m_children)
        session().runs().lookForNew();
}

void RunPage::focusSearch()
{
    if (!m_logs->isVisible())
        m_tabs->setCurrentIndex(LogsTab);
    m_logs->focusSearch();
}

void RunPage::showEvent(QShowEvent *)
{
    m_watcher.setActive(true);
}

void RunPage::hideEvent(QHideEvent *)
{
    m_watcher.setActive(false);
}

void RunPage::showRun()
{
    const Cell status = statusCell(m_run.status);
    m_title->setText(m_run.title());
    m_statusIcon->setIcon(status.icon, status.iconTone);
    m_status->setText(status.text);
    m_status->setTone(status.iconTone);
    m_subtitle->setText(dotted({m_run.experiment, m_run.compute, m_job ? m_job->distribution().summary() : QString()}));
    m_timeline->showRun(m_run, m_catalogue.hourlyCost(m_run.compute, m_run.nodes));
    m_cancel->setVisible(!m_run.isFinished());
    m_cancel->setEnabled(m_run.status != RunStatus::Canceling);
    m_metrics->updateRun(m_run);
    m_details->showRun(m_run);
    m_services->follow(m_run, m_job && !m_job->root.at("services").isNull());
    explainStatus();
}

void RunPage::explainStatus()
{
    const bool isWaiting = m_run.status == RunStatus::Queued || m_run.status == RunStatus::Preparing;
    const Compute *compute = m_catalogue.target(m_run.compute);
    if (!m_run.error.isEmpty() || m_causeLink.action)
        m_notice->keepSaying(m_run.status == RunStatus::Canceled ? Tone::Warning : Tone::Danger,
                             m_run.error.isEmpty() ? tr("The run failed.") : m_run.error, m_causeLink);
    else if (m_problem)
        m_notice->keepSaying(Tone::Warning, m_problem->text(), {tr("Try again"), [this] { refresh(); }});
    else if (isWaiting && compute && !compute->errors.isEmpty())
        m_notice->keepSaying(Tone::Warning, compute->name + ": " + compute->errors.join(' '),
                             {tr("Show compute"), [this] { shell().showPage(PageId::Compute); }});
    else
        m_notice->keepSaying(Tone::Muted, m_run.notes.join(' '));
}

void RunPage::findCause()
{
    if (m_run.status != RunStatus::Failed || !m_watcher.isComplete() || std::exchange(m_hasSoughtCause, true))
        return;
    m_seekingCause.start([logs = m_watcher.logs(),
                          error = m_run.error](const std::stop_token &stop) { return findFailure(logs, error, stop); },
                         [this](const std::optional<LogFailure> &failure) {
                             if (!failure)
                                 return;
                             m_causeLink = {tr("Show in the log of %1").arg(failure->file.label()), [this, failure] {
                                                m_tabs->setCurrentIndex(LogsTab);
                                                m_logs->showLine(failure->file, failure->line);
                                            }};
                             constexpr qsizetype shownLines = 5;
                             QStringList lines = failure->excerpt.last(std::min(shownLines, failure->excerpt.size()));
                             for (QString &line : lines)
                                 line.truncate(200);
                             m_notice->setExcerpt(lines.size() == 1 && m_run.error.contains(lines.first().trimmed())
                                                      ? QString()
                                                      : lines.join('\n'));
                             explainStatus();
                         },
                         shell().reporter());
}

} // namespace trainyard
