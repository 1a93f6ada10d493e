#pragma once

#include "models/items/runs_model.h"
#include "ui/shell/shell.h"

class QBoxLayout;
class QLineEdit;
class QMenu;

namespace trainyard {

class Button;
class Table;

/// The workspace's runs: a full table, or a narrow list beside an open run.
class RunsTable : public QWidget
{
    Q_OBJECT

public:
    /// Forms open in `formSlot`, since the list has no room for them.
    RunsTable(Shell &shell, QLayout *formSlot);

    void setNarrow(bool isNarrow);
    void select(const QString &name);
    void focusSearch();

signals:
    /// One run to open, or several to compare.
    void chosen(const QList<trainyard::Run> &runs);

private:
    QLayout *toolBar();
    QList<Run> selectedRuns() const;
    void fillSelectionMenu(QMenu &menu);
    void fillColumnsMenu(QMenu &menu);
    void fillViewsMenu(QMenu &menu);
    QJsonObject currentView() const;
    void applyView(const QJsonObject &view);
    void changeView(const QString &key, const QJsonValue &value);
    void saveViewAs();
    void exportCsv();
    void showRuns();
    void showState();

    Shell &m_shell;
    RunList &m_runs;
    QLayout *const m_formSlot;
    RunsModel *m_model;
    Table *m_table;
    QLineEdit *m_filter;
    Button *m_grouping;
    Button *m_compare;
    Button *m_actions;
    QList<QWidget *> m_wideOnly;
    StateView *m_state;
    bool m_isNarrow = false;
    bool m_isSelectingItself = false;
    QJsonObject m_widths; ///< Those that the user has set, by column id.
    bool m_isApplyingView = false;
};

} // namespace trainyard
