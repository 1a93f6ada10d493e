#include "log_set.h"

#include <numeric>

namespace trainyard {

constexpr qint64 bytesPerUpdate = 128 << 20;
constexpr qsizetype mostArrivals = 2048;

bool LogSet::update(const QList<LogFile> &files)
{
    const auto isGone = [&files](const LogIndex &log) {
        return std::ranges::count(files, log.file.path, &LogFile::path) == 0;
    };
    if (m_logs.removeIf(isGone) > 0) {
        m_arrivals.clear();
        ++m_generation;
    }
    for (const LogFile &file : files) {
        const auto known = std::ranges::find(m_logs, file.path, [](const LogIndex &log) { return log.file.path; });
        if (known == m_logs.end())
            m_logs.emplace_back(file);
        else
            known->file = file;
    }

    bool more = false;
    QList<qint64> counts;
    for (LogIndex &log : m_logs) {
        more |= log.update(bytesPerUpdate / m_logs.size());
        counts << log.lineCount();
    }
    if (m_arrivals.isEmpty() || counts != m_arrivals.constLast())
        m_arrivals << counts;
    // Merging old batches bounds the memory of a long watch, at the cost of their exact order.
    if (m_arrivals.size() > mostArrivals) {
        m_arrivals.remove(0, mostArrivals / 2);
        ++m_generation;
    }
    return more;
}

MergedLog::MergedLog(const LogSet &set, const std::function<bool(const LogFile &)> &isWanted)
    : m_generation(set.generation())
{
    QList<qsizetype> chosen;
    for (qsizetype i = 0; i < set.logs().size(); ++i) {
        if (isWanted(set.logs()[i].file))
            chosen << i;
    }
    std::ranges::sort(chosen,
                      [&set](qsizetype a, qsizetype b) { return set.logs()[a].file.listsBefore(set.logs()[b].file); });
    for (const qsizetype i : std::as_const(chosen)) {
        if (set.logs()[i].hasOpenLine())
            m_openLogs << m_logs.size();
        m_logs << set.logs()[i];
    }
    m_linesBefore << QList<qint64>(chosen.size());
    for (const QList<qint64> &counts : set.arrivals()) {
        QList<qint64> lines(chosen.size());
        std::ranges::transform(chosen, lines.begin(), [&counts](qsizetype i) { return counts.value(i); });
        m_rowsBefore << std::reduce(lines.cbegin(), lines.cend());
        m_linesBefore << lines;
    }
}

bool MergedLog::extends(const MergedLog &earlier) const
{
    const auto path = [](const LogIndex &log) { return log.file.path; };
    return m_generation == earlier.m_generation && std::ranges::equal(m_logs, earlier.m_logs, {}, path, path);
}

qint64 MergedLog::rowsInTurns(qsizetype batch, qint64 turns) const
{
    qint64 rows = 0;
    for (qsizetype log = 0; log < m_logs.size(); ++log)
        rows += std::min(arrived(batch, log), turns);
    return rows;
}

QList<qint64> MergedLog::linesAbove(qint64 row) const
{
    if (row >= settledRows())
        return m_linesBefore.last();
    const qsizetype batch = std::ranges::upper_bound(m_rowsBefore, row) - m_rowsBefore.begin() - 1;
    const qint64 inBatch = row - m_rowsBefore[batch];
    qint64 turns = 0;
    for (qint64 tooMany = inBatch + 1; tooMany - turns > 1;) {
        const qint64 middle = std::midpoint(turns, tooMany);
        (rowsInTurns(batch, middle) <= inBatch ? turns : tooMany) = middle;
    }
    qint64 rest = inBatch - rowsInTurns(batch, turns);
    QList<qint64> lines = m_linesBefore[batch];
    for (qsizetype log = 0; log < m_logs.size(); ++log)
        lines[log] += std::min(arrived(batch, log), turns) + (arrived(batch, log) > turns && rest-- > 0);
    return lines;
}

MergedLog::Place MergedLog::placeOf(qint64 row) const
{
    if (row >= settledRows()) {
        const qsizetype log = m_openLogs[row - settledRows()];
        return {log, m_logs[log].lineCount()};
    }
    const QList<qint64> above = linesAbove(row);
    const QList<qint64> through = linesAbove(row + 1);
    const auto differing = std::ranges::mismatch(above, through).in1;
    return {differing - above.begin(), *differing};
}

qint64 MergedLog::rowOf(Place place) const
{
    if (place.line >= m_logs[place.log].lineCount())
        return settledRows() + m_openLogs.indexOf(place.log);
    const auto linesOfLog = [&place](const QList<qint64> &lines) { return lines[place.log]; };
    const qsizetype batch =
        std::ranges::upper_bound(m_linesBefore, place.line, {}, linesOfLog) - m_linesBefore.begin() - 1;
    const qint64 turn = place.line - m_linesBefore[batch][place.log];
    qint64 row = m_rowsBefore[batch] + rowsInTurns(batch, turn);
    for (qsizetype log = 0; log < place.log; ++log)
        row += arrived(batch, log) > turn;
    return row;
}

QList<MergedLog::Row> MergedLog::read(const QList<qint64> &rows, LogIndex::LongLines longLines) const
{
    QList<Row> result(rows.size());
    QList<QList<std::pair<qint64, qsizetype>>> wanted(m_logs.size()); // By log: a line, and its place in the result.
    for (qsizetype i = 0; i < rows.size(); ++i) {
        const Place place = placeOf(rows[i]);
        wanted[place.log].append({place.line, i});
    }
    for (qsizetype log = 0; log < m_logs.size(); ++log) {
        const auto &lines = wanted.at(log);
        for (qsizetype from = 0, to = 0; from < lines.size(); from = to) {
            while (to < lines.size() && lines[to].first - lines[from].first == to - from)
                ++to;
            const QList<QByteArray> run = m_logs[log].read(lines[from].first, to - from, longLines);
            for (qsizetype i = from; i < to; ++i)
                result[lines[i].second] = {log, run[i - from]};
        }
    }
    return result;
}

} // namespace trainyard
