#pragma once

#include "app/core/live/metric_watcher.h"
#include "chart.h"

class QBoxLayout;
class QLineEdit;

namespace trainyard {

class Button;
class Shell;
class StateView;

/// The live charts of one run, or of several on top of each other.
class MetricsPanel : public QWidget
{
    Q_OBJECT

public:
    MetricsPanel(Shell &shell, const QList<Run> &runs);

    /// Takes in a change of status.
    void updateRun(const Run &run);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    QLayout *toolBar();
    void refresh();
    QWidget *cardFor(const QString &name);
    void arrange(const QStringList &names);
    void showState(bool hasAny, bool hasMatches);
    void exportImage(const QList<Chart *> &charts, const QString &format);
    void exportCsv(const MetricWatcher &watcher);

    Shell &m_shell;
    QList<MetricWatcher *> m_watchers;
    ChartOptions m_options;
    QLineEdit *m_search;
    QWidget *m_grid;
    StateView *m_state;
    QMap<QString, QWidget *> m_cards;
    QStringList m_arranged;
    int m_columns = 0;
    std::optional<Error> m_problem;
    QTimer m_refreshSoon;
};

} // namespace trainyard
