#include "template_gallery.h"

#include "app/core/templates.h"
#include "job_draft.h"
#include "models/base/tr.h"
#include "models/items/list_model.h"
#include "models/job/job_file.h"
#include "ui/shell/shell.h"
#include "ui/widgets/button.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table.h"
#include "yaml_highlighter.h"

#include <QDir>
#include <QHeaderView>

namespace trainyard {
namespace {

Cell cellOf(const Template &each)
{
    const QString title = each.job.text("display_name");
    return {title.isEmpty() ? Tr::tr("Untitled") : title, {}, each.isBuiltIn() ? "file-text" : "bookmark"};
}

class Gallery : public QWidget
{
public:
    explicit Gallery(Shell &shell)
        : m_shell(shell)
        , m_model(new ListModel<Template>({{Tr::tr("Template"), cellOf}}, &Template::path, this))
        , m_list(new Table(Tr::tr("Templates"), m_model))
        , m_about(named(Tr::tr("About the template"), (new Label)->wrapping()))
        , m_text(new TextBox(Tr::tr("Template text")))
        , m_copy((new Button(Tr::tr("Copy to a folder…")))->onClick([this] { copy(); }))
        , m_delete((new Button(Tr::tr("Delete"), {}, Button::Look::Danger))->onClick([this] { remove(); }))
    {
        m_list->setFixedWidth(270);
        m_list->horizontalHeader()->hide();
        m_list->setSelectionMode(QAbstractItemView::SingleSelection);
        m_text->setReadOnly(true);
        new YamlHighlighter(m_text);
        Button *open = (new Button(Tr::tr("Use template"), {}, Button::Look::Primary))->onClick([this] { use(); });
        setLayout(row({m_list, {column({m_about, {m_text, 1}, row({m_delete, stretch, m_copy, open})}, 12), 1}}, 16));
        connect(m_list, &Table::selectionEdited, this, [this] { showCurrent(); });
        connect(m_list, &Table::activated, this, [this] { use(); });
        setEnabled(false);
        load([] {});
    }

private:
    Template current() const { return m_model->at(std::max(0, m_list->currentIndex().row())); }

    void load(const std::function<void()> &first)
    {
        m_work.start(
            [first, profile = m_shell.session().profile()](const std::stop_token &) {
                first();
                return allTemplates(profile);
            },
            [this](const QList<Template> &all) {
                m_model->setItems(all);
                setEnabled(true);
                m_list->selectRow(0);
                m_list->setFocus();
                showCurrent();
            },
            m_shell.reporter());
    }

    void showCurrent()
    {
        Template shown = current();
        m_about->say(shown.job.text("description").trimmed());
        for (const char *key : {"description", "$schema"})
            shown.job.root.remove(key);
        m_text->showText(jobYaml(shown.job));
        m_copy->setVisible(shown.isBuiltIn());
        m_delete->setVisible(!shown.isBuiltIn());
    }

    // The draft is tied to no file, so that saving it leaves the template as it is.
    void use()
    {
        m_work.start(
            [chosen = current(),
             folder = unpackedTemplatesFolder(m_shell.session().profile())](const std::stop_token &) {
                return chosen.isBuiltIn() ? loadJob(unpackTemplate(chosen.name, folder)) : chosen.job;
            },
            [this](Job job) {
                if (current().isBuiltIn())
                    job.root.remove("description");
                m_shell.draft().startOver({job});
                window()->close();
            },
            m_shell.reporter());
    }

    void copy()
    {
        choosePath(this, PathKind::Folder, Tr::tr("Choose where the template's folder goes"), {},
                   [this](const QString &folder) {
                       m_shell.draft().open([name = current().name, folder] { return unpackTemplate(name, folder); });
                       window()->close();
                   });
    }

    void remove()
    {
        confirm(this, Tr::tr("Delete the template “%1”?").arg(cellOf(current()).text),
                Tr::tr("The code that it names stays."), Tr::tr("Delete the template"),
                [this] { load([path = current().path] { QFile::remove(path); }); });
    }

    Shell &m_shell;
    ListModel<Template> *m_model;
    Table *m_list;
    Label *m_about;
    TextBox *m_text;
    Button *m_copy;
    Button *m_delete;
    Task m_work;
};

} // namespace

void openTemplateGallery(Shell &shell, QWidget *parent)
{
    openDialog(parent, Tr::tr("Templates"), column({new Gallery(shell)}), {920, 560});
}

void saveAsTemplate(Shell &shell, const Job &job)
{
    Task::inOrder([profile = shell.session().profile(), job] { saveTemplate(profile, job); }, shell.reporter());
    shell.notify(Tr::tr("Saved under Templates."));
}

} // namespace trainyard
