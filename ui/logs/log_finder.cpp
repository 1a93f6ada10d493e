#include "log_finder.h"

#include <QThread>

#include <numeric>

namespace trainyard {

constexpr qint64 rowsInFirstSlice = 200'000; // Later ones grow, since the threads idle between slices.

void LogFinder::setLog(const MergedLog &log)
{
    if (!log.extends(std::exchange(m_log, log)))
        return restart();
    m_hasGrown = true;
    if (isDone())
        searchOn();
}

void LogFinder::setQuery(const LogQuery &query)
{
    if (std::exchange(m_query, query) != query)
        restart();
}

void LogFinder::restart()
{
    m_task.stop();
    m_matches.clear();
    m_problem.clear();
    m_searched = 0;
    searchOn();
    emit changed();
}

void LogFinder::searchOn()
{
    if (!isActive() || !m_problem.isEmpty())
        return;
    m_hasGrown = false;
    const int threads = QThread::idealThreadCount();
    // Open lines may still change, so they are searched again each time.
    const qint64 settledEnd = std::min(m_log.settledRows(), 4 * m_searched + rowsInFirstSlice);
    const qint64 end = settledEnd == m_log.settledRows() ? m_log.rowCount() : settledEnd;
    m_task.start(
        [log = m_log, query = m_query, first = m_searched, settledEnd, end, threads](const std::stop_token &stop) {
            const int parts = 4 * threads; // So that a thread that is held up does not hold up the slice.
            std::vector<QList<qint64>> found(parts);
            const auto edge = [&](qint64 part) {
                return part == parts ? end : first + (settledEnd - first) * part / parts;
            };
            parallelFor(parts, threads, stop, [&](qsizetype i, const std::stop_token &token) {
                found[i] = searchLog(log, query, edge(i), edge(i + 1), token);
            });
            return std::accumulate(found.begin(), found.end(), QList<qint64>());
        },
        [this, settledEnd](const QList<qint64> &rows) {
            m_matches.resize(std::ranges::lower_bound(std::as_const(m_matches), m_searched) - m_matches.cbegin());
            m_matches += rows;
            m_searched = settledEnd;
            if (m_searched < m_log.settledRows() || m_hasGrown)
                searchOn();
            emit changed();
        },
        [this](const Error &error) {
            m_problem = error.message;
            emit changed();
        });
}

} // namespace trainyard
