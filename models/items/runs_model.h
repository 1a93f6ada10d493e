#pragma once

#include "models/run/run_filter.h"
#include "run_column.h"

#include <QSet>

namespace trainyard {

/// A workspace's runs, filtered and sorted, with children under their parent and optionally under their experiment.
/// The tree is flattened here because a QTableView lays out 100,000 rows at no cost, and a QTreeView does not.
class RunsModel : public TableModel
{
    Q_OBJECT

public:
    explicit RunsModel(QObject *parent = nullptr);

    void setRuns(QList<RunPtr> runs);
    void setFilter(const QString &text);
    void setGrouped(bool byExperiment);
    void setColumns(const QStringList &ids);
    void sort(int column, Qt::SortOrder order) override;
    void toggle(int row);
    /// Expands whatever hides the run.
    void reveal(const QString &name);

    QStringList columns() const;
    /// Every column that some run has a value for.
    QStringList availableColumns() const;
    /// Null for an experiment's heading.
    RunPtr runAt(int row) const;
    QList<RunPtr> matchingRuns() const;
    static QByteArray csvOf(const QList<RunPtr> &runs, const QStringList &columnIds);

    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(m_rows.size()); }
    int columnCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_columns.size());
    }
    QString keyAt(int row) const override;

protected:
    size_t keyHashAt(int row) const override;
    Cell cellAt(int row, int column) const override;
    Cell header(int column) const override { return m_columns[column].header(); }

private:
    struct Row
    {
        qsizetype run; ///< For a heading, the experiment's first run.
        int depth = 0;
        int children = 0;
        bool isHeading = false;
    };
    using Indexes = QList<qsizetype>; ///< Into `m_runs`.

    void sortRuns();
    const ListedRun &runOf(const Row &row) const { return *m_runs[row.run]; }
    void prefetchAfter(qsizetype index) const;
    void matchRuns();
    void buildRows();
    void addRun(qsizetype run, int depth, const QHash<qsizetype, Indexes> &children);
    bool isExpanded(const Row &row) const;

    QList<RunPtr> m_runs;
    std::vector<std::optional<qsizetype>> m_shownParents; ///< By run; nothing for one that does not match.
    Indexes m_sorted;
    std::vector<size_t> m_nameHashes; ///< By run.
    std::vector<Row> m_rows;
    QList<RunColumn> m_columns;
    RunFilter m_filter;
    RunColumn m_sortColumn{"created"};
    Qt::SortOrder m_order = Qt::DescendingOrder;
    bool m_grouped = false;
    QSet<QString> m_toggled; ///< Headings start open; parents start closed, unless there is a filter.
};

} // namespace trainyard
