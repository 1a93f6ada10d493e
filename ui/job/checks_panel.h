#pragma once

#include "form_binder.h"
#include "submitter.h"

class QProgressBar;

namespace trainyard {

class Button;
class Label;

/// Beside the form: the checks as the user types, what will run, what it will cost, and Submit.
class ChecksPanel : public Surface
{
    Q_OBJECT

public:
    /// `lineOf` gives a field's line while the text view is open, and otherwise 0.
    ChecksPanel(FormBinder &form, Submitter &submitter, std::function<int(const KeyPath &)> lineOf);

    void recheck();
    void showFindings();
    void submit();

protected:
    void showEvent(QShowEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    QLayout *submitArea();
    QWidget *findingRow(const Finding &finding);
    void showJob();
    void showChanges();
    void showBusy();

    FormBinder &m_form;
    Submitter &m_submitter;
    const std::function<int(const KeyPath &)> m_lineOf;
    QBoxLayout *m_findings;
    Label *m_preview;
    Label *m_cost;
    QWidget *m_costSection;
    QBoxLayout *m_changes;
    Notice *m_outcome;
    QWidget *m_idle;
    QWidget *m_busy;
    Label *m_stage;
    QProgressBar *m_bar;
    Findings m_soFar;
    QTimer m_checkSoon;
    QTimer m_showSoon;
    QTimer m_progressClock;
    Task m_checking;
};

} // namespace trainyard
