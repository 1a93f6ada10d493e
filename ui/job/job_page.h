#pragma once

#include "step_binder.h"
#include "submitter.h"

class QStackedLayout;

namespace trainyard {

class ChecksPanel;
class Label;
class Segmented;
class YamlView;

/// The draft as a form or as text, with its checks beside it.
class JobPage : public Page
{
    Q_OBJECT

public:
    JobPage(Shell &shell, Submitter &submitter);
    ~JobPage() override;

    void chooseFile();
    void save();
    void saveAs();
    void submit();
    void refresh() override;

protected:
    void showEvent(QShowEvent *event) override;

private:
    QLayout *header();
    QWidget *fileNotice();
    QWidget *sections();
    bool canSave();
    void showView(int index);

    JobDraft &m_draft;
    FormBinder m_form;
    StepBinder m_step;
    Label *m_title;
    Label *m_saved;
    Segmented *m_viewChoice;
    QStackedLayout *m_views;
    YamlView *m_yaml;
    ChecksPanel *m_checks;
};

} // namespace trainyard
