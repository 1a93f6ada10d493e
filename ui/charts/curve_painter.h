#pragma once

#include "models/run/scale.h"
#include "models/run/series.h"

#include <QImage>

class QPainter;

namespace trainyard {

/// Paints series into a plot area. However many points there are, the cost is that of the pixel columns, and each
/// column spans the least and the greatest value that falls into it.
class CurvePainter
{
public:
    CurvePainter(QPainter &painter, QRect area, const Scale &x, const Scale &y);
    ~CurvePainter();

    /// With smoothing, the raw values stay as a faint band behind the moving mean.
    void paint(const Series &series, QColor colour, double smoothing);

private:
    struct Stroke
    {
        QColor colour;
        float width;
    };

    double pixelOf(double y) const;
    bool isDrawable(double y) const;
    void paintPoints(const Series &series, qint64 first, qint64 end, const Stroke &stroke, qint64 halfWindow);
    void paintColumns(const Series &series, const std::vector<qint64> &edges, const Stroke &stroke, qint64 halfWindow);
    void fillColumn(int column, double top, double bottom, const Stroke &stroke);
    void markUndrawable(const Series &series, const std::vector<qint64> &edges);

    QPainter &m_painter;
    const QRect m_area;
    const Scale m_x;
    const Scale m_y;
    const double m_ratio;
    const bool m_isRaster;
    const QSize m_pixels;
    QImage m_image;
};

} // namespace trainyard
