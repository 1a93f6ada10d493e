#pragma once

#include "log_index.h"

namespace trainyard {

/// The indexes of a run's logs, and the order in which their lines arrived.
class LogSet
{
public:
    /// Follows `files`, indexing a bounded amount. Returns whether more is waiting.
    bool update(const QList<LogFile> &files);

    const QList<LogIndex> &logs() const { return m_logs; }
    /// Each log's line count after each update. A log that came later is missing from the earlier ones.
    const QList<QList<qint64>> &arrivals() const { return m_arrivals; }
    /// Changes whenever lines that had arrived get other rows.
    int generation() const { return m_generation; }

private:
    QList<LogIndex> m_logs;
    QList<QList<qint64>> m_arrivals;
    int m_generation = 0;
};

/// Some of a run's logs as one sequence of rows. Lines that arrived together take turns; open lines come last.
class MergedLog
{
public:
    struct Place
    {
        qsizetype log = 0; ///< In `logs()`.
        qint64 line = 0;
    };
    struct Row
    {
        qsizetype log = 0;
        QByteArray bytes;
    };

    MergedLog() = default;
    MergedLog(const LogSet &set, const std::function<bool(const LogFile &)> &isWanted);

    const QList<LogIndex> &logs() const { return m_logs; }
    /// The rows that will not change any more.
    qint64 settledRows() const { return m_rowsBefore.last(); }
    qint64 rowCount() const { return settledRows() + m_openLogs.size(); }
    /// Whether every settled row of `earlier` is the same row here.
    bool extends(const MergedLog &earlier) const;

    Place placeOf(qint64 row) const;
    qint64 rowOf(Place place) const;
    /// How many lines of each log lie above a settled row.
    QList<qint64> linesAbove(qint64 row) const;
    /// Reads the disk. `rows` must ascend.
    QList<Row> read(const QList<qint64> &rows, LogIndex::LongLines longLines) const;

private:
    qint64 arrived(qsizetype batch, qsizetype log) const
    {
        return m_linesBefore[batch + 1][log] - m_linesBefore[batch][log];
    }
    qint64 rowsInTurns(qsizetype batch, qint64 turns) const;

    QList<LogIndex> m_logs;
    QList<QList<qint64>> m_linesBefore; ///< By batch, then by log.
    QList<qint64> m_rowsBefore{0};      ///< By batch.
    QList<qsizetype> m_openLogs;
    int m_generation = 0;
};

} // namespace trainyard
