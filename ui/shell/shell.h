#pragma once

#include "app/core/live/session.h"
#include "ui/widgets/state_view.h"

class QFileDevice;

namespace trainyard {

class JobDraft;

enum class PageId { Runs, Compute, Datastores, DataAssets, Environments, Workspaces, Job, Welcome };

/// What pages may ask of the window around them.
class Shell
{
public:
    virtual ~Shell() = default;

    virtual Session &session() = 0;
    virtual JobDraft &draft() = 0;
    virtual void showPage(PageId page) = 0;
    virtual void openRun(const QString &name) = 0;
    /// Opens the sign-in form, filled in for `account` if there is one.
    virtual void signIn(const std::optional<Account> &account) = 0;
    virtual void notify(const QString &text, const Remedy &remedy = {}) = 0;
    virtual void report(const Error &error) = 0;

    Task::OnError reporter();
    /// Both go through the transfer queue.
    void saveFile(const QString &path, std::function<void(QFileDevice &, const std::stop_token &)> write);
    void download(const QString &title, const QString &folder, Existing existing,
                  std::function<QList<StoredFile>(const std::stop_token &)> list);
    /// Adds a data input to the draft, and shows the form.
    void useAsInput(const QString &uri, const QString &type);
};

class Page : public QWidget
{
    Q_OBJECT

public:
    explicit Page(Shell &shell) : m_shell(shell) {}

    virtual void refresh() {}
    virtual void focusSearch() {}

protected:
    Shell &shell() const { return m_shell; }
    Session &session() const { return m_shell.session(); }
    WorkspacePtr workspace() const { return session().workspace(); }

private:
    Shell &m_shell;
};

/// "Updated 5 s ago"
QString describeAge(const QDateTime &updated);

} // namespace trainyard
