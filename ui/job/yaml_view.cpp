#include "yaml_view.h"

#include "models/job/job_file.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/state_view.h"
#include "yaml_highlighter.h"

#include <QTextBlock>

namespace trainyard {

YamlView::YamlView(JobDraft &draft)
    : m_draft(draft)
    , m_problem(named(tr("YAML problem"), new Notice))
    , m_editor(new TextBox(tr("Job YAML")))
{
    new YamlHighlighter(m_editor);
    m_editor->setPlaceholderText("command: python train.py");
    setLayout(column({{m_editor, 1}, m_problem}, 8, {24, 0, 24, 16}));
    connect(m_editor, &TextBox::edited, this, [this](const QString &text) {
        JobDraft::State next = m_draft.state();
        next.brokenYaml = parse() ? std::nullopt : std::optional(text);
        next.job = next.brokenYaml ? next.job : m_parsed;
        m_draft.replace(next, "yaml line " + QString::number(m_editor->textCursor().blockNumber()));
    });
    connect(&draft, &JobDraft::changed, this, &YamlView::showDraft);
}

void YamlView::showEvent(QShowEvent *)
{
    showDraft();
}

bool YamlView::parse()
{
    try {
        m_parsed = parseJob(m_editor->text(), m_draft.job().folder);
        m_problem->hide();
        return true;
    } catch (const Error &error) {
        m_problem->say(Tone::Danger, error.text());
        return false;
    }
}

// Text that already says what the draft says is left as it was typed.
void YamlView::showDraft()
{
    const JobDraft::State &state = m_draft.state();
    if (!isVisible() || (!state.brokenYaml && parse() && jobYaml(m_parsed) == jobYaml(state.job)))
        return;
    m_editor->showText(state.brokenYaml.value_or(jobYaml(state.job)));
    parse();
}

void YamlView::mark(const Findings &findings)
{
    QList<QTextEdit::ExtraSelection> marks;
    for (const Finding &finding : findings) {
        const int line = lineOf(finding.field);
        if (line == 0 || finding.severity > Finding::Severity::Warning)
            continue;
        QColor tint = finding.blocks() ? theme().danger : theme().warning;
        tint.setAlpha(36);
        QTextEdit::ExtraSelection &mark = marks.emplace_back(
            QTextEdit::ExtraSelection{QTextCursor(m_editor->document()->findBlockByNumber(line - 1))});
        mark.format.setBackground(tint);
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    }
    m_editor->setExtraSelections(marks);
}

void YamlView::goTo(const KeyPath &field)
{
    m_editor->setTextCursor(QTextCursor(m_editor->document()->findBlockByNumber(std::max(0, lineOf(field) - 1))));
    m_editor->setFocus();
}

} // namespace trainyard
