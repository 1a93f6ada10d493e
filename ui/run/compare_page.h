#pragma once

#include "models/items/list_model.h"
#include "ui/shell/shell.h"

namespace trainyard {

/// Several runs' charts on top of each other, and the last values and settings in which they differ.
class ComparePage : public Page
{
    Q_OBJECT

public:
    ComparePage(Shell &shell, const QList<Run> &runs);

signals:
    void closeRequested();

private:
    void showDifferences();

    QList<Run> m_runs;
    std::optional<QList<QStringList>> m_settings;
    ListModel<QStringList> *m_model;
    StateView *m_state;
    Task m_loading;
};

} // namespace trainyard
