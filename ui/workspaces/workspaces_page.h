#pragma once

#include "models/items/list_model.h"
#include "ui/shell/shell.h"

class QBoxLayout;

namespace trainyard {

class Button;
class Facts;
class Listing;
class Table;

/// The accounts, and every workspace that they can see.
class WorkspacesPage : public Page
{
    Q_OBJECT

public:
    explicit WorkspacesPage(Shell &shell);

    void signIn(const std::optional<Account> &account, const std::function<void()> &onSignedIn = {});
    void refresh() override;
    void focusSearch() override;

private:
    QList<ListModel<WorkspaceAddress>::Column> columns();
    QWidget *sideColumn();
    void showAccounts();
    void showListing(const WorkspaceListing &listing);
    void showSelection();
    void open();
    const WorkspaceAddress *selected() const;

    WorkspaceListing m_found;
    ListModel<WorkspaceAddress> *m_model;
    Table *m_table;
    Listing *m_listing;
    QBoxLayout *m_forms;
    Notice *m_refusals;
    QBoxLayout *m_accounts;
    QWidget *m_details;
    Facts *m_facts;
    Button *m_favourite;
    Button *m_create;
};

} // namespace trainyard
