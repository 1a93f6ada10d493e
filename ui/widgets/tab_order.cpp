#include "tab_order.h"

#include <QLayout>
#include <QScrollArea>
#include <QSplitter>

namespace trainyard {

static QList<QWidget *> widgetsIn(QLayout *layout)
{
    QList<QWidget *> widgets;
    for (int i = 0; layout && i < layout->count(); ++i) {
        QLayoutItem *item = layout->itemAt(i);
        widgets += item->widget() ? QList{item->widget()} : widgetsIn(item->layout());
    }
    return widgets;
}

static QList<QWidget *> partsOf(QWidget *widget)
{
    if (const auto *area = qobject_cast<QScrollArea *>(widget))
        return {area->widget()};
    QList<QWidget *> parts = widgetsIn(widget->layout());
    const auto *splitter = qobject_cast<QSplitter *>(widget);
    for (int i = 0; splitter && i < splitter->count(); ++i)
        parts << splitter->widget(i);
    return parts;
}

// Also has the widget with the focus, which a click may have put where Tab does not stop.
QList<QWidget *> tabStopsIn(QWidget *widget)
{
    if (!widget || !widget->isVisible())
        return {};
    QList<QWidget *> stops;
    if ((widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus)) || widget->hasFocus())
        stops << widget;
    for (QWidget *part : partsOf(widget))
        stops += tabStopsIn(part);
    return stops;
}

bool moveFocus(QWidget *window, bool forwards)
{
    const QList<QWidget *> stops = tabStopsIn(window);
    if (stops.isEmpty())
        return false;
    const qsizetype current = stops.indexOf(window->focusWidget());
    const qsizetype next = forwards ? current + 1 : std::max<qsizetype>(current, 0) + stops.size() - 1;
    QWidget *target = stops[next % stops.size()];
    target->setFocus(forwards ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    for (QWidget *parent = target->parentWidget(); parent; parent = parent->parentWidget()) {
        if (auto *area = qobject_cast<QScrollArea *>(parent))
            area->ensureWidgetVisible(target);
    }
    return true;
}

} // namespace trainyard
