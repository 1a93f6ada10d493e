#include "checks_panel.h"

#include "app/core/submitting.h"
#include "fixes.h"
#include "models/base/text.h"
#include "models/job/command.h"
#include "models/job/compute_checks.h"
#include "models/job/job_file.h"
#include "models/job/pipeline.h"
#include "models/job/sweep.h"
#include "ui/widgets/button.h"
#include "ui/widgets/label.h"

#include <QProgressBar>
#include <QRegularExpression>
#include <QScrollArea>

namespace trainyard {

constexpr qsizetype mostFindings = 30;

static Label *heading(const QString &text)
{
    return new Label(text, Tone::Text, Font::Heading);
}

static QString describe(const JobChange &change)
{
    const QString key = change.key.toString();
    if (change.after.isEmpty())
        return ChecksPanel::tr("%1: removed").arg(key);
    if (change.before.isEmpty() || change.key == "code")
        return ChecksPanel::tr("%1: %2").arg(key, change.after);
    const QStringList shown = whereTheyDiffer({change.before, change.after});
    return ChecksPanel::tr("%1: %2 → %3").arg(key, shown.first(), shown.last());
}

ChecksPanel::ChecksPanel(FormBinder &form, Submitter &submitter, std::function<int(const KeyPath &)> lineOf)
    : Surface(Kind::Panel)
    , m_form(form)
    , m_submitter(submitter)
    , m_lineOf(std::move(lineOf))
    , m_findings(column({}, 12))
    , m_preview(named(tr("What will run"), (new Label({}, Tone::Text, Font::Mono))->wrapping()))
    , m_cost(named(tr("Estimated cost"), (new Label)->wrapping()))
    , m_costSection(boxed(column({heading(tr("Estimated cost")), m_cost})))
    , m_changes(column({}))
{
    setAccessibleName(tr("Checks"));
    setFixedWidth(340);
    QScrollArea *scroller = scrolling(boxed(column(
        {column({heading(tr("Checks")), m_findings}, 12),
         column({heading(tr("What will run")), new Surface(Kind::Card, column({m_preview}, 0, {12, 10, 12, 10}))}),
         m_costSection, m_changes, stretch},
        24, {20, 20, 20, 0})));
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setLayout(column({{scroller, 1}, submitArea()}));

    m_checkSoon.setSingleShot(true);
    m_checkSoon.callOnTimeout(this, &ChecksPanel::recheck);
    // Quick checks wait a moment for the slow ones, so that the list does not flicker.
    m_showSoon.setSingleShot(true);
    m_showSoon.callOnTimeout(this, [this] { m_form.setFindings(m_soFar); });
    m_progressClock.callOnTimeout(this, &ChecksPanel::showBusy);
    connect(&form, &FormBinder::findingsChanged, this, &ChecksPanel::showFindings);
    connect(&form, &FormBinder::diskChanged, this, &ChecksPanel::recheck);
    connect(&form.shell().draft(), &JobDraft::changed, m_outcome, &QWidget::hide);
    connect(&submitter, &Submitter::busyChanged, this, &ChecksPanel::showBusy);
    connect(&submitter, &Submitter::blocked, this, [this](const Findings &findings) {
        m_checking.stop();
        m_checkSoon.stop();
        m_showSoon.stop();
        m_form.setFindings(findings);
    });
    connect(&submitter, &Submitter::failed, this, [this](const Error &error) {
        m_outcome->say(error.kind == Error::Kind::Stopped ? Tone::Muted : Tone::Danger, error.text());
    });
    form.watch(this, [this] { showJob(); });
    showBusy();
}

QLayout *ChecksPanel::submitArea()
{
    Session &session = m_form.shell().session();
    Button *submitButton = (new Button(tr("Submit"), {}, Button::Look::Primary))->onClick([this] { submit(); });
    submitButton->setToolTip(QKeySequence(Qt::CTRL | Qt::Key_Return).toString(QKeySequence::NativeText));
    QList<LayoutItem> buttons{{submitButton, 1}};
    if (session.workspace() != session.localWorkspace())
        buttons.prepend((new Button(tr("Try on this computer")))->onClick([this, &session] {
            m_submitter.submit(m_form.job(), session.localWorkspace());
        }));
    m_idle = boxed(row(buttons));
    m_stage = (new Label({}, Tone::Muted))->eliding();
    m_bar = new QProgressBar;
    m_bar->setFixedHeight(8);
    m_busy =
        boxed(row({{column({m_stage, m_bar}, 2), 1},
                   named(tr("Cancel the submit"), new Button(tr("Cancel")))->onClick([this] { m_submitter.cancel(); })},
                  12));
    m_outcome = named(tr("Submit outcome"), new Notice);
    return column({m_outcome, m_idle, m_busy}, 10, {20, 4, 20, 20});
}

void ChecksPanel::submit()
{
    if (m_idle->isEnabled())
        m_submitter.submit(m_form.job(), m_form.shell().session().workspace());
}

void ChecksPanel::showBusy()
{
    const Progress &progress = m_submitter.progress();
    const bool isBusy = m_submitter.isBusy();
    m_idle->setVisible(!isBusy);
    m_busy->setVisible(isBusy);
    m_stage->setText(progress.stage() + "…");
    m_bar->setValue(int(100 * progress.bytesDone / std::max<qint64>(1, progress.bytesTotal)));
    if (isBusy)
        m_outcome->hide();
    isBusy ? m_progressClock.start(100) : m_progressClock.stop();
}

void ChecksPanel::showEvent(QShowEvent *)
{
    recheck();
}

// Files may have been edited while another window was in front.
void ChecksPanel::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::ActivationChange && isActiveWindow() && !m_submitter.isBusy() && m_outcome->isHidden())
        m_checkSoon.start(0);
}

