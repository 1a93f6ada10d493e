#include "chart.h"
#include "ui/widgets/menus.h"

#include <QMenu>
#include <QMouseEvent>

namespace trainyard {

using Values = ChartOptions::Values;

static bool pans(const QMouseEvent &event)
{
    return (event.buttons() & Qt::MiddleButton) || (event.modifiers() & Qt::ShiftModifier);
}

double Chart::xAt(double pixel) const
{
    return xScale().valueAt((pixel - plotArea().x()) / plotArea().width());
}

void Chart::zoomTo(double from, double to)
{
    const double narrowest = std::max(0.01, std::abs(from) * 1e-12);
    if (to - from > narrowest && std::isfinite(to - from))
        m_options.set(&Values::zoom, std::pair(from, to));
}

void Chart::zoomBy(double factor, double around)
{
    const Scale x = xScale();
    zoomTo(around + (x.min - around) * factor, around + (x.max - around) * factor);
}

void Chart::mousePressEvent(QMouseEvent *event)
{
    m_dragEnd = event->position().x();
    if (event->button() == Qt::LeftButton && !pans(*event))
        m_dragStart = m_dragEnd;
}

void Chart::mouseMoveEvent(QMouseEvent *event)
{
    const double pixel = event->position().x();
    const double shift = xAt(std::exchange(m_dragEnd, pixel)) - xAt(pixel);
    if (const Scale x = xScale(); event->buttons() != Qt::NoButton && !m_dragStart && pans(*event))
        zoomTo(x.min + shift, x.max + shift);
    m_options.set(&Values::crosshair,
                  xAt(std::clamp<double>(pixel, plotArea().x(), plotArea().x() + plotArea().width())));
}

void Chart::mouseReleaseEvent(QMouseEvent *event)
{
    const double end = event->position().x();
    if (const auto start = std::exchange(m_dragStart, {}); start && std::abs(end - *start) > 4)
        zoomTo(xAt(std::min(*start, end)), xAt(std::max(*start, end)));
    update();
}

void Chart::mouseDoubleClickEvent(QMouseEvent *)
{
    m_options.set(&Values::zoom, std::nullopt);
}

void Chart::leaveEvent(QEvent *)
{
    m_options.set(&Values::crosshair, std::nullopt);
}

void Chart::wheelEvent(QWheelEvent *event)
{
    event->setAccepted(event->modifiers() & Qt::ControlModifier); // The plain wheel scrolls the page.
    if (event->isAccepted())
        zoomBy(std::pow(0.8, event->angleDelta().y() / 120.0), xAt(event->position().x()));
}

void Chart::keyPressEvent(QKeyEvent *event)
{
    const Scale x = xScale();
    const double step = (x.max - x.min) / (event->key() == Qt::Key_Left ? -10 : 10);
    if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal || event->key() == Qt::Key_Minus)
        zoomBy(event->key() == Qt::Key_Minus ? 2 : 0.5, x.valueAt(0.5));
    else if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)
        zoomTo(x.min + step, x.max + step);
    else if (event->key() == Qt::Key_Home)
        m_options.set(&Values::zoom, std::nullopt);
    else
        QWidget::keyPressEvent(event);
}

void Chart::contextMenuEvent(QContextMenuEvent *event)
{
    popUpMenu(this, event->globalPos(), [this](QMenu &menu) {
        menu.addAction(tr("Zoom in"), Qt::Key_Plus, this, [this] { zoomBy(0.5, xScale().valueAt(0.5)); });
        menu.addAction(tr("Zoom out"), Qt::Key_Minus, this, [this] { zoomBy(2, xScale().valueAt(0.5)); });
        menu.addAction(tr("Reset zoom"), Qt::Key_Home, this, [this] { m_options.set(&Values::zoom, std::nullopt); });
        menu.addSeparator();
        for (const QString format : {"png", "svg"})
            menu.addAction(tr("Save as %1…").arg(format.toUpper()), this,
                           [this, format] { emit exportRequested(format); });
    });
}

} // namespace trainyard
