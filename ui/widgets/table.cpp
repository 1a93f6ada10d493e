#include "table.h"

#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>

namespace trainyard {

constexpr int cellPadding = 10;
constexpr int indent = 20;
constexpr int listRowHeight = 48;

// Paints what comes before the text, and returns the room that is left.
static QRect paintLead(QPainter &painter, QRect area, const Cell &cell)
{
    area.adjust(cellPadding + cell.depth * indent, 0, -cellPadding, 0);
    if (cell.expanded) {
        iconFor(*cell.expanded ? "chevron-down" : "chevron-right", Tone::Muted)
            .paint(&painter, {area.x() - 2, area.y(), 14, area.height()});
        area.setLeft(area.x() + indent - 2);
    }
    if (!cell.icon.isEmpty()) {
        iconFor(cell.icon, cell.iconTone).paint(&painter, {area.x(), area.y(), 16, area.height()});
        area.setLeft(area.x() + 24);
    }
    return area;
}

static QRect paintText(QPainter &painter, const QRect &area, const QString &text, Font font, Tone tone,
                       Qt::Alignment alignment)
{
    QRect used;
    painter.setFont(fontFor(font));
    painter.setPen(theme().of(tone));
    painter.drawText(area, int(alignment),
                     painter.fontMetrics().elidedText(text.left(400).simplified(), Qt::ElideRight, area.width()),
                     &used);
    return used;
}

void paintCell(QPainter &painter, QRect area, const Cell &cell)
{
    area = paintLead(painter, area, cell);
    const QRect used = paintText(painter, area, cell.text, cell.isHeading ? Font::Strong : Font::Body, cell.tone,
                                 Qt::AlignVCenter | (cell.alignRight ? Qt::AlignRight : Qt::AlignLeft));
    area.setLeft(used.right() + 8);
    if (!cell.detail.isEmpty())
        paintText(painter, area, cell.detail, Font::Body, Tone::Muted, Qt::AlignVCenter);
}

void paintTwoLineCell(QPainter &painter, QRect area, const Cell &cell)
{
    if (cell.detail.isEmpty())
        return paintCell(painter, area, cell);
    area = paintLead(painter, area, cell);
    const int middle = area.y() + area.height() / 2;
    paintText(painter, {area.x(), middle - 17, area.width(), 18}, cell.text, cell.isHeading ? Font::Strong : Font::Body,
              cell.tone, Qt::AlignVCenter);
    paintText(painter, {area.x(), middle, area.width(), 16}, cell.detail, Font::Small, Tone::Muted, Qt::AlignVCenter);
}

void CellDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const auto *table = qobject_cast<const Table *>(option.widget);
    const bool isSelected = option.state & QStyle::State_Selected;
    const bool isHovered = table ? table->hoveredRow() == index.row() : option.state.testFlag(QStyle::State_MouseOver);
    const bool hasRing = table && table->hasFocus() && table->currentIndex().row() == index.row()
                         && table->window()->testAttribute(Qt::WA_KeyboardFocusChange);
    painter->save();
    painter->setClipRect(option.rect);
    const QRect wholeRow =
        table ? QRect(0, option.rect.y(), table->viewport()->width(), option.rect.height()) : option.rect;
    paintBox(*painter, wholeRow.adjusted(0, 1, 0, -1),
             isSelected  ? theme().selected
             : isHovered ? theme().hover
                         : QColor(),
             hasRing ? theme().accent : QColor());
    const QVariant cell = index.data(CellRole);
    if (table && table->listCell())
        paintTwoLineCell(*painter, option.rect, table->listCell()(index.row()));
    else
        paintCell(*painter, option.rect, cell.isValid() ? cell.value<Cell>() : Cell{index.data().toString()});
    painter->restore();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    return {option.fontMetrics.horizontalAdvance(index.data().toString()) + 2 * cellPadding + 4, standardRowHeight - 2};
}