void ChecksPanel::recheck()
{
    if (!isVisible())
        return;
    // An empty form is not yet a mistake.
    if (m_form.job().root.children.empty()) {
        m_checking.stop();
        return m_form.setFindings({});
    }
    m_checking.start(
        [this, workspace = m_form.shell().session().workspace(), job = m_form.job()](const std::stop_token &stop) {
            return runChecks(workspace->jobs(), job, stop, [&](const Findings &soFar) {
                Task::post(stop, [this, soFar] {
                    m_soFar = soFar;
                    if (!m_showSoon.isActive())
                        m_showSoon.start(250);
                });
            });
        },
        [this](const Findings &findings) {
            m_showSoon.stop();
            m_form.setFindings(findings);
        },
        m_form.shell().reporter());
}

QWidget *ChecksPanel::findingRow(const Finding &finding)
{
    const auto [icon, tone] =
        std::array<std::pair<const char *, Tone>, 4>{{{"circle-x", Tone::Danger},
                                                      {"triangle-alert", Tone::Warning},
                                                      {"circle-help", Tone::Muted},
                                                      {"circle-check", Tone::Success}}}[size_t(finding.severity)];
    const bool isProblem = finding.severity <= Finding::Severity::Warning;
    QBoxLayout *text = column({(new Label(finding.message))->wrapping()}, 1);
    if (!finding.detail.isEmpty())
        text->addWidget((new Label(finding.detail, Tone::Muted))->wrapping());
    QBoxLayout *links = row({}, 12);
    for (const Fix &fix : finding.fixes) {
        // A fix holds a whole new value, so it must not be applied to a job that has changed since.
        links->addWidget((new Button(fix.label, {}, Button::Look::Link))->onClick([this, field = finding.field, fix] {
            if (fix.kind != Fix::Kind::SetField || !m_checkSoon.isActive())
                carryOut(m_form, this, field, fix);
        }));
    }
    if (const int line = m_lineOf(finding.field); isProblem && (line > 0 || finding.fixes.isEmpty()))
        links->addWidget((new Button(line > 0 ? tr("Line %1").arg(line) : tr("Go to %1").arg(finding.field.toString()),
                                     {}, Button::Look::Link))
                             ->onClick([this, field = finding.field] { m_form.reveal(field); }));
    links->addStretch();
    text->addLayout(links);
    return boxed(row({column({new IconLabel(icon, tone), stretch}, 0), {text, 1}}));
}

