#include "chart.h"

#include "curve_painter.h"
#include "models/base/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace trainyard {

Chart::Chart(QString name, ChartOptions &options) : m_name(std::move(name)), m_options(options)
{
    setAccessibleName(m_name);
    setAccessibleDescription(tr("Drag to zoom, Shift+drag to pan, double-click to reset"));
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(240, 140);
    connect(&options, &ChartOptions::changed, this, qOverload<>(&QWidget::update));
}

void Chart::setCurves(QList<Curve> curves)
{
    m_curves = std::move(curves);
    update();
}

Scale Chart::xScale() const
{
    const ChartOptions::Values &options = m_options.values();
    Scale scale{qInf(), -qInf(), false,
                std::array{Scale::Unit::Count, Scale::Unit::Seconds, Scale::Unit::WallTime}[size_t(options.axis)]};
    for (const Curve &curve : m_curves) {
        const Series &series = curve.metric.series;
        scale.min = std::min(scale.min, series.at(0).x);
        scale.max = std::max(scale.max, series.at(series.size() - 1).x);
    }
    if (options.zoom)
        std::tie(scale.min, scale.max) = *options.zoom;
    else if (scale.min >= scale.max)
        std::tie(scale.min, scale.max) =
            m_curves.isEmpty() ? std::pair(0.0, 1.0) : std::pair(scale.min - 1, scale.max + 1);
    else if (scale.min > 0 && scale.min < scale.max / 20)
        scale.min = 0;
    return scale;
}

Scale Chart::yScale(const Scale &x) const
{
    Series::Summary visible;
    for (const Curve &curve : m_curves) {
        const Series &series = curve.metric.series;
        const qint64 first = series.lowerBound(x.min);
        const qint64 end = series.lowerBound(std::nextafter(x.max, qInf()), first);
        // Between two points, the line that joins them is all there is to see.
        const bool isBetween = end - first < 2;
        visible.add(series.summary(std::max<qint64>(0, first - isBetween), std::min(series.size(), end + isBetween)));
    }
    const bool logarithmic = m_options.values().logarithmic;
    return Scale::around(logarithmic ? visible.minPositive : visible.min, visible.max, logarithmic);
}

QString Chart::remark() const
{
    qint64 notFinite = 0;
    bool hasNonPositive = false;
    bool lacksSteps = false;
    for (const Curve &curve : m_curves) {
        const Series &series = curve.metric.series;
        const Series::Summary all = series.summary(0, series.size());
        notFinite += series.size() - all.count;
        hasNonPositive |= all.min <= 0;
        lacksSteps |= curve.metric.stepsAllEqual && series.size() > 1;
    }
    const ChartOptions::Values &options = m_options.values();
    return dotted({notFinite > 0 ? tr("%1 NaN or infinite").arg(notFinite) : QString(),
                   hasNonPositive && options.logarithmic ? tr("values ≤ 0 are marked") : QString(),
                   lacksSteps && options.axis == MetricAxis::Step ? tr("no steps: in logged order") : QString()});
}

QStringList Chart::readout() const
{
    const std::optional<double> at = m_options.values().crosshair;
    if (!at || m_curves.isEmpty())
        return {};
    const Scale x = xScale();
    const auto pointOf = [at](const Curve &curve) { return curve.metric.series.at(curve.metric.series.nearest(*at)); };
    const double nearest =
        pointOf(std::ranges::min(m_curves, {}, [&](const Curve &curve) { return std::abs(pointOf(curve).x - *at); })).x;
    const auto describe = [&x](double value) {
        return (x.unit == Scale::Unit::Count ? tr("step %1") : QString("%1")).arg(x.describe(value));
    };
    QStringList lines{describe(nearest)};
    for (const Curve &curve : m_curves) {
        const Series::Point point = pointOf(curve);
        lines << formatExact(point.y) + (point.x == nearest ? QString() : " (" + describe(point.x) + ')');
    }
    return lines;
}

