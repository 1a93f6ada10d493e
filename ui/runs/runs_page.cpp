#include "runs_page.h"

#include "runs_table.h"
#include "ui/run/compare_page.h"
#include "ui/run/run_page.h"
#include "ui/shell/layout_memory.h"
#include "ui/widgets/layouts.h"

namespace trainyard {

RunsPage::RunsPage(Shell &shell) : Page(shell), m_runs(session().runs())
{
    QBoxLayout *forms = column({});
    m_table = new RunsTable(shell, forms);
    m_table->setMinimumWidth(200);
    m_slot = row({Surface::rule(Qt::Vertical)}, 0);
    QSplitter *halves = split(Qt::Horizontal, {{m_table, 248}, {boxed(m_slot), 1}});
    halves->setStretchFactor(1, 1);
    halves->setHandleWidth(0); // Qt then lays a handle over the rule.
    remembered(shell, "runs-beside", halves);
    // The empty widget has the spacing leave a margin below a form, and none while there is no form.
    setLayout(column({{halves, 1}, column({forms, new QWidget}, 12, {12, 0, 12, 0})}, 0));
    m_slot->parentWidget()->hide();
    setFocusProxy(m_table);
    connect(m_table, &RunsTable::chosen, this, &RunsPage::showRuns);
    connect(&m_runs, &RunList::changed, this, &RunsPage::followList);
}

void RunsPage::open(const QString &name)
{
    const RunPtr known = m_runs.find(name);
    showRuns({known ? static_cast<const Run &>(*known) : Run{name}});
    m_table->select(name);
}

void RunsPage::showRuns(const QList<Run> &runs)
{
    QStringList names;
    std::ranges::transform(runs, std::back_inserter(names), &Run::name);
    if (std::exchange(m_openNames, names) == names)
        return;
    if (m_open) {
        if (runs.isEmpty() || m_open->isAncestorOf(window()->focusWidget()))
            m_table->setFocus();
        m_open->hide();
        std::exchange(m_open, nullptr)->deleteLater();
    }
    const auto adopt = [this](auto *page) {
        connect(page, &std::remove_pointer_t<decltype(page)>::closeRequested, this, &RunsPage::closeRun);
        m_slot->addWidget(m_open = page, 1);
    };
    m_table->setNarrow(!runs.isEmpty());
    m_slot->parentWidget()->setVisible(!runs.isEmpty());
    if (runs.size() == 1)
        adopt(new RunPage(shell(), runs.first()));
    else if (runs.size() > 1)
        adopt(new ComparePage(shell(), runs));
}

void RunsPage::followList()
{
    auto *page = qobject_cast<RunPage *>(m_open);
    if (const RunPtr run = page ? m_runs.find(page->runName()) : nullptr)
        page->takeEdits(*run);
    else if (page && m_runs.hasLoaded())
        showRuns({});
}

void RunsPage::refresh()
{
    if (m_open)
        m_open->refresh();
}

void RunsPage::focusSearch()
{
    qobject_cast<RunPage *>(m_open) ? m_open->focusSearch() : m_table->focusSearch();
}

} // namespace trainyard
