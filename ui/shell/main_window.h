#pragma once

#include "shell.h"
#include "ui/job/job_draft.h"
#include "ui/job/submitter.h"

class QStackedLayout;

namespace trainyard {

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
    void closeEvent(QCloseEvent *event) override;

private:
    Page *createPage(PageId page);
    Page *currentPage() const { return m_pages.value(m_current); }
    void followSession();
    void addCommands();
    void addCommand(const QString &title, const QString &icon, const QKeySequence &shortcut,
                    std::function<void()> action);
    void dropWorkspacePages();
    void refresh();
    void runExample();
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
