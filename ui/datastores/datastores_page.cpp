#include "datastores_page.h"

#include "models/base/files.h"
#include "models/base/text.h"
#include "ui/files/file_browser.h"
#include "ui/shell/listing.h"
#include "ui/widgets/button.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/form.h"
#include "ui/widgets/label.h"
#include "ui/widgets/table.h"

#include <QDir>
#include <QMenu>

namespace trainyard {

static Cell datastoreCell(const Datastore &store)
{
    return {store.name, dotted({store.isDefault ? DatastoresPage::tr("Default") : QString(), store.kind, store.access}),
            "database"};
}

DatastoresPage::DatastoresPage(Shell &shell)
    : Page(shell)
    , m_workspace(workspace())
    , m_model(new ListModel<Datastore>({{{}, datastoreCell}}, &Datastore::name, this))
    , m_table(new Table(tr("Datastores"), m_model))
    , m_listing(new Listing(shell, m_table, m_model, tr("Filter datastores")))
    , m_browser(new FileBrowser(shell))
{
    QBoxLayout *forms = column({});
    QBoxLayout *list = column({m_listing->filterField(), {m_listing, 1}, m_listing->ageLabel()}, 8, {12, 12, 12, 12});
    if (m_workspace->localData()) {
        list->insertWidget(2,
                           (new Button(tr("Add a folder…"), "plus", Button::Look::Navigation))->onClick([this, forms] {
                               openAddForm(forms);
                           }));
        m_table->setContextMenu([this](QMenu &menu) {
            menu.addAction(
                tr("Forget this datastore"), this, [this, name = m_model->at(m_table->currentIndex())->name] {
                    m_removing.start([workspace = m_workspace,
                                      name](const std::stop_token &) { workspace->localData()->removeDatastore(name); },
                                     [this] { load(); }, this->shell().reporter());
                });
        });
    }
    QWidget *left = boxed(list);

    Label *title = (new Label({}, Tone::Text, Font::Title))->eliding();
    Label *location = (new Label({}, Tone::Muted))->eliding();
    QWidget *right = boxed(row(
        {Surface::rule(Qt::Vertical), column({row({title, {location, 1}}, 12), forms, {m_browser, 1}}, 6, pageMargins)},
        0));
    setLayout(row({left, {right, 1}}, 0));
    right->hide(); // Until there is a datastore to show, the list has the page for saying why not.
    m_table->setAsList([this](int row) { return datastoreCell(m_model->at(row)); });
    m_listing->setEmptyState("database", tr("This workspace has no datastores."));
    setFocusProxy(m_table);
    connect(m_table, &Table::selectionEdited, this, [this, title, location, left, right] {
        for (const int row : m_table->selectedRowNumbers()) {
            const Datastore &store = m_model->at(row);
            title->setText(store.name);
            location->setText(store.location);
            left->setFixedWidth(248);
            right->show();
            m_browser->open(store);
        }
    });
    load();
}

void DatastoresPage::load(const QString &toSelect)
{
    m_listing->load(
        m_workspace->info().cacheFolder + "/datastores.cache",
        [workspace = m_workspace](const std::stop_token &stop) { return workspace->data().datastores(stop); },
        [this, toSelect](QList<Datastore> stores) {
            std::ranges::sort(stores, {},
                              [](const Datastore &store) { return std::pair(!store.isDefault, store.name); });
            m_model->setItems(stores);
            if (m_model->rowOf(toSelect) >= 0)
                m_table->selectKey(toSelect);
            m_table->selectFirstIfNone();
        });
}

void DatastoresPage::refresh()
{
    load();
    m_browser->refresh();
}

void DatastoresPage::focusSearch()
{
    m_browser->focusSearch();
}

void DatastoresPage::openAddForm(QLayout *slot)
{
    auto *card = new FormCard(tr("Use a folder as a datastore"), tr("Add"));
    QLineEdit *name =
        lineEdit(tr("Datastore name"), tr("Name it as on Azure, and the same job file runs in both places"));
    QLineEdit *folder = lineEdit(tr("Datastore folder"));
    card->addRow(tr("Name"), {name});
    card->addRow(tr("Folder"), {{folder, 1}, pathChooser(folder, PathKind::Folder)});
    connect(card, &FormCard::submitted, this, [this, card, name, folder] {
        const QString path = folder->text().isEmpty() ? QString() : absolutePath(folder->text(), QDir::homePath());
        const QString chosen = name->text().trimmed();
        card->run([workspace = m_workspace, chosen,
                   path](const std::stop_token &) { workspace->localData()->addDatastore(chosen, path); },
                  [this, chosen] { load(chosen); });
    });
    card->openIn(slot);
}

void pickFromDatastore(Shell &shell, QWidget *parent, const std::function<void(const QString &)> &onPick)
{
    auto *page = new DatastoresPage(shell);
    auto *cancel = new Button(DatastoresPage::tr("Cancel"));
    auto *use = new Button(DatastoresPage::tr("Use this"), {}, Button::Look::Primary);
    QDialog *dialog = openDialog(
        parent, DatastoresPage::tr("Choose a file or folder"),
        column({{page, 1},
                Surface::rule(Qt::Horizontal),
                row({new Label(DatastoresPage::tr("With nothing selected, the open folder is used."), Tone::Muted),
                     stretch, cancel, use},
                    8, {16, 12, 16, 12})},
               0),
        {1040, 600});
    dialog->layout()->setContentsMargins({});
    cancel->onClick([dialog] { dialog->reject(); });
    use->onClick([dialog, page, onPick] {
        if (page->browser().isVisible())
            onPick(page->browser().currentUri());
        dialog->accept();
    });
}

} // namespace trainyard
