#pragma once

#include "models/items/list_model.h"
#include "ui/shell/shell.h"

class QLayout;

namespace trainyard {

class FileBrowser;
class Listing;
class Table;

class DatastoresPage : public Page
{
    Q_OBJECT

public:
    explicit DatastoresPage(Shell &shell);

    FileBrowser &browser() const { return *m_browser; }
    void refresh() override;
    void focusSearch() override;

private:
    void load(const QString &toSelect = {});
    void openAddForm(QLayout *slot);

    const WorkspacePtr m_workspace;
    ListModel<Datastore> *m_model;
    Table *m_table;
    Listing *m_listing;
    FileBrowser *m_browser;
    Task m_removing;
};

/// The same page in a dialog, which gives the URI of the chosen file or folder.
void pickFromDatastore(Shell &shell, QWidget *parent, const std::function<void(const QString &)> &onPick);

} // namespace trainyard