void Chart::paintHeading(QPainter &painter) const
{
    QRect area(12, 10, width() - 24, 20);
    QRect used;
    if (m_curves.size() == 1) {
        painter.setFont(fontFor(Font::Mono));
        painter.setPen(theme().text);
        painter.drawText(area, Qt::AlignRight | Qt::AlignVCenter, formatBrief(m_curves.first().metric.last.value),
                         &used);
        area.setRight(used.left() - 12);
    }
    for (const auto &[text, font, colour] :
         {std::tuple(m_name, Font::Strong, theme().text), std::tuple(remark(), Font::Small, theme().warning)}) {
        painter.setFont(fontFor(font));
        painter.setPen(colour);
        painter.drawText(area, Qt::AlignVCenter, painter.fontMetrics().elidedText(text, Qt::ElideMiddle, area.width()),
                         &used);
        area.setLeft(used.right() + 10);
    }
}

void Chart::paintAxes(QPainter &painter, const Scale &x, const Scale &y) const
{
    const QRect plot = plotArea();
    QFont font = fontFor(Font::Small);
    font.setPixelSize(11);
    painter.setFont(font);
    painter.setPen(theme().muted);
    QList<Scale::Tick> levels = y.ticks(plot.height() / 28);
    for (int more = 3; levels.size() < 2 && more < 6; ++more) // One label says nothing of the scale.
        levels = y.ticks(more);
    for (const Scale::Tick &tick : std::as_const(levels)) {
        const int top = plot.y() + qRound((1 - y.fraction(tick.value)) * plot.height());
        painter.fillRect(plot.x(), top, plot.width(), 1, theme().border);
        const int room = std::max(plot.x() - 10, painter.fontMetrics().horizontalAdvance(tick.label));
        painter.drawText(2, top - 10, room, 20, Qt::AlignRight | Qt::AlignVCenter, tick.label);
    }
    for (const Scale::Tick &tick : x.ticks(plot.width() / (x.unit == Scale::Unit::Count ? 64 : 80))) {
        const int centre = plot.x() + qRound(x.fraction(tick.value) * plot.width());
        const int half = painter.fontMetrics().horizontalAdvance(tick.label) / 2 + 1;
        painter.drawText(std::min(centre - half, width() - 2 * half - 4), plot.bottom() + 8, 2 * half, 16,
                         Qt::AlignCenter, tick.label);
    }
}

void Chart::paintOn(QPainter &painter) const
{
    paintBox(painter, rect(), theme().card, theme().border, 8);
    paintHeading(painter);
    const Scale x = xScale();
    const Scale y = yScale(x);
    paintAxes(painter, x, y);
    CurvePainter curves(painter, plotArea(), x, y);
    for (auto curve = m_curves.crbegin(); curve != m_curves.crend(); ++curve)
        curves.paint(curve->metric.series, theme().series(curve->colour), m_options.values().smoothing);
}

void Chart::paintCrosshair(QPainter &painter) const
{
    constexpr qsizetype mostLines = 9;
    const QStringList lines = readout().mid(0, mostLines);
    const QRect plot = plotArea();
    const double fraction = xScale().fraction(m_options.values().crosshair.value_or(0));
    if (lines.isEmpty() || fraction < 0 || fraction > 1)
        return;
    const int x = plot.x() + qRound(fraction * plot.width());
    painter.fillRect(x, plot.y(), 1, plot.height(), theme().muted);

    painter.setFont(fontFor(Font::Mono));
    int textWidth = 0;
    for (const QString &line : lines)
        textWidth = std::max(textWidth, painter.fontMetrics().horizontalAdvance(line));
    QRect box(x + 10, plot.y() - 6, textWidth + 32, int(lines.size()) * 17 + 10);
    if (box.right() > width() - 4)
        box.moveLeft(std::max(4, x - 10 - box.width()));
    paintBox(painter, box, theme().window, theme().border);
    for (int i = 0; i < lines.size(); ++i) {
        const QRect line(box.x() + 8, box.y() + 5 + i * 17, box.width(), 17);
        if (i > 0)
            paintBox(painter, QRect(line.x(), line.center().y(), 9, 3), theme().series(m_curves[i - 1].colour), {}, 1);
        painter.setPen(i > 0 ? theme().text : theme().muted);
        painter.drawText(line.adjusted(i > 0 ? 15 : 0, 0, 0, 0), Qt::AlignVCenter, lines[i]);
    }
}

void Chart::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintOn(painter);
    if (m_dragStart)
        painter.fillRect(
            QRectF(QPointF(*m_dragStart, plotArea().top()), QPointF(m_dragEnd, plotArea().bottom())).normalized(),
            palette().highlight());
    else
        paintCrosshair(painter);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        paintBox(painter, rect(), {}, theme().accent, 8);
}

} // namespace trainyard
