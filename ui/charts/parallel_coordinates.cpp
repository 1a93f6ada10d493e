#include "parallel_coordinates.h"

#include "models/base/text.h"
#include "models/run/scale.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace trainyard {

ParallelCoordinates::ParallelCoordinates()
{
    setAccessibleName(tr("Parallel coordinates"));
    setFont(fontFor(Font::Small));
    setMinimumSize(200, 120);
}

ParallelCoordinates::Axis ParallelCoordinates::axisOf(const QString &title, const QStringList &values)
{
    QStringList distinct = values;
    distinct.sort();
    distinct.removeDuplicates();
    const bool isNumeric = std::ranges::all_of(
        distinct, [](const QString &text) { return std::isfinite(parseExact(text).value_or(qQNaN())); });
    QList<double> numbers;
    for (const QString &value : values)
        numbers << (isNumeric ? value.toDouble() : double(distinct.indexOf(value)));
    const auto [least, most] = std::ranges::minmax(numbers);
    const Scale scale{least, most, isNumeric && least > 0 && most / least >= 50};
    Axis axis{title};
    for (qsizetype row = 0; row < values.size(); ++row) {
        axis.heights << (least == most ? 0.5 : scale.fraction(numbers[row]));
        axis.labels[axis.heights.last()] = isNumeric ? formatBrief(numbers[row]) : values[row];
    }
    return axis;
}

void ParallelCoordinates::setRows(const QStringList &titles, const QList<QStringList> &rows, qsizetype marked)
{
    m_axes.clear();
    for (qsizetype column = 0; column < titles.size() && !rows.isEmpty(); ++column) {
        QStringList values;
        for (const QStringList &row : rows)
            values << row[column];
        m_axes << axisOf(titles[column], values);
    }
    m_marked = marked;
    update();
}

void ParallelCoordinates::paintEvent(QPaintEvent *)
{
    if (m_axes.isEmpty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF plot = QRectF(rect()).adjusted(64, 36, -64, -14);
    const double spacing = plot.width() / double(std::max<qsizetype>(1, m_axes.size() - 1));
    const auto place = [&](qsizetype axis, double height) {
        return QPointF(plot.left() + spacing * double(axis), plot.bottom() - height * plot.height());
    };
    const auto drawRow = [&](qsizetype row, const QPen &pen) {
        QPolygonF line;
        for (qsizetype axis = 0; axis < m_axes.size(); ++axis)
            line << place(axis, m_axes[axis].heights[row]);
        painter.setPen(pen);
        painter.drawPolyline(line);
    };
    const qsizetype rows = m_axes.first().heights.size();
    for (qsizetype row = rows - 1; row >= 0; --row) {
        QColor colour = theme().accent;
        colour.setAlphaF(0.7F - 0.55F * float(row) / float(rows));
        drawRow(row, colour);
    }
    if (m_marked >= 0 && m_marked < rows)
        drawRow(m_marked, QPen(theme().text, 2));

    const auto write = [&](const QRectF &box, Qt::Alignment side, const QString &text) {
        painter.drawText(box, int(side | Qt::AlignVCenter),
                         fontMetrics().elidedText(text, Qt::ElideRight, int(box.width())));
    };
    for (qsizetype axis = 0; axis < m_axes.size(); ++axis) {
        painter.setPen(theme().muted);
        painter.drawLine(place(axis, 0), place(axis, 1));
        const bool isLast = axis == m_axes.size() - 1;
        double lastY = qInf();
        for (const auto [height, label] : m_axes[axis].labels.asKeyValueRange()) {
            if (const QPointF at = place(axis, height); lastY - at.y() >= 16) {
                write({at + QPointF(isLast ? 5 : -61, -8), QSizeF(56, 16)}, isLast ? Qt::AlignLeft : Qt::AlignRight,
                      label);
                lastY = at.y();
            }
        }
        const double room = std::min(spacing, 120.0);
        painter.setPen(theme().text);
        write({place(axis, 1).x() - room / 2, 6, room, 18}, Qt::AlignHCenter, m_axes[axis].title);
    }
}

} // namespace trainyard
