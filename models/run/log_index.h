#pragma once

#include "log_file.h"

#include <QList>

#include <functional>
#include <stop_token>

namespace trainyard {

/// Where the lines of a growing file start. The text stays on disk, and a copy of the index is cheap.
class LogIndex
{
public:
    enum class LongLines { Shorten, Keep };
    static constexpr qint64 longestShownLine = 8 << 10;

    explicit LogIndex(LogFile logFile = {}) : file(std::move(logFile)) {}

    /// Indexes at most `maxBytes` of what is new. Returns whether more is waiting.
    bool update(qint64 maxBytes);

    qint64 size() const { return m_size; }
    /// The lines that have ended. An open one, such as a progress bar, has the next number.
    qint64 lineCount() const { return m_end.line; }
    bool hasOpenLine() const { return m_size > m_end.offset; }

    /// Raw lines without their line feeds.
    QList<QByteArray> read(qint64 firstLine, qint64 count, LongLines longLines) const;
    /// Passes blocks of whole lines that cover the range, each with the number of its first line.
    void scan(qint64 firstLine, qint64 endLine, const std::function<void(QByteArrayView, qint64)> &visit) const;

    LogFile file;

private:
    struct LineStart
    {
        qint64 line = 0;
        qint64 offset = 0;
    };

    qsizetype checkpointBefore(qint64 line) const;
    qint64 offsetOf(qsizetype checkpoint) const;

    QList<LineStart> m_checkpoints{LineStart()};
    LineStart m_end;
    qint64 m_size = 0;
};

} // namespace trainyard
