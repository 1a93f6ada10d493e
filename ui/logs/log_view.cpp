#include "log_view.h"

#include "ui/theme/theme.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QWheelEvent>

namespace trainyard {

constexpr int lineHeight = 19;
constexpr int gap = 14;

LogView::LogView()
{
    setAccessibleName(tr("Log"));
    setFrameShape(NoFrame);
    setFont(fontFor(Font::Mono));
    viewport()->setAutoFillBackground(false);
    viewport()->setCursor(Qt::IBeamCursor);
    horizontalScrollBar()->setSingleStep(40);
}

void LogView::setLog(const MergedLog &log, const std::optional<QList<qint64>> &onlyRows)
{
    const qint64 top = topRow();
    const bool keepsRows = log.extends(m_log);
    const bool keepsIndexes = keepsRows && onlyRows.has_value() == m_onlyRows.has_value();
    m_log = log;
    m_onlyRows = onlyRows;
    if (!keepsRows) {
        m_labels.clear();
        for (const LogIndex &each : log.logs())
            m_labels << (log.logs().size() > 1 ? each.file.label() : QString());
        m_anchor = m_cursor = {};
        m_markedRow = -1;
        m_reading.stop();
    }
    updateRange();
    if (keepsRows && !keepsIndexes && !m_follows) {
        const QScopedValueRollback itself(m_isScrollingItself, true);
        verticalScrollBar()->setValue(int(indexOf(top)));
    }
    fetch();
}

void LogView::setHighlight(const QRegularExpression &expression)
{
    m_highlight = expression;
    viewport()->update();
}

void LogView::setWrapping(bool wraps)
{
    m_wraps = wraps;
    horizontalScrollBar()->setRange(0, 0);
    updateRange();
    fetch();
}

void LogView::setFollowing(bool follows)
{
    if (std::exchange(m_follows, follows) != follows)
        emit followingChanged(follows);
    updateRange();
}

void LogView::goTo(qint64 row)
{
    m_markedRow = row;
    setFollowing(false);
    const QScopedValueRollback itself(m_isScrollingItself, true);
    verticalScrollBar()->setValue(int(indexOf(row) - (m_wraps ? 0 : linesInView() / 3)));
    m_seeksMatch = true;
    fetch();
}

qint64 LogView::topRow() const
{
    return m_lines.isEmpty() ? 0 : m_lines.first().row;
}

QStringList LogView::visibleLines() const
{
    QStringList lines;
    for (const Line &line : m_lines)
        lines << line.content.text;
    return lines;
}

qint64 LogView::indexOf(qint64 row) const
{
    return m_onlyRows ? std::ranges::lower_bound(*m_onlyRows, row) - m_onlyRows->begin() : row;
}

QList<qint64> LogView::rowsAt(qint64 first, qint64 end) const
{
    QList<qint64> rows;
    for (qint64 index = std::max<qint64>(first, 0); index < std::min(end, count()); ++index)
        rows << (m_onlyRows ? m_onlyRows->at(index) : index);
    rows.removeIf([this](qint64 row) { return row >= m_log.rowCount(); });
    return rows;
}

int LogView::linesInView() const
{
    return std::max(1, viewport()->height() / lineHeight);
}

int LogView::labelLeft() const
{
    return fontMetrics().horizontalAdvance(QString::number(std::max<qint64>(m_log.rowCount(), 100))) + gap;
}

int LogView::textLeft() const
{
    const QString longest = m_labels.isEmpty() ? QString() : std::ranges::max(m_labels, {}, &QString::size);
    return labelLeft() + (longest.isEmpty() ? 0 : fontMetrics().horizontalAdvance(longest) + gap);
}

void LogView::updateRange()
{
    const QScopedValueRollback itself(m_isScrollingItself, true);
    // Wrapped lines are taller, so each must be able to reach the top.
    const qint64 last = std::max<qint64>(0, count() - (m_wraps ? 1 : linesInView()));
    verticalScrollBar()->setRange(0, int(std::min<qint64>(last, INT_MAX)));
    verticalScrollBar()->setPageStep(linesInView());
    if (m_follows)
        verticalScrollBar()->setValue(verticalScrollBar()->maximum());
}

void LogView::scrollContentsBy(int, int dy)
{
    if (dy != 0 && !m_isScrollingItself) {
        const bool isAtEnd = verticalScrollBar()->value() == verticalScrollBar()->maximum();
        if (m_wraps && m_follows && !isAtEnd) {
            const QScopedValueRollback itself(m_isScrollingItself, true);
            verticalScrollBar()->setValue(std::min(verticalScrollBar()->value(), int(indexOf(topRow())) - 1));
        }
        setFollowing(isAtEnd);
    }
    m_skippedPixels = dy == 0 ? m_skippedPixels : 0;
    dy == 0 ? viewport()->update() : fetch();
}

// The bar counts whole lines, so the wheel first goes through the rest of one that fills much of the view.
void LogView::wheelEvent(QWheelEvent *event)
{
    const int height = m_lines.isEmpty() ? 0 : m_lines.first().layout->lineCount() * lineHeight;
    const int wanted = m_skippedPixels - event->angleDelta().y() * lineHeight / 40;
    if (m_follows || height < viewport()->height() / 2 || wanted >= height || (wanted < 0 && m_skippedPixels == 0))
        return QAbstractScrollArea::wheelEvent(event);
    m_skippedPixels = std::max(0, wanted);
    layOut();
}

void LogView::revealMatch()
{
    const auto line = std::ranges::find(m_lines, m_markedRow, &Line::row);
    if (line == m_lines.end())
        return;
    const int column = std::max(0, int(m_highlight.match(line->content.text).capturedStart()));
    const QTextLine part = line->layout->lineForTextPosition(column);
    const int x = qRound(part.cursorToX(column));
    const int room = horizontalScrollBar()->pageStep();
    horizontalScrollBar()->setValue(x < room * 3 / 4 ? 0 : x - room / 2);
    m_skippedPixels = std::max(0, part.lineNumber() - linesInView() / 2) * lineHeight;
    layOut();
}

void LogView::resizeEvent(QResizeEvent *)
{
    updateRange();
    fetch();
}

void LogView::moveToHiddenMatch(Line &line, const MergedLog &log, const QRegularExpression &highlight)
{
    constexpr qsizetype lead = 200;
    const QString before = "… ";
    const QString after = " …";
    if (!highlight.isValid() || !line.content.text.endsWith(after) || line.content.text.contains(highlight))
        return;
    const QString whole = LogLine::decode(log.read({line.row}, LogIndex::LongLines::Keep).first().bytes).text;
    if (const qsizetype start = whole.indexOf(highlight) - lead; start > before.size()) {
        const bool goesOn = start + LogIndex::longestShownLine < whole.size();
        line.content = {before + whole.mid(start, LogIndex::longestShownLine) + (goesOn ? after : QString())};
        line.firstColumn = start - before.size();
    }
}

// The lines on screen stay until the next ones have been read, so scrolling never shows a gap.
void LogView::fetch()
{
    m_isStale = m_reading.isRunning();
    if (m_isStale)
        return;
    const qint64 first = m_follows ? count() - linesInView() : verticalScrollBar()->value();
    m_reading.start(
        [log = m_log, labels = m_labels, marked = m_markedRow, highlight = m_highlight,
         rows = rowsAt(first, first + linesInView() + 1)](const std::stop_token &) {
            QList<Line> lines;
            for (const MergedLog::Row &row : log.read(rows, LogIndex::LongLines::Shorten)) {
                const LogLine content = LogLine::decode(row.bytes);
                lines.append({rows[lines.size()], labels[row.log], row.log, content, content.level()});
                if (lines.last().row == marked)
                    moveToHiddenMatch(lines.last(), log, highlight);
            }
            return lines;
        },
        [this](const QList<Line> &lines) {
            m_lines = lines;
            layOut();
            if (!m_isStale && std::exchange(m_seeksMatch, false))
                revealMatch();
            if (m_isStale)
                fetch();
        },
        [this](const Error &error) { emit failed(error); });
}

void LogView::layOut()
{
    const int room = viewport()->width() - textLeft();
    QTextOption option;
    option.setWrapMode(m_wraps ? QTextOption::WrapAnywhere : QTextOption::NoWrap);
    int top = m_wraps && !m_follows ? -m_skippedPixels : 0;
    qreal widest = 0;
    for (Line &line : m_lines) {
        line.layout = std::make_shared<QTextLayout>(line.content.text, monoFontFor(line.content.text));
        line.layout->setTextOption(option);
        line.layout->setCacheEnabled(true);
        line.layout->beginLayout();
        line.top = top;
        for (QTextLine part; (part = line.layout->createLine()).isValid(); top += lineHeight) {
            part.setLineWidth(std::max(room, 80));
            part.setPosition({0, top - line.top + (lineHeight - part.height()) / 2});
            widest = std::max(widest, part.naturalTextWidth());
        }
        line.layout->endLayout();
    }
    if (const int overflow = top - viewport()->height(); m_follows && overflow > 0) {
        for (Line &line : m_lines)
            line.top -= overflow;
        while (m_lines.size() > 1 && m_lines[1].top <= 0)
            m_lines.removeFirst();
    }
    // It only grows, so that the bar does not come and go while scrolling.
    horizontalScrollBar()->setMaximum(m_wraps ? 0 : std::max(horizontalScrollBar()->maximum(), qCeil(widest) - room));
    horizontalScrollBar()->setPageStep(room);
    viewport()->update();
}

QList<QTextLayout::FormatRange> LogView::formatsOf(const Line &line) const
{
    const Theme &colours = theme();
    const std::array ansi{colours.muted,  colours.danger,    colours.success,   colours.warning,
                          colours.accent, colours.series(3), colours.series(4), colours.text};
    const qsizetype size = line.content.text.size();
    QList<QTextLayout::FormatRange> ranges;
    const auto add = [&ranges](qsizetype from, qsizetype to) -> QTextCharFormat & {
        return ranges.emplace_back(QTextLayout::FormatRange{int(from), int(to - from)}).format;
    };
    const QList<LogLine::Span> &spans = line.content.spans;
    for (qsizetype i = 0; i < spans.size(); ++i) {
        if (spans[i].colour >= 0)
            add(spans[i].start, i + 1 < spans.size() ? spans[i + 1].start : size).setForeground(ansi[spans[i].colour]);
    }
    QColor match = colours.warning;
    match.setAlpha(80);
    if (m_highlight.isValid() && !m_highlight.pattern().isEmpty()) {
        for (const QRegularExpressionMatch &found : m_highlight.globalMatch(line.content.text))
            add(found.capturedStart(), found.capturedEnd()).setBackground(match);
    }
    const auto [from, to] = std::minmax(m_anchor, m_cursor);
    const auto shown = [&](Position end) { return std::clamp<qsizetype>(end.column - line.firstColumn, 0, size); };
    if (from != to && line.row >= from.row && line.row <= to.row)
        add(line.row == from.row ? shown(from) : 0, line.row == to.row ? shown(to) : size)
            .setBackground(palette().highlight());
    return ranges;
}

void LogView::paintEvent(QPaintEvent *)
{
    QPainter painter(viewport());
    const int labels = labelLeft();
    const int left = textLeft();
    for (const Line &line : std::as_const(m_lines)) {
        painter.setClipping(false);
        if (line.row == m_markedRow)
            paintBox(painter, QRect(0, line.top, viewport()->width(), line.layout->lineCount() * lineHeight),
                     theme().selected, {}, 3);
        painter.setPen(theme().muted);
        painter.drawText(0, line.top, labels - gap, lineHeight, Qt::AlignRight | Qt::AlignVCenter,
                         QString::number(line.row + 1));
        painter.setPen(theme().series(line.log));
        painter.drawText(labels, line.top, left - labels, lineHeight, Qt::AlignVCenter, line.label);
        painter.setClipRect(left, 0, viewport()->width(), viewport()->height());
        painter.setPen(std::array{theme().text, theme().warning, theme().danger}[size_t(line.level)]);
        line.layout->draw(&painter, QPointF(left - horizontalScrollBar()->value(), line.top), formatsOf(line));
    }
}

} // namespace trainyard
