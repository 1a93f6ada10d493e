#pragma once

#include "app/core/task.h"
#include "models/run/log_line.h"
#include "models/run/log_set.h"

#include <QAbstractScrollArea>
#include <QRegularExpression>
#include <QTextLayout>

namespace trainyard {

/// Paints the rows of a merged log that are in view. A worker reads them; nothing else of the log is in memory.
class LogView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    LogView();

    /// With `onlyRows`, shows just those rows of the log.
    void setLog(const MergedLog &log, const std::optional<QList<qint64>> &onlyRows);
    void setHighlight(const QRegularExpression &expression);
    void setWrapping(bool wraps);
    bool isWrapping() const { return m_wraps; }
    void setFollowing(bool follows);
    bool isFollowing() const { return m_follows; }
    /// Scrolls to a row of the log and marks it.
    void goTo(qint64 row);
    qint64 markedRow() const { return m_markedRow; }
    qint64 topRow() const;
    /// The lines on screen.
    QStringList visibleLines() const;

signals:
    void followingChanged(bool follows);
    void failed(const trainyard::Error &error);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void wheelEvent(QWheelEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    struct Line
    {
        qint64 row = 0;
        QString label;
        qsizetype log = 0;
        LogLine content;
        LogLine::Level level = LogLine::Level::Plain;
        qsizetype firstColumn = 0; ///< Where `content` lies in a line that is too long to show whole.
        std::shared_ptr<QTextLayout> layout;
        int top = 0;
    };
    struct Position
    {
        qint64 row = 0;
        qsizetype column = 0;
        auto operator<=>(const Position &) const = default;
    };

    qint64 count() const { return m_onlyRows ? m_onlyRows->size() : m_log.rowCount(); }
    qint64 indexOf(qint64 row) const;
    QList<qint64> rowsAt(qint64 first, qint64 end) const;
    int linesInView() const;
    int labelLeft() const;
    int textLeft() const;
    void updateRange();
    static void moveToHiddenMatch(Line &line, const MergedLog &log, const QRegularExpression &highlight);
    void fetch();
    void layOut();
    void revealMatch();
    QList<QTextLayout::FormatRange> formatsOf(const Line &line) const;
    std::optional<Position> positionAt(QPoint point) const;
    void selectAll();
    void copy();

    MergedLog m_log;
    std::optional<QList<qint64>> m_onlyRows;
    QStringList m_labels;
    QList<Line> m_lines;
    QRegularExpression m_highlight;
    Position m_anchor;
    Position m_cursor;
    qint64 m_markedRow = -1;
    int m_skippedPixels = 0; ///< Of a wrapped line at the top.
    bool m_seeksMatch = false;
    bool m_wraps = false;
    bool m_follows = true;
    bool m_isStale = false;
    bool m_isScrollingItself = false;
    Task m_reading;
    Task m_copying;
};

} // namespace trainyard
