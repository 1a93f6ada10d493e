#pragma once

#include "models/items/list_model.h"
#include "ui/shell/shell.h"

class QBoxLayout;

namespace trainyard {

class MetricsPanel;
class ParallelCoordinates;
class Table;

/// A sweep's leaderboard, its trials' settings side by side, and the curves of the leaders.
class TrialsPanel : public StateView
{
    Q_OBJECT

public:
    TrialsPanel(Shell &shell, const Run &run, const Job &sweep);

private:
    TrialsPanel(Shell &shell, const Run &run, Job sweep, QWidget *content);
    void clone(const Run &trial);
    void showTrials();
    void showCoordinates();
    void showCurves(QList<Run> leaders);

    Shell &m_shell;
    const QString m_name;
    const Job m_sweep;
    QStringList m_dimensions;
    ListModel<Run> *m_model;
    Table *m_table;
    ParallelCoordinates *m_coordinates;
    QWidget *m_best;
    QBoxLayout *m_curvesSlot;
    MetricsPanel *m_curves = nullptr;
    QStringList m_charted;
};

} // namespace trainyard
