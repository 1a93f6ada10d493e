#pragma once

#include "models/items/list_model.h"
#include "ui/shell/shell.h"

class QBoxLayout;

namespace trainyard {

class Combo;
class Facts;
class Label;
class Listing;
class Table;
class TextBox;

/// Data assets, or environments: the list, one version's details, and a form to add one.
class AssetsPage : public Page
{
    Q_OBJECT

public:
    AssetsPage(Shell &shell, AssetKind kind);

    void refresh() override;
    void focusSearch() override;

private:
    QWidget *detailsCard();
    void loadVersions();
    void showVersion();
    void useInJob(const QString &reference, const QString &dataType);
    void openForm(const QString &title, const AssetVersion &start);
    AssetVersion currentVersion() const;

    const WorkspacePtr m_workspace;
    AssetKind m_kind;
    Asset m_asset;
    QList<AssetVersion> m_versions;
    ListModel<Asset> *m_model;
    Table *m_table;
    Listing *m_listing;
    QBoxLayout *m_forms;
    Label *m_name;
    Combo *m_version;
    Facts *m_facts;
    TextBox *m_conda;
    StateView *m_details;
    Task m_loading;
};

} // namespace trainyard
