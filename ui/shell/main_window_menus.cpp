#include "main_window.h"

#include "about_dialog.h"
#include "manual.h"
#include "sidebar.h"
#include "ui/job/job_page.h"
#include "ui/job/template_gallery.h"
#include "ui/runs/run_finder.h"
#include "ui/runs/runs_page.h"
#include "ui/widgets/quick_pick.h"

#include <QApplication>
#include <QKeyEvent>
#include <QMenuBar>

// The menu bar and Go to, which offer the same commands.
namespace trainyard {

/// Without a title, a separator. Only those with an icon are offered by Go to.
struct MainWindow::Command
{
    bool isAvailable() const { return !condition || condition(); }

    QString title;
    QString icon;
    QKeySequence shortcut;
    std::function<void()> action;
    std::function<bool()> condition;
};

// Fields, tables and logs each know what these keys mean to them.
static void pressInFocusedWidget(QKeySequence::StandardKey key)
{
    const QKeyCombination keys = QKeySequence(key)[0];
    QKeyEvent press(QEvent::KeyPress, keys.key(), keys.keyboardModifiers());
    if (QWidget *widget = QApplication::focusWidget())
        QApplication::sendEvent(widget, &press);
}

JobPage &MainWindow::showJobPage()
{
    showPage(PageId::Job);
    return *static_cast<JobPage *>(currentPage());
}

QList<MainWindow::Command> MainWindow::fileCommands()
{
    const auto isOnJob = [this] { return m_current == PageId::Job; };
    const auto runsPage = [this] { return qobject_cast<RunsPage *>(currentPage()); };
    return {{tr("New job"), "plus", QKeySequence::New, [this] { showJobPage(); }},
            {tr("Start an empty job"), "plus", Qt::CTRL | Qt::SHIFT | Qt::Key_N,
             [this] {
                 showJobPage();
                 m_draft.clear();
             }},
            {tr("Open a job file…"), "file", QKeySequence::Open, [this] { showJobPage().chooseFile(); }},
            {tr("Templates…"), "file-text", {}, [this] { openTemplateGallery(*this, &showJobPage()); }},
            {},
            {tr("Save the job"), "download", QKeySequence::Save, [this] { showJobPage().save(); }, isOnJob},
            {tr("Save the job as…"), "download", Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { showJobPage().saveAs(); },
             isOnJob},
            {tr("Submit the job"), {}, Qt::CTRL | Qt::Key_Return, [this] { showJobPage().submit(); }, isOnJob},
            {},
            {tr("Sign in to Azure…"), "log-in", {}, [this] { signIn({}); }},
            {},
            {tr("Close the run"), "x", Qt::CTRL | Qt::Key_W, [runsPage] { runsPage()->closeRun(); },
             [runsPage] { return runsPage() && runsPage()->showsRun(); }},
            {tr("Quit"), "x", Qt::CTRL | Qt::Key_Q, [this] { close(); }}};
}

QList<MainWindow::Command> MainWindow::editCommands()
{
    const auto onHistory = [this](const QString &title, QKeySequence::StandardKey key, void (QUndoStack::*step)(),
                                  bool (QUndoStack::*canStep)() const) {
        return Command{title,
                       {},
                       key,
                       [this, step] { (m_draft.history().*step)(); },
                       [this, canStep] { return m_current == PageId::Job && (m_draft.history().*canStep)(); }};
    };
    const auto onFocus = [](const QString &title, QKeySequence::StandardKey key) {
        const QString withKeys = title + '\t' + QKeySequence(key).toString(QKeySequence::NativeText);
        return Command{.title = withKeys, .action = [key] { pressInFocusedWidget(key); }};
    };
    return {onHistory(tr("Undo"), QKeySequence::Undo, &QUndoStack::undo, &QUndoStack::canUndo),
            onHistory(tr("Redo"), QKeySequence::Redo, &QUndoStack::redo, &QUndoStack::canRedo),
            {},
            onFocus(tr("Cut"), QKeySequence::Cut),
            onFocus(tr("Copy"), QKeySequence::Copy),
            onFocus(tr("Paste"), QKeySequence::Paste),
            onFocus(tr("Select all"), QKeySequence::SelectAll),
            {},
            {tr("Find on this page"), "search", QKeySequence::Find, [this] { currentPage()->focusSearch(); },
             [this] { return m_current < PageId::Job; }}};
}

QList<MainWindow::Command> MainWindow::viewCommands()
{
    QList<Command> commands{{tr("Go to…"), {}, Qt::CTRL | Qt::Key_K, [this] { openGoTo(); }}, {}};
    for (const Destination &each : destinations())
        commands.append({each.title, each.icon, Qt::CTRL | Qt::Key(Qt::Key_1 + int(each.page)),
                         [this, each] { showPage(each.page); },
                         [this, each] { return each.isIn(*m_session.workspace()); }});
    return commands
           + QList<Command>{
               {},
               {tr("Refresh"), "refresh-cw", Qt::Key_F5, [this] { refresh(); }},
               {tr("Switch theme"), "sun-moon", {}, [this] { setDark(!theme().isDark); }},
               {tr("Full screen"), {}, Qt::Key_F11, [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); }}};
}

QList<MainWindow::Command> MainWindow::helpCommands()
{
    return {{tr("Manual"), "file-text", Qt::Key_F1, [this] { openManual(this); }},
            {tr("Run the example"), "play", {}, [this] { runExample(); }},
            {tr("About Trainyard"), "info", {}, [this] { openAboutDialog(this); }}};
}

QMenuBar *MainWindow::menuBar()
{
    auto *bar = new QMenuBar;
    for (const auto &[title, commands] : {std::pair(tr("&File"), fileCommands()),
                                          {tr("&Edit"), editCommands()},
                                          {tr("&View"), viewCommands()},
                                          {tr("&Help"), helpCommands()}}) {
        QMenu *menu = bar->addMenu(title);
        for (const Command &command : commands) {
            QAction *action = menu->addAction(command.title, command.shortcut, this, [command] {
                if (command.isAvailable())
                    command.action();
            });
            action->setSeparator(command.title.isEmpty());
            // It is greyed only while it shows, since a disabled action's shortcut would stay off.
            connect(menu, &QMenu::aboutToShow, action,
                    [action, command] { action->setEnabled(command.isAvailable()); });
            connect(menu, &QMenu::aboutToHide, action, [action] { action->setEnabled(true); });
        }
    }
    return bar;
}

void MainWindow::openGoTo()
{
    QList<QuickPick::Entry> entries;
    for (const Command &command : viewCommands() + fileCommands() + editCommands() + helpCommands()) {
        if (!command.icon.isEmpty() && command.isAvailable())
            entries.append(
                {{command.title, command.shortcut.toString(QKeySequence::NativeText), command.icon}, command.action});
    }
    entries.append(
        {{m_session.localWorkspace()->info().name, tr("Workspace"), "laptop"}, [this] { m_session.openLocal(); }});
    for (const WorkspaceAddress &address : m_session.shortlist())
        entries.append({{address.name, tr("Workspace"), "cloud"}, [this, address] { m_session.open(address); }});
    new QuickPick(this, tr("Go to a run, page or action"), entries,
                  runFinder(m_session, [this](const Run &run) { openRun(run.name); }));
}

} // namespace trainyard
