#pragma once

#include "models/items/list_model.h"
#include "ui/shell/shell.h"

namespace trainyard {

class ComputeDetails;
class Listing;
class Table;

class ComputePage : public Page
{
    Q_OBJECT

public:
    explicit ComputePage(Shell &shell);

    void refresh() override;
    void focusSearch() override;

protected:
    void showEvent(QShowEvent *event) override;

private:
    void showCatalogue(const ComputeCatalogue &catalogue);
    void showSelection();

    const WorkspacePtr m_workspace;
    ComputeCatalogue m_catalogue;
    ListModel<Compute> *m_model;
    ListModel<Quota> *m_quotas;
    Table *m_table;
    Listing *m_listing;
    ComputeDetails *m_details;
    QWidget *m_quotaCard;
};

} // namespace trainyard
