#pragma once

#include "ui/shell/shell.h"

class QBoxLayout;

namespace trainyard {

class RunsTable;

/// The runs, and beside them the one that is open or the several that are compared.
class RunsPage : public Page
{
    Q_OBJECT

public:
    explicit RunsPage(Shell &shell);

    void open(const QString &name);
    bool showsRun() const { return m_open; }
    void closeRun() { showRuns({}); }
    void refresh() override;
    void focusSearch() override;

private:
    void showRuns(const QList<Run> &runs);
    void followList();

    RunList &m_runs;
    RunsTable *m_table;
    QBoxLayout *m_slot;
    Page *m_open = nullptr;
    QStringList m_openNames;
};

} // namespace trainyard
