#include "sidebar.h"

#include "models/base/tr.h"
#include "ui/widgets/button.h"
#include "ui/widgets/table.h"

#include <QMenu>
#include <QPainter>

namespace trainyard {
namespace {

class WorkspaceButton : public Button
{
public:
    explicit WorkspaceButton(Session &session) : Button({}, {}, Look::Navigation), m_session(session)
    {
        setAccessibleName(Tr::tr("Switch workspace"));
        setToolTip(accessibleName());
        setFixedHeight(46);
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        const Workspace::Info info = m_session.workspace()->info();
        QPainter painter(this);
        const bool showsFocus = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
        paintBox(painter, rect(), underMouse() ? theme().hover : QColor(),
                 showsFocus ? theme().accent : theme().border);
        paintTwoLineCell(
            painter, rect().adjusted(0, 0, -20, 0),
            {.text = info.name, .detail = info.detail, .icon = info.icon, .iconTone = Tone::Accent, .isHeading = true});
        iconFor("chevrons-up-down", Tone::Muted).paint(&painter, {width() - 25, 0, 14, height()});
    }

private:
    Session &m_session;
};

} // namespace

bool Destination::isIn(Workspace &workspace) const
{
    return workspace.assets() || (page != PageId::DataAssets && page != PageId::Environments);
}

QList<Destination> destinations()
{
    return {{PageId::Runs, Tr::tr("Runs"), "activity"},
            {PageId::Compute, Tr::tr("Compute"), "server"},
            {PageId::Datastores, Tr::tr("Datastores"), "database"},
            {PageId::DataAssets, Tr::tr("Data assets"), "folder-kanban"},
            {PageId::Environments, Tr::tr("Environments"), "package"},
            {PageId::Workspaces, Tr::tr("Workspaces"), "layout-grid"}};
}

Sidebar::Sidebar(Shell &shell)
    : Surface(Kind::Panel)
    , m_shell(shell)
    , m_switcher(new WorkspaceButton(shell.session()))
    , m_pages(column({}, 2))
    , m_account(new Button({}, "circle-user", Button::Look::Navigation))
{
    using Look = Button::Look;
    Button *goTo = (new Button(tr("Go to…"), "search", Look::Navigation))->onClick([this] { emit goToRequested(); });
    goTo->setDetail(QKeySequence(Qt::CTRL | Qt::Key_K).toString(QKeySequence::NativeText));
    m_account->onClick(
        [this] { m_shell.session().accounts().isEmpty() ? m_shell.signIn({}) : m_shell.showPage(PageId::Workspaces); });
    setLayout(column(
        {m_switcher->withMenu([this](QMenu &menu) { fillSwitcher(menu); }),
         (new Button(tr("New job"), "plus", Look::Primary))->onClick([this] { m_shell.showPage(PageId::Job); }),
         m_pages, stretch,
         column({goTo, row({{m_account, 1},
                            Button::iconOnly(tr("Switch theme"), "sun-moon")->onClick([this] { emit themeToggled(); })},
                           0)},
                2)},
        12, {12, 12, 12, 10}));
    setFixedWidth(208);
    connect(&shell.session(), &Session::workspaceChanged, this, &Sidebar::rebuild);
    connect(&shell.session(), &Session::accountsChanged, this, &Sidebar::rebuild);
    for (const Destination &each : destinations()) {
        m_buttons[each.page] = (new Button(each.title, each.icon, Look::Navigation))->toggling([this, each](bool) {
            m_shell.showPage(each.page);
        });
        m_pages->addWidget(m_buttons[each.page]);
    }
    rebuild();
}

void Sidebar::rebuild()
{
    Session &session = m_shell.session();
    for (const Destination &each : destinations())
        m_buttons[each.page]->setVisible(each.isIn(*session.workspace()));
    const QList<Account> accounts = session.accounts();
    m_account->setLabel(accounts.isEmpty() ? tr("Sign in") : session.account().value_or(accounts.first()).title());
    m_switcher->update();
}

void Sidebar::setCurrent(PageId page)
{
    for (const auto [id, button] : m_buttons.asKeyValueRange())
        button->setChecked(id == page);
}

void Sidebar::fillSwitcher(QMenu &menu)
{
    Session &session = m_shell.session();
    const Workspace::Info local = session.localWorkspace()->info();
    menu.addAction(iconFor(local.icon), local.name, &session, &Session::openLocal);
    for (const WorkspaceAddress &address : session.shortlist())
        menu.addAction(iconFor(session.isFavourite(address) ? "star" : "cloud"),
                       menuText(address.name) + '\t' + menuText(address.group), this,
                       [&session, address] { session.open(address); });
    menu.addSeparator();
    menu.addAction(iconFor("layout-grid"), tr("All workspaces…"), this,
                   [this] { m_shell.showPage(PageId::Workspaces); });
}

} // namespace trainyard