Table::Table(const QString &name, TableModel *model, const QList<int> &widths) : m_model(model)
{
    setAccessibleName(name);
    setModel(model);
    setItemDelegate(new CellDelegate(this));
    setFrameShape(NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setMouseTracking(true);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    viewport()->setAutoFillBackground(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(standardRowHeight);
    horizontalHeader()->viewport()->setAutoFillBackground(false);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
    setSortingEnabled(true);
    setWidths(0, widths);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this] {
        if (m_isResizingItself || m_listCell)
            return;
        m_firstWidth = columnWidth(0);
        fitColumns();
        QList<int> all;
        for (int column = 0; column < m_model->columnCount(); ++column)
            all << columnWidth(column);
        emit widthsEdited(all);
    });
}

void Table::setWidths(int first, const QList<int> &others)
{
    const QScopedValueRollback itself(m_isResizingItself, true);
    m_firstWidth = first;
    for (int i = 0; i < others.size(); ++i)
        setColumnWidth(i + 1, others[i]);
    fitColumns();
}

void Table::fitColumns()
{
    const QScopedValueRollback itself(m_isResizingItself, true);
    const int flexible = m_firstWidth > 0 && !m_listCell ? m_model->columnCount() - 1 : 0;
    if (flexible > 0)
        setColumnWidth(0, m_firstWidth);
    const int room = viewport()->width() - (horizontalHeader()->length() - columnWidth(flexible));
    setColumnWidth(flexible, m_listCell ? room : std::max(room, flexible > 0 ? 90 : 180));
}

void Table::setAsList(std::function<Cell(int)> cellOf)
{
    const QScopedValueRollback itself(m_isResizingItself, true);
    m_listCell = std::move(cellOf);
    for (int column = 1; column < model()->columnCount(); ++column)
        setColumnHidden(column, bool(m_listCell));
    horizontalHeader()->setHidden(bool(m_listCell));
    verticalHeader()->setDefaultSectionSize(m_listCell ? listRowHeight : standardRowHeight);
    fitColumns();
}

void Table::setContextMenu(FillMenu fill)
{
    m_fillMenu = std::move(fill);
}

QList<int> Table::selectedRowNumbers() const
{
    QList<int> rows;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && range.left() == 0 && row <= range.bottom(); ++row)
            rows << row;
    }
    std::ranges::sort(rows);
    return rows;
}

void Table::selectKey(const QString &key)
{
    const QModelIndex index = model()->index(m_model->rowOf(key), 0);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

bool Table::selectFirstIfNone()
{
    const bool selects = selectedRowNumbers().isEmpty() && model()->rowCount() > 0;
    if (selects)
        selectKey(m_model->keyAt(0));
    return selects;
}

void Table::selectionChanged(const QItemSelection &selected, const QItemSelection &deselected)
{
    QTableView::selectionChanged(selected, deselected);
    viewport()->update();
    emit selectionEdited();
}

bool Table::viewportEvent(QEvent *event)
{
    if (event->type() == QEvent::Resize)
        fitColumns();
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave) {
        const int row = event->type() == QEvent::Leave ? -1 : rowAt(static_cast<QMouseEvent *>(event)->pos().y());
        if (std::exchange(m_hoveredRow, row) != row)
            viewport()->update();
    }
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        const QPoint position = static_cast<QMouseEvent *>(event)->pos();
        const QModelIndex index = indexAt(position);
        const auto cell = index.data(CellRole).value<Cell>();
        if (cell.expanded && (cell.isHeading || position.x() < cellPadding + (cell.depth + 1) * indent)) {
            emit toggled(index.row());
            return true;
        }
    }
    return QTableView::viewportEvent(event);
}

void Table::keyPressEvent(QKeyEvent *event)
{
    const bool opens = event->key() == Qt::Key_Right;
    if (!opens && event->key() != Qt::Key_Left)
        return QTableView::keyPressEvent(event);
    if (currentIndex().siblingAtColumn(0).data(CellRole).value<Cell>().expanded == !opens)
        emit toggled(currentIndex().row());
}

void Table::contextMenuEvent(QContextMenuEvent *event)
{
    if (selectedRowNumbers().isEmpty())
        return;
    popUpMenu(this, event->globalPos(), [this](QMenu &menu) {
        if (m_fillMenu)
            m_fillMenu(menu);
        menu.addSeparator();
        addCopy(menu, tr("Copy the text"), currentIndex().data().toString());
    });
}

} // namespace trainyard
