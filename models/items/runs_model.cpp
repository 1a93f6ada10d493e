#include "runs_model.h"

#include "models/base/text.h"

namespace trainyard {

constexpr qsizetype noParent = -1;

static QString headingKey(const Run &run)
{
    return '/' + run.experiment; // No run's name has a slash.
}

RunsModel::RunsModel(QObject *parent) : TableModel(parent)
{
    setColumns(RunColumn::defaultIds());
}

void RunsModel::setRuns(QList<RunPtr> runs)
{
    rearrange([&] {
        m_runs = std::move(runs);
        m_nameHashes.resize(m_runs.size());
        std::ranges::transform(std::as_const(m_runs), m_nameHashes.begin(),
                               [](const RunPtr &run) { return qHash(run->name); });
        matchRuns();
        sortRuns();
    });
}

void RunsModel::setFilter(const QString &text)
{
    rearrange([&] {
        const bool wasEmpty = std::exchange(m_filter, RunFilter(text)).isEmpty();
        if (wasEmpty != m_filter.isEmpty())
            m_toggled.clear();
        matchRuns();
        buildRows();
    });
}

void RunsModel::setGrouped(bool byExperiment)
{
    rearrange([&] {
        m_grouped = byExperiment;
        buildRows();
    });
}

void RunsModel::setColumns(const QStringList &ids)
{
    beginResetModel();
    m_columns.clear();
    for (const QString &id : ids)
        m_columns.emplace_back(id);
    endResetModel();
}

void RunsModel::sort(int column, Qt::SortOrder order)
{
    rearrange([&] {
        m_sortColumn = m_columns.value(column, RunColumn("created"));
        m_order = order;
        sortRuns();
    });
}

void RunsModel::toggle(int row)
{
    rearrange([&] {
        if (const QString key = keyAt(row); !m_toggled.remove(key))
            m_toggled.insert(key);
        buildRows();
    });
}

void RunsModel::reveal(const QString &name)
{
    rearrange([&] {
        QSet<QString> seen;
        for (QString next = name; !seen.contains(next);) {
            seen.insert(next);
            const auto run =
                std::ranges::find(std::as_const(m_runs), next, [](const RunPtr &each) { return each->name; });
            if (run == m_runs.cend())
                break;
            m_toggled.remove(headingKey(**run));
            next = (*run)->parent;
            m_filter.isEmpty() ? void(m_toggled.insert(next)) : void(m_toggled.remove(next));
        }
        buildRows();
    });
}

void RunsModel::sortRuns()
{
    // The start of a text, held in the entry, settles most comparisons without a visit to the heap.
    constexpr qsizetype held = 16;
    struct Entry
    {
        bool isMissing;
        double number;
        std::array<quint64, held / 4> start;
        qsizetype index;
    };
    std::vector<Entry> entries(m_runs.size());
    std::vector<QString> texts(m_runs.size());
    for (qsizetype i = 0; i < m_runs.size(); ++i) {
        prefetchAfter(i);
        RunColumn::SortKey key = m_sortColumn.sortKey(*m_runs.at(i));
        entries[i] = {key.isMissing, key.number, {}, i};
        for (qsizetype c = 0; c < std::min(held, key.text.size()); ++c)
            entries[i].start[c / 4] |= quint64(key.text.at(c).unicode()) << (48 - 16 * (c % 4));
        if (key.text.size() > held)
            texts[i] = std::move(key.text);
    }
    std::ranges::stable_sort(
        entries, [&texts, ascending = m_order == Qt::AscendingOrder](const Entry &left, const Entry &right) {
            if (left.isMissing != right.isMissing)
                return right.isMissing;
            const Entry &a = ascending ? left : right;
            const Entry &b = ascending ? right : left;
            if (a.number != b.number)
                return a.number < b.number;
            const std::strong_ordering order = a.start <=> b.start;
            return std::is_neq(order) ? std::is_lt(order)
                                      : (a.start.back() & 0xffff) != 0 && texts[a.index] < texts[b.index];
        });
    m_sorted.resize(m_runs.size());
    std::ranges::transform(entries, m_sorted.begin(), &Entry::index);
    buildRows();
}

bool RunsModel::isExpanded(const Row &row) const
{
    return (row.isHeading || !m_filter.isEmpty())
           != m_toggled.contains(row.isHeading ? headingKey(runOf(row)) : runOf(row).name);
}

void RunsModel::addRun(qsizetype run, int depth, const QHash<qsizetype, Indexes> &children)
{
    const Indexes own = children.value(run);
    if (m_rows.push_back({run, depth, int(own.size())}); own.isEmpty() || !isExpanded(m_rows.back()))
        return;
    for (const qsizetype child : own)
        addRun(child, depth + 1, children);
}

// The runs lie all over the heap, and a pass over them waits for memory most of the time.
void RunsModel::prefetchAfter(qsizetype index) const
{
    constexpr qsizetype lead = 8;
    constexpr size_t cacheLine = 64;
    if (index + 2 * lead >= m_runs.size())
        return;
    for (size_t offset = 0; offset < sizeof(ListedRun); offset += cacheLine)
        __builtin_prefetch(reinterpret_cast<const char *>(m_runs[index + 2 * lead].get()) + offset);
    const ListedRun &arrived = *m_runs[index + lead];
    for (const QString *text : {&arrived.searchText, &arrived.name, &arrived.displayName})
        __builtin_prefetch(text->constData());
}

// A run whose parent does not match, or is not there, stands by itself.
void RunsModel::matchRuns()
{
    m_shownParents.assign(m_runs.size(), std::nullopt);
    QHash<QString, qsizetype> parents;
    Indexes children;
    for (qsizetype i = 0; i < m_runs.size(); ++i) {
        prefetchAfter(i);
        const ListedRun &run = *m_runs.at(i);
        if (!m_filter.matches(run))
            continue;
        m_shownParents[i] = noParent;
        if (!run.parent.isEmpty() && run.parent != run.name) {
            parents.insert(run.parent, noParent);
            children << i;
        }
    }
    for (qsizetype i = 0; i < m_runs.size() && !parents.isEmpty(); ++i) {
        if (m_shownParents[i] && parents.contains(m_runs.at(i)->name))
            parents[m_runs.at(i)->name] = i;
    }
    for (const qsizetype child : std::as_const(children))
        m_shownParents[child] = parents[m_runs.at(child)->parent];
}

void RunsModel::buildRows()
{
    QHash<qsizetype, Indexes> children;
    for (const qsizetype i : std::as_const(m_sorted)) {
        if (m_shownParents[i])
            children[*m_shownParents[i]] << i;
    }
    QHash<QString, Indexes> groups;
    QStringList experiments;
    if (!m_grouped)
        groups.insert(experiments.emplace_back(), children[noParent]);
    for (const qsizetype run : m_grouped ? children[noParent] : Indexes()) {
        Indexes &group = groups[m_runs.at(run)->experiment];
        if (group.isEmpty())
            experiments << m_runs.at(run)->experiment;
        group << run;
    }
    m_rows.clear();
    for (const QString &experiment : std::as_const(experiments)) {
        const Indexes &group = groups[experiment];
        if (m_grouped)
            m_rows.push_back({group.first(), 0, int(group.size()), true});
        if (m_grouped && !isExpanded(m_rows.back()))
            continue;
        for (const qsizetype run : group)
            addRun(run, m_grouped, children);
    }
}

QStringList RunsModel::columns() const
{
    QStringList ids;
    std::ranges::transform(m_columns, std::back_inserter(ids), &RunColumn::id);
    return ids;
}

QStringList RunsModel::availableColumns() const
{
    QStringList ids = RunColumn::builtInIds();
    for (const auto &[prefix, values] :
         {std::pair("metric:", &Run::lastMetrics), {"param:", &Run::params}, {"tag:", &Run::tags}}) {
        QSet<QString> keys;
        for (const RunPtr &run : m_runs)
            std::for_each(((*run).*values).keyBegin(), ((*run).*values).keyEnd(),
                          [&keys](const QString &key) { keys.insert(key); });
        QStringList sorted = keys.values();
        sorted.sort();
        for (const QString &key : std::as_const(sorted))
            ids << prefix + key;
    }
    return ids;
}

RunPtr RunsModel::runAt(int row) const
{
    return row < 0 || m_rows[row].isHeading ? nullptr : m_runs[m_rows[row].run];
}

QList<RunPtr> RunsModel::matchingRuns() const
{
    QList<RunPtr> runs;
    for (const qsizetype i : m_sorted) {
        if (m_shownParents[i])
            runs << m_runs[i];
    }
    return runs;
}

QByteArray RunsModel::csvOf(const QList<RunPtr> &runs, const QStringList &columnIds)
{
    const QList<RunColumn> columns(columnIds.begin(), columnIds.end());
    QByteArray text = "\xEF\xBB\xBF"; // Without it, Excel takes UTF-8 for the local code page.
    const auto addLine = [&](const auto &cell) {
        QStringList cells;
        std::ranges::transform(columns, std::back_inserter(cells), cell);
        text += cells.join(',').toUtf8() + '\n';
    };
    addLine([](const RunColumn &column) { return csvText(column.id()); });
    for (const RunPtr &run : runs)
        addLine([&run](const RunColumn &column) { return column.csv(*run); });
    return text;
}

QString RunsModel::keyAt(int row) const
{
    return m_rows[row].isHeading ? headingKey(runOf(m_rows[row])) : runOf(m_rows[row]).name;
}

size_t RunsModel::keyHashAt(int row) const
{
    return m_rows[row].isHeading ? qHash(keyAt(row)) : m_nameHashes[m_rows[row].run];
}

Cell RunsModel::cellAt(int index, int column) const
{
    const Row &row = m_rows[index];
    Cell cell = row.isHeading ? Cell{.text = column == 0 ? runOf(row).experiment : QString(), .isHeading = true}
                              : m_columns[column].cell(runOf(row));
    if (column == 0)
        cell.depth = row.depth + (row.children == 0 && row.depth > 0); // Past where an arrow would be.
    if (column == 0 && row.children > 0) {
        cell.expanded = isExpanded(row);
        cell.detail = QString::number(row.children);
    }
    return cell;
}

} // namespace trainyard
