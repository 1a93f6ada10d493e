#include "job_page.h"

#include "checks_panel.h"
#include "models/base/files.h"
#include "models/job/pipeline.h"
#include "sections.h"
#include "template_gallery.h"
#include "ui/widgets/button.h"
#include "ui/widgets/clock.h"
#include "ui/widgets/label.h"
#include "yaml_view.h"

#include <QApplication>
#include <QFileInfo>
#include <QMenu>
#include <QScrollArea>
#include <QStackedLayout>

namespace trainyard {

enum View { FormView, TextView };

JobPage::JobPage(Shell &shell, Submitter &submitter)
    : Page(shell)
    , m_draft(shell.draft())
    , m_form(shell)
    , m_step(m_form)
    , m_views(new QStackedLayout)
    , m_yaml(new YamlView(m_draft))
{
    m_form.followDraft();
    QScrollArea *form = scrolling(sections());
    m_views->addWidget(form);
    m_views->addWidget(m_yaml);
    m_yaml->editor()->installEventFilter(&m_form);
    m_checks = new ChecksPanel(
        m_form, submitter, [this](const KeyPath &field) { return m_yaml->isVisible() ? m_yaml->lineOf(field) : 0; });
    setLayout(row({{column({header(), fileNotice(), {m_views, 1}}, 0), 1}, Surface::rule(Qt::Vertical), m_checks}, 0));

    connect(&m_form, &FormBinder::findingsChanged, this, [this] { m_yaml->mark(m_form.findings()); });
    connect(&m_form, &FormBinder::revealRequested, this, [this, form](const KeyPath &field) {
        QTimer::singleShot(10, this, [this, form, field] {
            // A key that the form has no field for can only be mended in the text.
            if (const QWidget *focused = QApplication::focusWidget();
                m_views->currentIndex() == FormView && form->widget()->isAncestorOf(focused)) {
                const QPoint middle = focused->mapTo(form->widget(), focused->rect().center());
                return form->ensureVisible(middle.x(), middle.y(), 0, 100); // With room for its message.
            }
            showView(TextView);
            m_yaml->goTo(field);
        });
        m_checks->setFocus();
    });
    connect(&m_draft.store(), &DocumentStore::saved, this, [this] {
        if (!m_saved->text().isEmpty())
            return;
        const bool differsFromFile = !m_draft.state().path.isEmpty() && m_draft.isEdited();
        m_saved->setText(differsFromFile ? tr("Edited") : tr("Draft saved"));
    });
    connect(&m_draft, &JobDraft::savedAs, this,
            [this](const QString &path) { m_saved->setText(tr("Saved to %1").arg(withTilde(path))); });
    connect(&m_draft, &JobDraft::editedOutside, this, [this](const QString &path) {
        confirm(this, tr("Overwrite %1?").arg(QFileInfo(path).fileName()),
                tr("The file has changed since it was opened here. Saving drops those changes."), tr("Overwrite"),
                [this, path] { m_draft.saveAs(path, JobDraft::OutsideEdits::Overwrite); });
    });
    connect(&m_draft, &JobDraft::changed, m_saved, &QLabel::clear);
    connect(&m_draft, &JobDraft::startedOver, form, [form] { form->ensureVisible(0, 0); });
    m_form.watch(this, [this] {
        const JobDraft::State &state = m_draft.state();
        m_title->setText(state.path.isEmpty() ? tr("New job") : QFileInfo(state.path).fileName());
        if (state.brokenYaml)
            showView(TextView);
    });
}

// The widgets use the binder, which as a member would go first.
JobPage::~JobPage()
{
    qDeleteAll(findChildren<QWidget *>(Qt::FindDirectChildrenOnly));
}

QWidget *JobPage::sections()
{
    using enum Job::Kind;
    const QList<std::pair<QWidget *, std::function<bool(const Job &)>>> parts{
        {pipelineSection(m_step), [this](const Job &) { return m_form.job().kind() == Pipeline; }},
        {codeSection(m_step), hasOwnCode},
        {parallelSection(m_step), [](const Job &job) { return job.kind() == Parallel && hasOwnCode(job); }},
        {computeSection(m_step), [](const Job &job) { return job.kind() != Pipeline; }},
        {environmentSection(m_step), hasOwnCode},
        {inputsSection(m_step), [](const Job &job) { return job.isStep || job.kind() != Pipeline; }},
        {sweepSection(m_step), [](const Job &job) { return job.kind() == Sweep; }}};
    QBoxLayout *list = column({}, 18, {24, 0, 24, 16});
    QWidget *all = boxed(list);
    for (const auto &[part, applies] : parts) {
        list->addWidget(part);
        m_step.showIf(part, [this, applies = applies] { return applies(m_step.job()); });
    }
    list->addWidget(foldedSections(m_step));
    list->addStretch();
    return all;
}

QLayout *JobPage::header()
{
    m_title = (new Label({}, Tone::Text, Font::Title))->eliding();
    m_saved = named(tr("Saved"), (new Label({}, Tone::Muted))->eliding());
    m_saved->setMinimumWidth(m_saved->fontMetrics().horizontalAdvance(tr("Draft saved")));
    m_viewChoice = new Segmented({tr("Form"), "YAML"});
    connect(m_viewChoice, &Segmented::chosen, this, &JobPage::showView);
    Button *more = Button::iconOnly(tr("Job options"), "ellipsis", Button::Look::Normal)->withMenu([this](QMenu &menu) {
        menu.addAction(tr("Start empty"), &m_draft, &JobDraft::clear);
        menu.addAction(tr("Turn into a pipeline"), this, [this] { m_draft.edit(makePipeline); })
            ->setEnabled(m_draft.job().kind() != Job::Kind::Pipeline);
        menu.addAction(tr("Save as…"), this, [this] { saveAs(); });
        menu.addAction(tr("Save as a template"), this, [this] { saveAsTemplate(shell(), m_draft.withOwnFolder()); });
    });
    return row({m_title,
                {m_saved, 1},
                (new Button(tr("Templates…")))->onClick([this] { openTemplateGallery(shell(), this); }),
                (new Button(tr("Open…")))->onClick([this] { chooseFile(); }),
                (new Button(tr("Save")))->onClick([this] { save(); }),
                more,
                m_viewChoice},
               8, {24, 16, 24, 16});
}

QWidget *JobPage::fileNotice()
{
    auto *notice = new Notice(Notice::Closing::Never, {24, 0, 24, 12});
    connect(&m_draft, &JobDraft::comparedWithFile, notice, [this, notice](JobDraft::FileChange change) {
        const QString path = m_draft.state().path;
        if (change == JobDraft::FileChange::Edited)
            notice->say(Tone::Warning, tr("The file has changes that this draft lacks."),
                        {tr("Open it again"), [this, path] { m_draft.open([path] { return path; }); }});
        else if (change == JobDraft::FileChange::Gone)
            notice->say(Tone::Warning, tr("The file has been moved or deleted."),
                        {tr("Save as…"), [this] { saveAs(); }});
        else
            notice->hide();
    });
    connect(&m_draft, &JobDraft::reread, this, [this] { m_saved->setText(tr("Updated from the file")); });
    connect(&m_draft, &JobDraft::startedOver, notice, &QWidget::hide);
    connect(&m_draft, &JobDraft::savedAs, notice, &QWidget::hide);
    every(std::chrono::seconds(1), this, [this] { m_draft.followFile(); });
    return notice;
}

void JobPage::showView(int index)
{
    // The form cannot show text that does not parse, and would lose it.
    index = m_draft.state().brokenYaml ? TextView : index;
    m_viewChoice->setCurrent(index);
    if (m_views->currentIndex() == index)
        return;
    m_views->setCurrentIndex(index);
    m_form.setFindings(m_form.findings());
}

void JobPage::chooseFile()
{
    choosePath(this, PathKind::File, tr("Open a job file"), m_draft.job().folder,
               [this](const QString &path) { m_draft.open([path] { return path; }); });
}

bool JobPage::canSave()
{
    if (m_draft.state().brokenYaml)
        shell().report(Error(tr("The text is not valid YAML yet, so it was not saved to a file. The draft keeps it.")));
    return !m_draft.state().brokenYaml;
}

void JobPage::save()
{
    if (m_draft.state().path.isEmpty())
        saveAs();
    else if (canSave())
        m_draft.saveAs(m_draft.state().path, JobDraft::OutsideEdits::Ask);
}

void JobPage::saveAs()
{
    const JobDraft::State &state = m_draft.state();
    if (canSave())
        choosePath(this, PathKind::NewFile, tr("Save the job"),
                   state.path.isEmpty() ? state.job.folder + "/job.yml" : state.path,
                   [this](const QString &path) { m_draft.saveAs(path, JobDraft::OutsideEdits::Overwrite); });
}

void JobPage::submit()
{
    m_checks->submit();
}

void JobPage::showEvent(QShowEvent *)
{
    m_draft.followFile();
    m_form.refreshCatalogue();
}

void JobPage::refresh()
{
    m_form.refreshCatalogue();
    m_checks->recheck();
}

} // namespace trainyard
