#pragma once

#include "activities.h"
#include "app/core/directory.h"
#include "app/core/profile.h"
#include "document_store.h"
#include "run_list.h"

namespace trainyard {

/// What one window works with: the accounts, the workspaces known through them, and the one that is open.
class Session : public QObject
{
    Q_OBJECT

public:
    Session(Profile profile, WorkspacePtr local, std::shared_ptr<Directory> directory);

    const Profile &profile() const { return m_profile; }
    DocumentStore &settings() { return m_settings; }
    Activities &activities() { return m_activities; }
    std::shared_ptr<Directory> directory() const { return m_directory; }

    WorkspacePtr workspace() const { return m_current->workspace; }
    WorkspacePtr localWorkspace() const { return m_local; }
    RunList &runs() const { return *m_current->runs; }
    /// Nothing on This computer.
    std::optional<Account> account() const { return accountWithId(m_current->accountId); }

    QList<Account> accounts() const;
    std::optional<Account> accountWithId(const QString &id) const;
    /// After a sign-in, first or repeated.
    void addAccount(const Account &account);
    void signOut(const Account &account);

    /// The favourites, and then those opened lately.
    QList<WorkspaceAddress> shortlist() const;
    bool isFavourite(const WorkspaceAddress &address) const;
    void setFavourite(const WorkspaceAddress &address, bool isFavourite);
    void open(const WorkspaceAddress &address);
    void openLocal();
    /// One that has been open in this session. Returns whether it still can be.
    bool reopen(const QString &workspaceId);

    /// Remembers the run as the user's own.
    void noteSubmitted(const QString &workspaceId, const Run &run);

signals:
    void workspaceChanged();
    void accountsChanged();
    void runsChanged();
    void runsStateChanged();
    /// One of the user's runs has ended, or logged NaN.
    void attention(const QString &title, const QString &text, const QString &workspaceId, const QString &runName);

private:
    struct Opened
    {
        WorkspacePtr workspace;
        QString accountId;
        std::unique_ptr<RunList> runs;
    };

    void switchTo(const WorkspacePtr &workspace, const QString &accountId);
    void tellOfChange(const Opened &opened, const Run &before, const Run &after);
    QList<WorkspaceAddress> addresses(const QString &key) const;

    const Profile m_profile;
    const WorkspacePtr m_local;
    const std::shared_ptr<Directory> m_directory;
    DocumentStore m_settings;
    Activities m_activities;
    std::map<QString, Opened> m_opened;
    Opened *m_current = nullptr;
    QSet<QString> m_ownRuns;
};

} // namespace trainyard
