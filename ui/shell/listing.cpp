#include "listing.h"

#include "ui/widgets/clock.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table.h"

namespace trainyard {

Listing::Listing(Shell &shell, Table *table, const QString &filterText)
    : m_shell(shell)
    , m_table(table)
    , m_filter(searchField(filterText, filterText))
    , m_age((new Label({}, Tone::Muted, Font::Small))->eliding())
    , m_notice(new Notice)
    , m_state(new StateView(table))
{
    setLayout(column({m_notice, {m_state, 1}}));
    m_filter->setMinimumWidth(180);
    m_filter->setMaximumWidth(260);
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_applyFilter(text);
        if (hasLoaded())
            showState();
    });
    every(std::chrono::seconds(5), this, [this] { m_age->setText(describeAge(m_fetched)); });
}

void Listing::setEmptyState(const QString &icon, const QString &sentence, const Remedy &remedy)
{
    m_showEmpty = [=, this] { m_state->showMessage(icon, sentence, remedy); };
}

void Listing::reset()
{
    m_task.stop();
    m_fetched = {};
    m_age->clear();
    m_filter->clear();
    m_notice->hide();
    m_state->showLoading();
}

void Listing::showPartial()
{
    m_state->showContent();
}

void Listing::showLoaded(const QDateTime &fetched)
{
    m_fetched = fetched;
    m_age->setText(describeAge(fetched));
    m_notice->hide();
    showState();
}

void Listing::showFailed(const Error &error)
{
    if (error.kind == Error::Kind::SignIn)
        m_shell.report(error);
    if (hasLoaded())
        m_notice->say(Tone::Warning, error.text(), {tr("Try again"), m_retry});
    else
        m_state->showError(error, m_retry);
}

void Listing::showState()
{
    if (m_table->model()->rowCount() > 0)
        m_state->showContent();
    else if (!m_filter->text().isEmpty())
        m_state->showMessage("search", tr("Nothing matches."), {tr("Clear the filter"), [this] { m_filter->clear(); }});
    else
        m_showEmpty();
}

} // namespace trainyard
