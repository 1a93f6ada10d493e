#include "curve_painter.h"

#include "ui/theme/theme.h"

#include <QPaintEngine>
#include <QPainter>

namespace trainyard {
namespace {

// Centred, and no wider than what lies before the point, so that the steep start of a curve is not lifted away.
double smoothedAt(const Series &series, qint64 index, qint64 halfWindow)
{
    const qint64 half = std::min(halfWindow, index);
    const Series::Summary window = series.summary(index - half, std::min(series.size(), index + half + 1));
    return window.count > 0 ? window.mean() : qQNaN();
}

QRgb scaled(QRgb premultiplied, uint factor)
{
    return (((premultiplied & 0xff00ff) * factor >> 8) & 0xff00ff)
           | (((premultiplied >> 8) & 0xff00ff) * factor & 0xff00ff00);
}

} // namespace

CurvePainter::CurvePainter(QPainter &painter, QRect area, const Scale &x, const Scale &y)
    : m_painter(painter)
    , m_area(area)
    , m_x(x)
    , m_y(y)
    , m_ratio(painter.device()->devicePixelRatioF())
    , m_isRaster(painter.paintEngine()->type() == QPaintEngine::Raster)
    , m_pixels(area.size() * m_ratio)
{
    m_painter.save();
    m_painter.setClipRect(area.adjusted(-3, -3, 3, 3), Qt::IntersectClip);
}

CurvePainter::~CurvePainter()
{
    m_image.setDevicePixelRatio(m_ratio);
    m_painter.drawImage(m_area.topLeft(), m_image);
    m_painter.restore();
}

double CurvePainter::pixelOf(double y) const
{
    return std::clamp(1 - m_y.fraction(y), -100.0, 100.0) * m_pixels.height();
}

bool CurvePainter::isDrawable(double y) const
{
    return std::isfinite(y) && (!m_y.logarithmic || y > 0);
}

void CurvePainter::paint(const Series &series, QColor colour, double smoothing)
{
    std::vector<qint64> edges(m_pixels.width() + 1);
    for (int column = 0; column <= m_pixels.width(); ++column) {
        const double x = column < m_pixels.width() ? m_x.valueAt(double(column) / m_pixels.width())
                                                   : std::nextafter(m_x.max, qInf());
        const qint64 last = column > 0 ? edges[column - 1] : 0;
        edges[column] = series.lowerBound(x, last, column > 1 ? 2 * last - edges[column - 2] : 0);
        if (column >= 8)
            series.prefetch(2 * edges[column] - edges[column - 8]);
    }
    const auto halfWindow = qint64(std::pow(smoothing, 3) * 0.1 * double(series.size()));
    const bool isSparse = edges.back() - edges.front() <= m_area.width() / 4;
    const auto draw = [&](const Stroke &stroke, qint64 half) {
        isSparse ? paintPoints(series, std::max<qint64>(0, edges.front() - 1),
                               std::min(series.size(), edges.back() + 1), stroke, half)
                 : paintColumns(series, edges, stroke, half);
    };
    QColor faint = colour;
    faint.setAlpha(90);
    draw(halfWindow > 0 ? Stroke{faint, 1} : Stroke{colour, 1.5}, 0);
    if (halfWindow > 0)
        draw({colour, 1.75}, halfWindow);
    markUndrawable(series, edges);
}

void CurvePainter::paintPoints(const Series &series, qint64 first, qint64 end, const Stroke &stroke, qint64 halfWindow)
{
    QList<QLineF> lines;
    QList<QPointF> dots;
    std::optional<QPointF> previous;
    for (qint64 i = first; i < end; ++i) {
        const double y =
            halfWindow > 0 && isDrawable(series.at(i).y) ? smoothedAt(series, i, halfWindow) : series.at(i).y;
        if (!isDrawable(y)) {
            previous.reset();
            continue;
        }
        const QPointF point(m_area.x() + m_x.fraction(series.at(i).x) * m_area.width(),
                            m_area.y() + pixelOf(y) / m_ratio);
        if (previous)
            lines << QLineF(*previous, point);
        if (end - first < 30 || (!previous && (i + 1 == end || !isDrawable(series.at(i + 1).y))))
            dots << point;
        previous = point;
    }
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(QPen(stroke.colour, stroke.width, Qt::SolidLine, Qt::RoundCap));
    m_painter.drawLines(lines);
    m_painter.setPen(QPen(stroke.colour, 4.5, Qt::SolidLine, Qt::RoundCap));
    m_painter.drawPoints(dots);
}

void CurvePainter::paintColumns(const Series &series, const std::vector<qint64> &edges, const Stroke &stroke,
                                qint64 halfWindow)
{
    struct Column
    {
        double top = qInf();
        double bottom = -qInf();
        void include(double pixel) { std::tie(top, bottom) = std::pair(std::min(top, pixel), std::max(bottom, pixel)); }
    };
    std::vector<Column> columns(m_pixels.width());
    int lastColumn = -1;
    double lastPixel = 0;
    for (int column = 0; column < m_pixels.width(); ++column) {
        const qint64 first = edges[column];
        const qint64 end = edges[column + 1];
        if (first == end)
            continue;
        const double entry = halfWindow > 0 ? smoothedAt(series, (first + end) / 2, halfWindow) : series.at(first).y;
        const double exit = halfWindow > 0 ? entry : series.at(end - 1).y;
        if (const Series::Summary all = halfWindow > 0 ? Series::Summary() : series.summary(first, end);
            isDrawable(all.max)) {
            columns[column].include(pixelOf(all.max));
            columns[column].include(pixelOf(m_y.logarithmic ? all.minPositive : all.min));
        }
        if (isDrawable(entry)) {
            const double pixel = pixelOf(entry);
            columns[column].include(pixel);
            // The line from the last point crosses each border between the two columns.
            for (int border = lastColumn + 1; lastColumn >= 0 && border <= column; ++border) {
                const double crossing =
                    std::lerp(lastPixel, pixel, (border - lastColumn - 0.5) / (column - lastColumn));
                columns[border - 1].include(crossing);
                columns[border].include(crossing);
            }
        }
        lastColumn = isDrawable(exit) ? column : -1;
        lastPixel = lastColumn < 0 ? 0 : pixelOf(exit);
    }

    // A steep line gets its width from its neighbours.
    const int reach = int(stroke.width * m_ratio / 2 + 0.2);
    for (int column = 0; column < m_pixels.width(); ++column) {
        Column span = columns[column];
        for (int other = std::max(0, column - reach); other < column + reach && other < m_pixels.width(); ++other)
            span = {std::min(span.top, columns[other].top), std::max(span.bottom, columns[other].bottom)};
        const double half = stroke.width * m_ratio / 2;
        if (span.top <= span.bottom)
            fillColumn(column, span.top - half, span.bottom + half, stroke);
    }
}

void CurvePainter::fillColumn(int column, double top, double bottom, const Stroke &stroke)
{
    if (!m_isRaster)
        return m_painter.fillRect(QRectF(m_area.x() + column, m_area.y() + top, 1, bottom - top), stroke.colour);
    if (m_image.isNull()) {
        m_image = QImage(m_pixels, QImage::Format_ARGB32_Premultiplied);
        m_image.fill(0);
    }
    top = std::max(top, 0.0);
    bottom = std::min(bottom, double(m_pixels.height()));
    if (top >= bottom)
        return;
    const QRgb colour = qPremultiply(stroke.colour.rgba());
    const qsizetype stride = m_image.bytesPerLine() / 4;
    QRgb *pixels = reinterpret_cast<QRgb *>(m_image.bits()) + column;
    const auto blend = [&](int row, QRgb source) {
        pixels[row * stride] = source + scaled(pixels[row * stride], 255 - qAlpha(source));
    };
    const int first = int(top);
    const int last = int(std::ceil(bottom)) - 1;
    blend(first, scaled(colour, uint(256 * (std::min(bottom, first + 1.0) - top))));
    for (int row = first + 1; row < last; ++row)
        qAlpha(colour) == 255 ? void(pixels[row * stride] = colour) : blend(row, colour);
    if (last > first)
        blend(last, scaled(colour, uint(256 * (bottom - last))));
}

// NaN and infinity get a mark along the top; what a logarithm cannot show, one along the bottom.
void CurvePainter::markUndrawable(const Series &series, const std::vector<qint64> &edges)
{
    const Series::Summary whole = series.summary(edges.front(), edges.back());
    if (whole.count == edges.back() - edges.front() && !(m_y.logarithmic && whole.min <= 0))
        return;
    for (int column = 0; column < m_pixels.width(); ++column) {
        const Series::Summary all = series.summary(edges[column], edges[column + 1]);
        const double x = m_area.x() + column / m_ratio - 1;
        if (all.count < edges[column + 1] - edges[column])
            m_painter.fillRect(QRectF(x, m_area.top() - 3, 3, 9), theme().danger);
        if (m_y.logarithmic && all.min <= 0)
            m_painter.fillRect(QRectF(x, m_area.bottom() - 5, 3, 9), theme().warning);
    }
}

} // namespace trainyard
