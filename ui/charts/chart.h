#pragma once

#include "chart_options.h"
#include "models/run/scale.h"

#include <QWidget>

namespace trainyard {

/// One metric of one or more runs. Drag to zoom, Shift+drag to pan, Ctrl+wheel to zoom, double-click to reset.
class Chart : public QWidget
{
    Q_OBJECT

public:
    struct Curve
    {
        int colour = 0;
        Metric metric;
    };

    Chart(QString name, ChartOptions &options);

    const QList<Curve> &curves() const { return m_curves; }
    void setCurves(QList<Curve> curves);
    /// What the crosshair points at, in full: the position, then a line for each curve.
    QStringList readout() const;
    /// Remarks on what the curve alone cannot show.
    QString remark() const;
    void paintOn(QPainter &painter) const;

signals:
    void exportRequested(const QString &format);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    QRect plotArea() const { return rect().adjusted(56, 40, -20, -32); }
    Scale xScale() const;
    Scale yScale(const Scale &x) const;
    double xAt(double pixel) const;
    void zoomTo(double from, double to);
    void zoomBy(double factor, double around);
    void paintHeading(QPainter &painter) const;
    void paintAxes(QPainter &painter, const Scale &x, const Scale &y) const;
    void paintCrosshair(QPainter &painter) const;

    const QString m_name;
    ChartOptions &m_options;
    QList<Curve> m_curves;
    std::optional<double> m_dragStart; ///< A pixel.
    double m_dragEnd = 0;
};

} // namespace trainyard
