#pragma once

#include "job_draft.h"
#include "models/job/finding.h"

#include <QWidget>

namespace trainyard {

class Notice;
class TextBox;

/// The draft as text.
class YamlView : public QWidget
{
    Q_OBJECT

public:
    explicit YamlView(JobDraft &draft);

    TextBox *editor() const { return m_editor; }
    /// 0 if the text does not have the field.
    int lineOf(const KeyPath &field) const { return m_parsed.root.lineOf(field); }
    void mark(const Findings &findings);
    void goTo(const KeyPath &field);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void showDraft();
    /// Returns whether the editor's text is a job.
    bool parse();

    JobDraft &m_draft;
    Notice *m_problem;
    TextBox *m_editor;
    Job m_parsed;
};

} // namespace trainyard
