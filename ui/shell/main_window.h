#pragma once

#include "shell.h"
#include "ui/job/job_draft.h"
#include "ui/job/submitter.h"

class QMenuBar;
class QStackedLayout;

namespace trainyard {

class JobPage;
class Sidebar;

class MainWindow : public QWidget, public Shell
{
    Q_OBJECT

public:
    explicit MainWindow(Session &session);
    ~MainWindow() override;

    Session &session() override { return m_session; }
    JobDraft &draft() override { return m_draft; }
    void showPage(PageId page) override;
    void openRun(const QString &name) override;
    void signIn(const std::optional<Account> &account) override;
    void notify(const QString &text, const Remedy &remedy = {}) override;
    void report(const Error &error) override;

    void openJobFile(const QString &path);
    void setDark(bool dark);

protected:
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent *event) override;

private:
    Page *createPage(PageId page);
    Page *currentPage() const { return m_pages.value(m_current); }
    void followSession();
    void tellOfAccidents();
    void dropWorkspacePages();
    void refresh();
    void runExample();

    // In main_window_menus.cpp.
    struct Command;
    QMenuBar *menuBar();
    QList<Command> fileCommands();
    QList<Command> editCommands();
    QList<Command> viewCommands();
    QList<Command> helpCommands();
    JobPage &showJobPage();
    void openGoTo();

    Session &m_session;
    JobDraft m_draft;
    Submitter m_submitter;
    Sidebar *m_sidebar;
    Notice *m_banner;
    QStackedLayout *m_stack;
    QHash<PageId, Page *> m_pages;
    PageId m_current = PageId::Welcome;
    bool m_hasAskedToSignIn = false;
    bool m_mayClose = false;
    Task m_example;
};

} // namespace trainyard
