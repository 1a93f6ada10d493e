#include "workspaces_page.h"

#include "models/base/text.h"
#include "ui/shell/layout_memory.h"
#include "ui/shell/listing.h"
#include "ui/widgets/button.h"
#include "ui/widgets/facts.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table.h"
#include "workspace_forms.h"

#include <QLineEdit>
#include <QScrollArea>

namespace trainyard {

static WorkspaceListing listAll(Directory &directory, const QList<Account> &accounts, const std::stop_token &stop)
{
    WorkspaceListing all;
    for (const Account &account : accounts) {
        try {
            const WorkspaceListing own = directory.workspaces(account, stop);
            all.workspaces += own.workspaces;
            all.subscriptions += own.subscriptions;
            all.refusals += own.refusals;
        } catch (const Error &error) {
            // With no network, the cached list is better than an empty one.
            if (error.kind == Error::Kind::Stopped || error.kind == Error::Kind::Network)
                throw;
            all.refusals << account.title() + ": " + error.text();
        }
    }
    return all;
}

WorkspacesPage::WorkspacesPage(Shell &shell)
    : Page(shell)
    , m_model(new ListModel<WorkspaceAddress>(
          columns(), &WorkspaceAddress::id, this,
          [](const WorkspaceAddress &each) {
              return QStringList{each.name, each.group, each.subscriptionName, each.location}.join(' ');
          }))
    , m_table(remembered(shell, "workspaces", new Table(tr("Workspaces"), m_model, {140, 150, 110})))
    , m_listing(new Listing(shell, m_table, m_model, tr("Filter workspaces")))
    , m_forms(column({}))
    , m_refusals(named(tr("Refusals"), new Notice))
{
    m_create = (new Button(tr("New workspace…"), "plus"))->onClick([this] {
        openNewWorkspaceForm(this->shell(), m_forms, m_found.subscriptions);
    });
    setLayout(
        column({row({new Label(tr("Workspaces"), Tone::Text, Font::Title),
                     {m_listing->ageLabel(), 1},
                     m_listing->filterField(),
                     (new Button(tr("Open by name…")))->onClick([this] { openByNameForm(this->shell(), m_forms); }),
                     m_create},
                    12),
                m_forms,
                m_refusals,
                {row({{m_listing, 1}, sideColumn()}, 12), 1}},
               12, pageMargins));
    m_table->setContextMenu([this](QMenu &menu) {
        menu.addAction(tr("Open"), this, &WorkspacesPage::open);
        addCheckable(menu, tr("Favourite"), m_favourite->isChecked(), [this](bool) { m_favourite->click(); });
    });
    setFocusProxy(m_table);
    connect(m_table, &Table::selectionEdited, this, &WorkspacesPage::showSelection);
    connect(m_table, &Table::activated, this, &WorkspacesPage::open);
    connect(&session(), &Session::accountsChanged, this, &WorkspacesPage::showAccounts);
    connect(&session().activities(), &Activities::ended, this, &WorkspacesPage::refresh);
    showAccounts();
}

QList<ListModel<WorkspaceAddress>::Column> WorkspacesPage::columns()
{
    const auto muted = [](QString WorkspaceAddress::*member) {
        return [member](const WorkspaceAddress &each) { return Cell{.text = each.*member, .tone = Tone::Muted}; };
    };
    return {{tr("Name"),
             [this](const WorkspaceAddress &each) {
                 const bool isFavourite = session().isFavourite(each);
                 return Cell{each.name, each.kind == "Default" ? QString() : each.kind, isFavourite ? "star" : "cloud",
                             isFavourite ? Tone::Warning : Tone::Muted};
             }},
            {tr("Resource group"), muted(&WorkspaceAddress::group)},
            {tr("Subscription"), muted(&WorkspaceAddress::subscriptionName)},
            {tr("Region"), muted(&WorkspaceAddress::location)}};
}

QWidget *WorkspacesPage::sideColumn()
{
    m_facts = new Facts({}, 80, Font::Small);
    m_favourite = (new Button(tr("Favourite"), "star"))->toggling([this](bool isOn) {
        session().setFavourite(*selected(), isOn);
        showListing(m_found);
    });
    const QMargins margins(16, 14, 16, 14);
    m_details = new Surface(
        Surface::Kind::Card,
        column({m_facts,
                row({(new Button(tr("Open"), {}, Button::Look::Primary))->onClick([this] { open(); }), m_favourite})},
               12, margins));
    m_accounts = column({}, 10);
    Button *add = (new Button(tr("Add account"), "plus", Button::Look::Link))->onClick([this] { signIn({}); });
    QScrollArea *side = scrolling(boxed(column(
        {new Surface(Surface::Kind::Card,
                     column({new Label(tr("Accounts"), Tone::Text, Font::Heading), m_accounts, add}, 10, margins)),
         m_details, stretch},
        12)));
    side->setFixedWidth(400);
    side->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_details->hide();
    return side;
}

void WorkspacesPage::signIn(const std::optional<Account> &account, const std::function<void()> &onSignedIn)
{
    openSignInForm(shell(), m_forms, account, onSignedIn);
}

void WorkspacesPage::focusSearch()
{
    m_listing->filterField()->setFocus();
}

void WorkspacesPage::showAccounts()
{
    clearLayout(m_accounts);
    const QList<Account> accounts = session().accounts();
    for (const Account &account : accounts) {
        const bool isOurs = account.method != Account::Method::Environment;
        const QString detail = isOurs ? dotted({account.user.isEmpty() ? account.clientId : account.methodLabel(),
                                                account.cloud == Account().cloud ? QString() : account.cloud})
                                      : tr("From the AZURE_* variables");
        QBoxLayout *line = row({new IconLabel("circle-user"),
                                {column({(new Label(account.title()))->eliding(),
                                         (new Label(detail, Tone::Muted, Font::Small))->eliding()},
                                        0),
                                 1}});
        if (isOurs) {
            line->addWidget(
                Button::iconOnly(tr("Sign in again"), "refresh-cw")->onClick([this, account] { signIn(account); }));
            line->addWidget(
                Button::iconOnly(tr("Sign out"), "log-out")->onClick([this, account] { session().signOut(account); }));
        }
        m_accounts->addLayout(line);
    }
    if (accounts.isEmpty())
        m_listing->setEmptyState("cloud", tr("Sign in to see your workspaces."),
                                 {tr("Sign in to Azure"), [this] { signIn({}); }});
    else
        m_listing->setEmptyState("cloud", tr("Your accounts can see no workspace."),
                                 {tr("Open one by name"), [this] { openByNameForm(shell(), m_forms); }});
    m_listing->reset();
    showListing({});
    refresh();
}

void WorkspacesPage::refresh()
{
    m_listing->load(
        session().profile().workspaceListCache(),
        [directory = session().directory(), accounts = session().accounts()](const std::stop_token &stop) {
            return listAll(*directory, accounts, stop);
        },
        [this](const WorkspaceListing &listing) { showListing(listing); });
}

void WorkspacesPage::showListing(const WorkspaceListing &listing)
{
    m_found = listing;
    QSet<QString> accounts;
    for (const Account &account : session().accounts())
        accounts.insert(account.id());
    QList<WorkspaceAddress> workspaces = listing.workspaces;
    workspaces.removeIf([&accounts](const WorkspaceAddress &each) { return !accounts.contains(each.accountId); });
    std::ranges::sort(workspaces, {}, &WorkspaceAddress::name);
    std::ranges::stable_partition(workspaces,
                                  [this](const WorkspaceAddress &each) { return session().isFavourite(each); });
    m_model->setItems(workspaces);
    m_refusals->say(Tone::Warning, listing.refusals.mid(0, 4).join('\n'));
    m_create->setEnabled(!listing.subscriptions.isEmpty());
    showSelection();
}

const WorkspaceAddress *WorkspacesPage::selected() const
{
    const QList<int> rows = m_table->selectedRowNumbers();
    return rows.isEmpty() ? nullptr : &m_model->at(rows.first());
}

void WorkspacesPage::showSelection()
{
    const WorkspaceAddress *address = selected();
    m_details->setVisible(address);
    if (!address)
        return;
    m_favourite->setChecked(session().isFavourite(*address));
    m_facts->setPairs({{tr("Name"), address->name},
                       {tr("Kind"), address->kind},
                       {tr("Group"), address->group},
                       {tr("Region"), address->location},
                       {tr("Subscription"), address->subscription},
                       {tr("Tenant"), address->tenant},
                       {tr("Account"), session().accountWithId(address->accountId).value_or(Account()).title()}});
}

void WorkspacesPage::open()
{
    if (const WorkspaceAddress *address = selected()) {
        session().open(WorkspaceAddress(*address));
        shell().showPage(PageId::Runs);
    }
}

} // namespace trainyard
