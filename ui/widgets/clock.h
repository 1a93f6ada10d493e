#pragma once

#include <QTimer>
#include <QWidget>

namespace trainyard {

/// Calls `tick` at that interval, while the widget is on screen.
inline void every(std::chrono::milliseconds interval, QWidget *widget, const std::function<void()> &tick)
{
    auto *timer = new QTimer(widget);
    timer->callOnTimeout(widget, [widget, tick] {
        if (widget->isVisible())
            tick();
    });
    timer->start(interval);
}

} // namespace trainyard
