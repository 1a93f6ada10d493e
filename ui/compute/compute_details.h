#pragma once

#include "models/items/list_model.h"
#include "ui/shell/shell.h"
#include "ui/widgets/layouts.h"

class QMenu;

namespace trainyard {

class Label;
class NodePicture;

/// One cluster, instance or computer: its nodes, its problems, and what can be done to it.
class ComputeDetails : public Surface
{
    Q_OBJECT

public:
    ComputeDetails(Shell &shell, QLayout *formSlot);
    void showCompute(const Compute &compute);
    /// What its buttons do, as a menu.
    void fillMenu(QMenu &menu) const;

private:
    void showActions(const Compute &compute);
    void showNotice(const Compute &compute);
    void perform(const Compute &compute, ComputeManager::Action action);

    Shell &m_shell;
    const WorkspacePtr m_workspace;
    QLayout *const m_formSlot;
    Label *m_title;
    QBoxLayout *m_actions;
    Notice *m_notice;
    NodePicture *m_picture;
    ListModel<ComputeNode> *m_nodes;
    StateView *m_state;
    Task m_loading;
};

} // namespace trainyard
