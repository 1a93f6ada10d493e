#pragma once

#include "app/core/live/log_watcher.h"
#include "ui/shell/shell.h"

class QStackedWidget;
class QTabBar;

namespace trainyard {

class Button;
class IconLabel;
class Label;
class LogPanel;
class MetricsPanel;
class RunDetails;
class RunFiles;
class ServicesStrip;
class Timeline;

/// One run: how it is doing and why, its charts, logs, files and settings.
class RunPage : public Page
{
    Q_OBJECT

public:
    RunPage(Shell &shell, const Run &run);

    QString runName() const { return m_run.name; }
    /// Takes in a rename or a new tag.
    void takeEdits(const Run &run);
    void refresh() override;
    void focusSearch() override;

signals:
    void closeRequested();

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    QLayout *header();
    QWidget *tabs();
    void showTab(int tab);
    void showChildren();
    void showRun();
    void explainStatus();
    void findCause();
    void loadContext();

    const WorkspacePtr m_workspace;
    Run m_run;
    std::optional<Job> m_job;
    ComputeCatalogue m_catalogue;
    std::optional<Error> m_problem;
    bool m_hasSoughtCause = false;
    LogWatcher m_watcher;
    Label *m_title;
    IconLabel *m_statusIcon;
    Label *m_status;
    Label *m_subtitle;
    Timeline *m_timeline;
    Button *m_clone;
    Button *m_cancel;
    Notice *m_notice;
    Remedy m_causeLink;
    ServicesStrip *m_services;
    QTabBar *m_tabs;
    QStackedWidget *m_stack;
    QWidget *m_children = nullptr; ///< Takes the first tab of a sweep or a pipeline.
    MetricsPanel *m_metrics;
    LogPanel *m_logs;
    RunFiles *m_files;
    RunDetails *m_details;
    Task m_loadingJob;
    Task m_loadingCatalogue;
    Task m_seekingCause;
    Task m_linking;
};

} // namespace trainyard
