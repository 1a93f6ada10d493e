#include "log_index.h"

#include "models/base/files.h"

#include <cstring>

namespace trainyard {

// A checkpoint follows this many lines or bytes, so only the last line before one can be long.
constexpr qint64 linesPerCheckpoint = 128;
constexpr qint64 bytesPerCheckpoint = 32 << 10;
constexpr qint64 blockSize = 256 << 10;

bool LogIndex::update(qint64 maxBytes)
{
    QFile source(file.path);
    const qint64 available = source.size();
    if (available <= m_size)
        return false;
    openFile(source, QIODevice::ReadOnly | QIODevice::Unbuffered);
    source.seek(m_size);

    const qint64 goal = m_size + std::min(available - m_size, maxBytes);
    QByteArray block(std::min(blockSize, goal - m_size), Qt::Uninitialized);
    LineStart checkpoint = m_checkpoints.constLast();
    while (m_size < goal) {
        const qint64 length = source.read(block.data(), std::min<qint64>(block.size(), goal - m_size));
        if (length <= 0)
            throwFileError(source);
        const char *begin = block.constData();
        const char *end = begin + length;
        for (const char *at = begin; (at = static_cast<const char *>(std::memchr(at, '\n', end - at)));) {
            m_end = {m_end.line + 1, m_size + (++at - begin)};
            if (m_end.line - checkpoint.line >= linesPerCheckpoint
                || m_end.offset - checkpoint.offset >= bytesPerCheckpoint)
                m_checkpoints << (checkpoint = m_end);
        }
        m_size += length;
    }
    return m_size < available;
}

qsizetype LogIndex::checkpointBefore(qint64 line) const
{
    return std::ranges::upper_bound(m_checkpoints, line, {}, &LineStart::line) - m_checkpoints.begin() - 1;
}

qint64 LogIndex::offsetOf(qsizetype checkpoint) const
{
    return checkpoint < m_checkpoints.size() ? m_checkpoints[checkpoint].offset : m_size;
}

// A progress bar's last state is at the end of its line; any other long line is known by its start.
static QByteArray shortened(const QByteArray &line)
{
    if (line.size() <= LogIndex::longestShownLine)
        return line;
    const QByteArray end = line.right(LogIndex::longestShownLine);
    return end.chopped(1).contains('\r') ? end : line.left(LogIndex::longestShownLine) + " …";
}

QList<QByteArray> LogIndex::read(qint64 firstLine, qint64 count, LongLines longLines) const
{
    QFile source(file.path);
    openFile(source, QIODevice::ReadOnly | QIODevice::Unbuffered);
    const bool shorten = longLines == LongLines::Shorten;
    QList<QByteArray> lines;
    for (qsizetype i = checkpointBefore(firstLine); i < m_checkpoints.size() && lines.size() < count; ++i) {
        const qint64 length = offsetOf(i + 1) - offsetOf(i);
        const qint64 head = bytesPerCheckpoint + longestShownLine;
        const bool skipMiddle = shorten && length > head + 2 * longestShownLine;
        source.seek(offsetOf(i));
        QByteArray span = source.read(skipMiddle ? head : length);
        if (skipMiddle) {
            source.seek(offsetOf(i + 1) - 2 * longestShownLine);
            span += source.read(2 * longestShownLine);
        }
        qint64 line = m_checkpoints[i].line;
        for (qsizetype start = 0, end = 0; start < span.size() && lines.size() < count; start = end + 1, ++line) {
            end = span.indexOf('\n', start);
            end = end < 0 ? span.size() : end;
            if (line >= firstLine)
                lines << (shorten ? shortened(span.mid(start, end - start)) : span.mid(start, end - start));
        }
    }
    lines.resize(count);
    return lines;
}

void LogIndex::scan(qint64 firstLine, qint64 endLine, const std::function<void(QByteArrayView, qint64)> &visit) const
{
    QFile source(file.path);
    openFile(source, QIODevice::ReadOnly | QIODevice::Unbuffered);
    const qsizetype end = checkpointBefore(endLine - 1) + 1;
    QByteArray block;
    for (qsizetype from = checkpointBefore(firstLine), to = from; from < end; from = to) {
        while (to < end && offsetOf(to) - offsetOf(from) < blockSize)
            ++to;
        block.resize(offsetOf(to) - offsetOf(from));
        source.seek(offsetOf(from));
        if (source.read(block.data(), block.size()) != block.size())
            throwFileError(source);
        visit(block, m_checkpoints[from].line);
    }
}

} // namespace trainyard
