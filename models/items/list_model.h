#pragma once

#include "table_model.h"

namespace trainyard {

/// A table of plain values that filters and sorts itself.
template <typename Item>
class ListModel : public TableModel
{
public:
    struct Column
    {
        QString title;
        std::function<Cell(const Item &)> cell;
        std::function<double(const Item &)> number; ///< Set for a column that sorts by number and aligns right.
    };
    using Text = std::function<QString(const Item &)>;

    /// The filter looks at `searched`, or at the key without one.
    ListModel(QList<Column> columns, Text key, QObject *parent, Text searched = {})
        : TableModel(parent)
        , m_columns(std::move(columns))
        , m_key(std::move(key))
        , m_searched(searched ? searched : m_key)
    {
    }

    const QList<Item> &items() const { return m_items; }
    const Item &at(int row) const { return m_items[m_rows[row]]; }
    const Item *at(const QModelIndex &index) const { return index.isValid() ? &at(index.row()) : nullptr; }

    void setItems(QList<Item> items)
    {
        arrange([&] { m_items = std::move(items); });
    }
    void setFilter(const QString &text)
    {
        arrange([&] { m_words = text.split(' ', Qt::SkipEmptyParts); });
    }
    void sort(int column, Qt::SortOrder order) override
    {
        arrange([&] { std::tie(m_sortColumn, m_order) = std::pair(column, order); });
    }

    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(m_rows.size()); }
    int columnCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_columns.size());
    }
    QString keyAt(int row) const override { return m_key(at(row)); }

protected:
    Cell cellAt(int row, int column) const override
    {
        Cell cell = m_columns[column].cell(at(row));
        cell.alignRight = bool(m_columns[column].number);
        return cell;
    }
    Cell header(int column) const override
    {
        return {.text = m_columns[column].title, .alignRight = bool(m_columns[column].number)};
    }

private:
    void arrange(const std::function<void()> &change)
    {
        rearrange([&] {
            change();
            const Column *by = m_sortColumn >= 0 ? &m_columns.at(m_sortColumn) : nullptr;
            std::vector<std::tuple<double, QString, qsizetype>> order;
            for (qsizetype i = 0; i < m_items.size(); ++i) {
                const Item &item = m_items.at(i);
                const QString text = m_words.isEmpty() ? QString() : m_searched(item);
                if (std::ranges::all_of(
                        m_words, [&text](const QString &word) { return text.contains(word, Qt::CaseInsensitive); }))
                    order.emplace_back(by && by->number ? by->number(item) : 0,
                                       by && !by->number ? by->cell(item).text.toLower() : QString(), i);
            }
            if (by)
                m_order == Qt::AscendingOrder ? std::sort(order.begin(), order.end())
                                              : std::sort(order.rbegin(), order.rend());
            m_rows.resize(order.size());
            std::ranges::transform(order, m_rows.begin(), [](const auto &entry) { return std::get<2>(entry); });
        });
    }

    const QList<Column> m_columns;
    const Text m_key;
    const Text m_searched;
    QList<Item> m_items;
    std::vector<qsizetype> m_rows;
    QStringList m_words;
    int m_sortColumn = -1;
    Qt::SortOrder m_order = Qt::AscendingOrder;
};

/// Rows of text under the given titles.
inline ListModel<QStringList> *textTableModel(const QStringList &titles, QObject *parent)
{
    QList<ListModel<QStringList>::Column> columns;
    for (qsizetype i = 0; i < titles.size(); ++i)
        columns.append({titles[i], [i](const QStringList &row) { return Cell{row.value(i)}; }});
    return new ListModel<QStringList>(columns, [](const QStringList &row) { return row.join('\t'); }, parent);
}

} // namespace trainyard
