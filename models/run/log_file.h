#pragma once

#include <QString>

namespace trainyard {

/// One of a run's logs, and the file on this disk that holds its bytes.
struct LogFile
{

    /// What the job's own command printed, as opposed to the launcher or the system.
    bool isProcessOutput() const;
    /// "rank 3", "worker 0", or the file's name.
    QString label() const;
    /// Process output first, by attempt and by rank.
    bool listsBefore(const LogFile &other) const;
    bool operator==(const LogFile &) const = default;

    QString name; ///< As on Azure: user_logs/std_log_process_0.txt
    QString path;
    bool overwritten = false; ///< What the log held before the service started it afresh.
    bool onlyTheEnd = false;  ///< Stands in for a large log that is still being fetched.
    bool unavailable = false;
};

} // namespace trainyard