void ChecksPanel::showFindings()
{
    clearLayout(m_findings);
    for (const Finding &finding : m_form.findings().mid(0, mostFindings))
        m_findings->addWidget(findingRow(finding));
    if (m_form.job().root.children.empty())
        m_findings->addWidget(
            (new Label(tr("Mistakes show here as you type, before they cost anything."), Tone::Muted))->wrapping());
    else if (m_form.findings().isEmpty())
        m_findings->addWidget(findingRow({Finding::Severity::Passed, {}, tr("No mistakes found")}));
}

void ChecksPanel::showJob()
{
    // Each option on a line of its own, but never a break inside quotes.
    static const QRegularExpression beforeOption(R"re((?:'[^']*'|"[^"]*")(*SKIP)(*F)| +(?=--\w))re");
    const Job &job = m_form.job();
    const auto previewOf = [](const Job &each) {
        return commandPreview(each).trimmed().replace(beforeOption, " \\\n  ");
    };
    QStringList steps;
    for (const QString &name : stepNames(job)) {
        const Job step = stepOf(job, name);
        const QString what = step.text(componentKeyOf(step)) + step.text("task.entry_script") + previewOf(step);
        steps << ("# " + name + '\n' + what).trimmed();
    }
    const QString preview = steps.isEmpty() ? previewOf(job) : steps.join("\n\n");
    m_preview->setText(preview.isEmpty() ? tr("No command yet") : preview);
    m_preview->setTone(preview.isEmpty() ? Tone::Muted : Tone::Text);

    const double hourly = Placement::of(job, m_form.catalogue()).hourlyCost();
    const bool isSweep = job.kind() == Job::Kind::Sweep;
    const double hours = isSweep ? mostTrialHours(job).value_or(0) : double(job.timeLimitSeconds().value_or(0)) / 3600;
    const QString rate =
        isSweep ? tr("%1 an hour for each of %2").arg(formatDollars(hourly), countOf(trialCount(job), Noun::Trial))
        : steps.isEmpty() ? tr("%1 an hour").arg(formatDollars(hourly))
                          : tr("%1 an hour a node").arg(formatDollars(hourly));
    m_cost->setText(hours > 0 ? tr("%1, at most %2").arg(rate, formatDollars(hourly * hours))
                              : tr("%1, with no time limit").arg(rate));
    m_costSection->setVisible(hourly > 0);
    m_idle->setEnabled(!m_form.shell().draft().state().brokenYaml);
    showChanges();
    m_checking.stop();
    m_checkSoon.start(150);
}

void ChecksPanel::showChanges()
{
    clearLayout(m_changes);
    const JobDraft::State &state = m_form.shell().draft().state();
    if (!state.original || (state.original->kind() == Job::Kind::Pipeline) != (state.job.kind() == Job::Kind::Pipeline))
        return;
    m_changes->addWidget(heading(tr("Changes from “%1”").arg(state.originalTitle))->eliding());
    QStringList lines;
    std::ranges::transform(changesBetween(asNewJob(*state.original), state.job), std::back_inserter(lines), describe);
    m_changes->addWidget(named(
        tr("Changes"),
        (new Label(lines.isEmpty() ? tr("None: the same job, with the same code.") : lines.join('\n')))->wrapping()));

    const QString ran = state.original->text("code");
    const QString folder = state.original->text(codeFolderKey);
    const bool usesSameCode = state.job.text("code") == ran;
    if (folder.isEmpty())
        return;
    auto *other = new Button(usesSameCode ? tr("Use the folder as it is now") : tr("Use the code that ran"), {},
                             Button::Look::Link);
    other->onClick(
        [this, code = usesSameCode ? folder : ran] { m_form.edit([&code](Job &job) { job.setText("code", code); }); });
    m_changes->addLayout(row({other, stretch})); // By itself it would narrow the column, as Qt reckons its height.
}

} // namespace trainyard
