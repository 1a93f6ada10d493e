#include "quick_pick.h"

#include "editors.h"
#include "layouts.h"
#include "state_view.h"
#include "table.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace trainyard {

QuickPick::QuickPick(QWidget *parent, const QString &placeholder, const QList<Entry> &entries, Finder finder)
    : QDialog(parent, Qt::Popup)
    , m_entries(entries)
    , m_finder(std::move(finder))
    , m_search(searchField(placeholder, placeholder))
    , m_model(new ListModel<Entry>(
          {{{}, &Entry::cell}}, [](const Entry &entry) { return entry.cell.text + ' ' + entry.cell.detail; }, this))
    , m_table(new Table(tr("Choices"), m_model))
    , m_state(new StateView(m_table))
{
    setAttribute(Qt::WA_DeleteOnClose);
    m_table->horizontalHeader()->hide();
    m_table->setFocusPolicy(Qt::NoFocus);
    setLayout(column({m_search, m_state}, 8, {10, 10, 10, 10}));
    connect(m_search, &QLineEdit::textChanged, this, &QuickPick::refill);
    connect(m_table, &QTableView::clicked, this, &QuickPick::pick);
    refill();

    const QWidget *owner = parent->window();
    setGeometry(QRect(owner->mapToGlobal(QPoint((owner->width() - 560) / 2, 72)), QSize(560, 384)));
    show();
    m_search->setFocus();
}

void QuickPick::refill()
{
    m_model->setItems(m_entries);
    m_model->setFilter(m_search->text());
    QList<Entry> shown;
    for (int row = 0; row < m_model->rowCount(); ++row)
        shown << m_model->at(row);
    m_model->setFilter({});
    m_model->setItems(m_finder ? shown + m_finder(m_search->text()) : shown);
    m_table->selectRow(0);
    m_model->rowCount() > 0 ? m_state->showContent() : m_state->showMessage("search", tr("Nothing matches."));
}

void QuickPick::pick(const QModelIndex &index)
{
    if (const Entry *entry = m_model->at(index)) {
        close();
        entry->action();
    }
}

void QuickPick::keyPressEvent(QKeyEvent *event)
{
    const int step =
        QHash<int, int>{{Qt::Key_Down, 1}, {Qt::Key_Up, -1}, {Qt::Key_PageDown, 10}, {Qt::Key_PageUp, -10}}.value(
            event->key());
    if (step != 0 && m_model->rowCount() > 0)
        m_table->selectRow(std::clamp(m_table->currentIndex().row() + step, 0, m_model->rowCount() - 1));
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        pick(m_table->currentIndex());
    else
        QDialog::keyPressEvent(event);
}

void QuickPick::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintBox(painter, rect(), theme().window, theme().muted, 0);
}

} // namespace trainyard
