#include "log_view.h"
#include "ui/widgets/menus.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QMouseEvent>
#include <QScrollBar>

namespace trainyard {

constexpr qint64 mostLinesCopied = 500'000;

std::optional<LogView::Position> LogView::positionAt(QPoint point) const
{
    if (m_lines.isEmpty())
        return std::nullopt;
    const auto below = std::ranges::upper_bound(m_lines, point.y(), {}, &Line::top);
    const Line &line = below == m_lines.begin() ? *below : *(below - 1);
    int part = 0;
    while (part + 1 < line.layout->lineCount() && line.top + line.layout->lineAt(part + 1).y() <= point.y())
        ++part;
    const int x = point.x() - textLeft() + horizontalScrollBar()->value();
    return Position{line.row, line.firstColumn + line.layout->lineAt(part).xToCursor(x)};
}

void LogView::mousePressEvent(QMouseEvent *event)
{
    const auto position = positionAt(event->pos());
    if (!position || event->button() != Qt::LeftButton)
        return;
    m_cursor = *position;
    m_anchor = event->modifiers() & Qt::ShiftModifier ? m_anchor : m_cursor;
    viewport()->update();
}

void LogView::mouseMoveEvent(QMouseEvent *event)
{
    if (!(event->buttons() & Qt::LeftButton))
        return;
    setFollowing(false);
    if (const int y = event->pos().y(); y < 0 || y > viewport()->height())
        verticalScrollBar()->triggerAction(y < 0 ? QScrollBar::SliderSingleStepSub : QScrollBar::SliderSingleStepAdd);
    m_cursor = positionAt(event->pos()).value_or(m_cursor);
    viewport()->update();
}

void LogView::mouseDoubleClickEvent(QMouseEvent *)
{
    static const QRegularExpression word(R"([\w./+-]+)", QRegularExpression::UseUnicodePropertiesOption);
    const auto line = std::ranges::find(m_lines, m_cursor.row, &Line::row);
    for (const QRegularExpressionMatch &match :
         word.globalMatch(line == m_lines.end() ? QString() : line->content.text)) {
        const Position start{line->row, line->firstColumn + match.capturedStart()};
        const Position end{line->row, line->firstColumn + match.capturedEnd()};
        if (start <= m_cursor && m_cursor <= end) {
            m_anchor = start;
            m_cursor = end;
        }
    }
    viewport()->update();
}

void LogView::selectAll()
{
    m_anchor = {};
    m_cursor = {m_log.rowCount() - 1, std::numeric_limits<int>::max()};
    viewport()->update();
}

void LogView::copy()
{
    const Position from = std::min(m_anchor, m_cursor);
    const Position to = std::max(m_anchor, m_cursor);
    if (from == to)
        return;
    if (indexOf(to.row) - indexOf(from.row) > mostLinesCopied)
        return emit failed(Error(tr("That is too much for the clipboard."), tr("Save the log to a file instead.")));
    m_copying.start(
        [log = m_log, rows = rowsAt(indexOf(from.row), indexOf(to.row + 1)), from, to](const std::stop_token &) {
            QStringList lines;
            for (const MergedLog::Row &row : log.read(rows, LogIndex::LongLines::Keep)) {
                const qint64 number = rows[lines.size()];
                const QString text = LogLine::decode(row.bytes).text;
                lines << text.left(number == to.row ? to.column : -1).mid(number == from.row ? from.column : 0);
            }
            return lines.join('\n');
        },
        [](const QString &text) { QApplication::clipboard()->setText(text); },
        [this](const Error &error) { emit failed(error); });
}

void LogView::keyPressEvent(QKeyEvent *event)
{
    if (event->matches(QKeySequence::Copy))
        copy();
    else if (event->matches(QKeySequence::SelectAll))
        selectAll();
    else if (event->key() == Qt::Key_Home)
        verticalScrollBar()->setValue(0);
    else if (event->key() == Qt::Key_End)
        setFollowing(true);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void LogView::contextMenuEvent(QContextMenuEvent *event)
{
    popUpMenu(this, event->globalPos(), [this](QMenu &menu) {
        menu.addAction(tr("Copy"), QKeySequence::Copy, this, &LogView::copy)->setEnabled(m_anchor != m_cursor);
        menu.addAction(tr("Select all"), QKeySequence::SelectAll, this, &LogView::selectAll);
    });
}

} // namespace trainyard
