#pragma once

#include "menus.h"
#include "ui/theme/theme.h"

#include <QStyledItemDelegate>
#include <QTableView>

namespace trainyard {

void paintCell(QPainter &painter, QRect area, const Cell &cell);
/// The icon at the left, and the detail on a second line.
void paintTwoLineCell(QPainter &painter, QRect area, const Cell &cell);

/// Paints the Cell of an index on a rounded row.
class CellDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
};

/// Rows without a grid. The first column takes the room that the others leave; once a border is dragged, the last does.
class Table : public QTableView
{
    Q_OBJECT

public:
    /// `widths` are those of the columns after the first.
    Table(const QString &name, TableModel *model, const QList<int> &widths = {});

    /// With `first` 0, the first column is the one that takes the room.
    void setWidths(int first, const QList<int> &others);
    /// Shows only the first column, as two-line rows made by `cellOf`; an empty function turns that off.
    void setAsList(std::function<Cell(int row)> cellOf);
    /// For what can be done to the selected rows, beside copying.
    void setContextMenu(FillMenu fill);
    QList<int> selectedRowNumbers() const;
    void selectKey(const QString &key);
    /// Returns whether it did.
    bool selectFirstIfNone();

    /// For the delegate.
    int hoveredRow() const { return m_hoveredRow; }
    const std::function<Cell(int)> &listCell() const { return m_listCell; }

signals:
    void selectionEdited();
    /// By the user. Of every column.
    void widthsEdited(const QList<int> &widths);
    /// The row's arrow was clicked, or Left or Right was pressed on it.
    void toggled(int row);

protected:
    void selectionChanged(const QItemSelection &selected, const QItemSelection &deselected) override;
    bool viewportEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    void fitColumns();

    TableModel *const m_model;
    std::function<Cell(int)> m_listCell;
    FillMenu m_fillMenu;
    int m_hoveredRow = -1;
    int m_firstWidth = 0;
    bool m_isResizingItself = false;
};

} // namespace trainyard
