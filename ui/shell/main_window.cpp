#include "main_window.h"

#include "activity_panel.h"
#include "app/core/templates.h"
#include "models/job/job_file.h"
#include "sidebar.h"
#include "status_bar.h"
#include "ui/assets/assets_page.h"
#include "ui/compute/compute_page.h"
#include "ui/datastores/datastores_page.h"
#include "ui/job/job_page.h"
#include "ui/runs/runs_page.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/tab_order.h"
#include "ui/workspaces/workspaces_page.h"
#include "welcome_page.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QScreen>
#include <QStackedLayout>

namespace trainyard {

MainWindow::MainWindow(Session &session) : m_session(session), m_draft(session.profile()), m_submitter(session, m_draft)
{
    const QJsonValue dark = session.settings().value("dark");
    applyTheme(dark.toBool(palette().color(QPalette::Window).lightness() < 128));
    m_sidebar = new Sidebar(*this);
    m_banner = named(tr("Banner"), new Notice(Notice::Closing::ByUser, {12, 12, 12, 0}));
    m_stack = new QStackedLayout;
    auto *activity = new ActivityPanel(session.activities());
    auto *status = new StatusBar(session);
    setLayout(column(
        {{row({m_sidebar, Surface::rule(Qt::Vertical), {column({m_banner, {m_stack, 1}, activity}, 0), 1}}, 0), 1},
         Surface::rule(Qt::Horizontal),
         status},
        0));
    setWindowTitle(tr("Trainyard"));
    setWindowIcon(iconFor("train-front", Tone::Accent));
    constexpr QSize frame(8, 40); // Its size is not known before the window is shown.
    if (!restoreGeometry(QByteArray::fromBase64(session.settings().value("geometry").toString().toLatin1())))
        resize(QSize(1280, 800).boundedTo(screen()->availableSize() - frame));
    setMinimumHeight(600); // Or a banner and a few transfers could push the window past the screen.

    connect(m_sidebar, &Sidebar::goToRequested, this, &MainWindow::openGoTo);
    connect(m_sidebar, &Sidebar::themeToggled, this, [this] { setDark(!theme().isDark); });
    connect(status, &StatusBar::refreshRequested, this, &MainWindow::refresh);
    connect(status, &StatusBar::activityRequested, activity,
            [activity] { activity->setVisible(activity->isHidden()); });
    followSession();
    layout()->setMenuBar(menuBar());
    showPage(session.settings().value("workspace").isString() ? PageId::Runs : PageId::Welcome);
    tellOfAccidents();
}

void MainWindow::tellOfAccidents()
{
    QStringList lines;
    for (const std::optional<Error> &problem : {m_session.settings().loadProblem(), m_draft.store().loadProblem()}) {
        if (problem)
            lines << problem->text();
    }
    const Tone tone = lines.isEmpty() ? Tone::Warning : Tone::Danger;
    if (m_submitter.takeInterruption())
        lines << tr(
            "The window closed during a submit. Submit the draft again: if its run exists, no second one starts.");
    m_banner->say(tone, lines.join('\n'));
}

// Pages use the draft and the submitter, which as members would go first.
MainWindow::~MainWindow()
{
    qDeleteAll(findChildren<Page *>(Qt::FindDirectChildrenOnly));
}

void MainWindow::followSession()
{
    connect(&m_session, &Session::workspaceChanged, this, &MainWindow::dropWorkspacePages);
    connect(&m_session, &Session::accountsChanged, this, [this] {
        if (std::exchange(m_hasAskedToSignIn, false))
            m_banner->hide();
    });
    connect(&m_session, &Session::runsStateChanged, this, [this] {
        if (const std::optional<Error> &problem = m_session.runs().problem();
            problem && problem->kind == Error::Kind::SignIn)
            report(*problem);
    });
    connect(&m_session.activities(), &Activities::failed, this, [this](const Error &error) {
        if (error.kind == Error::Kind::SignIn)
            report(error);
    });
    connect(&m_session.settings(), &DocumentStore::failed, this, reporter());
    connect(&m_draft, &JobDraft::failed, this, reporter());
    connect(&m_draft, &JobDraft::displaced, this, [this] {
        notify(tr("Your draft has been replaced."),
               {tr("Bring the draft back"),
                [this, before = m_draft.history().index() - 1] { m_draft.history().setIndex(before); }});
    });
    connect(&m_submitter, &Submitter::failed, this, [this](const Error &error) {
        if (m_current != PageId::Job || error.kind == Error::Kind::SignIn)
            report(error);
    });
    connect(&m_submitter, &Submitter::submitted, this,
            [this](const QString &workspaceId, const Run &run, bool existedAlready) {
                if (m_session.reopen(workspaceId))
                    openRun(run.name);
                if (existedAlready)
                    notify(tr("An earlier attempt had already created this run, so no second one was started."));
            });
}

Page *MainWindow::createPage(PageId page)
{
    switch (page) {
    case PageId::Runs:
        return new RunsPage(*this);
    case PageId::Compute:
        return new ComputePage(*this);
    case PageId::Datastores:
        return new DatastoresPage(*this);
    case PageId::DataAssets:
        return new AssetsPage(*this, AssetKind::Data);
    case PageId::Environments:
        return new AssetsPage(*this, AssetKind::Environment);
    case PageId::Workspaces:
        return new WorkspacesPage(*this);
    case PageId::Job:
        return new JobPage(*this, m_submitter);
    case PageId::Welcome:
        break;
    }
    auto *welcome = new WelcomePage(*this);
    connect(welcome, &WelcomePage::exampleRequested, this, &MainWindow::runExample);
    return welcome;
}

void MainWindow::showPage(PageId page)
{
    m_current = page;
    if (!m_pages.contains(page))
        m_stack->addWidget(m_pages[page] = createPage(page));
    m_stack->setCurrentWidget(currentPage());
    currentPage()->setFocus();
    m_sidebar->setCurrent(page);
}

void MainWindow::dropWorkspacePages()
{
    for (Page *page : std::exchange(m_pages, {})) {
        m_stack->removeWidget(page);
        page->hide();
        m_session.disconnect(page);
        page->deleteLater();
    }
    m_banner->hide();
    m_hasAskedToSignIn = false;
    const bool staysOpen = m_current == PageId::Job || m_current == PageId::Compute || m_current == PageId::Datastores;
    showPage(staysOpen ? m_current : PageId::Runs);
}

void MainWindow::openRun(const QString &name)
{
    showPage(PageId::Runs);
    static_cast<RunsPage *>(currentPage())->open(name);
}

void MainWindow::openJobFile(const QString &path)
{
    showPage(PageId::Job);
    m_draft.open([path] { return path; });
}

void MainWindow::signIn(const std::optional<Account> &account)
{
    const PageId before = m_current;
    showPage(PageId::Workspaces);
    static_cast<WorkspacesPage *>(currentPage())->signIn(account, [this, before, isRenewal = account.has_value()] {
        if (!isRenewal)
            return;
        showPage(before);
        currentPage()->refresh();
        m_submitter.resume();
    });
}

void MainWindow::notify(const QString &text, const Remedy &remedy)
{
    m_banner->say(Tone::Accent, text, remedy);
    QTimer::singleShot(std::chrono::seconds(10), this, [this, text] {
        if (m_banner->text() == text)
            m_banner->hide();
    });
}

void MainWindow::report(const Error &error)
{
    const std::optional<Account> account = m_session.account();
    if (error.kind != Error::Kind::SignIn || !account || account->method == Account::Method::Environment)
        m_banner->say(Tone::Danger, error.text());
    else if (!std::exchange(m_hasAskedToSignIn, true))
        m_banner->say(Tone::Warning, error.text(), {tr("Sign in again"), [this, account] { signIn(account); }});
}

void MainWindow::setDark(bool dark)
{
    applyTheme(dark);
    m_session.settings().setValue("dark", dark);
}

void MainWindow::refresh()
{
    m_session.runs().refresh();
    currentPage()->refresh();
}

void MainWindow::runExample()
{
    m_example.start(
        [profile = m_session.profile()](const std::stop_token &) { return loadJob(unpackExample(profile)); },
        [this](const Job &job) { m_submitter.submit(job, m_session.localWorkspace()); }, reporter());
}

bool MainWindow::focusNextPrevChild(bool next)
{
    return moveFocus(this, next);
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    if (!m_mayClose && (m_session.activities().unfinishedCount() > 0 || m_submitter.isBusy())) {
        event->ignore();
        return confirm(this, tr("Quit while work is in progress?"), tr("Uploads and downloads stop. Runs carry on."),
                       tr("Quit"), [this] {
                           m_mayClose = true;
                           close();
                       });
    }
    m_session.settings().setValue("geometry", QString::fromLatin1(saveGeometry().toBase64()));
}

} // namespace trainyard
