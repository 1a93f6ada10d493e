#pragma once

#include "log_set.h"

#include <QRegularExpression>

namespace trainyard {

struct LogQuery
{
    /// Lines that report a failure.
    static LogQuery errors();

    /// Matches either case unless the text has a capital.
    QRegularExpression expression() const;
    bool operator==(const LogQuery &) const = default;

    QString text;
    bool isRegex = false;
};

/// The rows in [firstRow, endRow) that match, ascending. Throws for a pattern that does not compile.
QList<qint64> searchLog(const MergedLog &log, const LogQuery &query, qint64 firstRow, qint64 endRow,
                        const std::stop_token &stop = {});
std::optional<qint64> firstErrorRow(const MergedLog &log, const std::stop_token &stop = {});

/// Where a run went wrong: the first traceback or error line of one log.
struct LogFailure
{
    LogFile file;
    qint64 line = 0;
    QStringList excerpt;
};

/// Prefers the rank that `runError` names, and otherwise a rank that did not merely lose its peers.
std::optional<LogFailure> findFailure(const LogSet &logs, const QString &runError, const std::stop_token &stop = {});

} // namespace trainyard
