#include "table_model.h"

#include <QHash>
#include <QSet>

namespace trainyard {

int TableModel::rowOf(const QString &key) const
{
    for (int row = 0, count = rowCount(); row < count; ++row) {
        if (keyAt(row) == key)
            return row;
    }
    return -1;
}

QVariant TableModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || (role != CellRole && role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const Cell cell = cellAt(index.row(), index.column());
    if (role == Qt::ToolTipRole)
        return cell.text.size() + cell.detail.size() > 24 ? plainToolTip((cell.text + '\n' + cell.detail).trimmed())
                                                          : QVariant();
    return role == CellRole ? QVariant::fromValue(cell) : cell.text;
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignVCenter | (header(section).alignRight ? Qt::AlignRight : Qt::AlignLeft));
    if (role == Qt::ToolTipRole)
        return plainToolTip(header(section).text);
    return role == Qt::DisplayRole ? header(section).text : QVariant();
}

void TableModel::rearrange(const std::function<void()> &change)
{
    emit layoutAboutToBeChanged();
    const QModelIndexList before = persistentIndexList();
    QStringList keys;
    QHash<QString, int> rows;
    QSet<size_t> hashes;
    for (const QModelIndex &held : before) {
        rows.insert(keys.emplace_back(keyAt(held.row())), -1);
        hashes.insert(keyHashAt(held.row()));
    }
    change();
    for (int row = 0, count = rows.isEmpty() ? 0 : rowCount(); row < count; ++row) {
        if (hashes.contains(keyHashAt(row)))
            rows[keyAt(row)] = row;
    }
    QModelIndexList after;
    for (qsizetype i = 0; i < before.size(); ++i)
        after << index(rows[keys[i]], before[i].column());
    changePersistentIndexList(before, after);
    emit layoutChanged();
}

QString plainToolTip(const QString &text)
{
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

} // namespace trainyard
