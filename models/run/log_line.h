#pragma once

#include <QList>
#include <QString>

namespace trainyard {

/// A line as a terminal would leave it: the last redraw of a progress bar, with colours in place of escape codes.
struct LogLine
{
    enum class Level { Plain, Warning, Error };
    struct Span
    {
        qsizetype start = 0; ///< It lasts until the next span.
        int colour = -1;     ///< ANSI's 0 (black) to 7 (white); -1 for the default.
        bool bold = false;
    };

    static LogLine decode(QByteArrayView bytes);
    Level level() const;

    QString text;
    QList<Span> spans;
};

} // namespace trainyard
