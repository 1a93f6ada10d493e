#include "screen_faults.h"

#include "ui/widgets/tab_order.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace trainyard::test {

static QString nameOf(const QWidget &widget)
{
    const auto *button = qobject_cast<const QAbstractButton *>(&widget);
    return button && widget.accessibleName().isEmpty() ? button->text() : widget.accessibleName();
}

static bool isCutOff(const QWidget &widget)
{
    const QWidget *parent = widget.parentWidget();
    const bool scrolls = qobject_cast<QAbstractScrollArea *>(parent->parentWidget());
    if (!scrolls && !widget.size().isEmpty() && !parent->rect().contains(widget.geometry()))
        return true;
    if (const auto *area = qobject_cast<const QScrollArea *>(&widget))
        return area->horizontalScrollBar()->maximum() > 0 && widget.accessibleName() != "Pipeline graph";
    if (const auto *box = qobject_cast<const QPlainTextEdit *>(&widget))
        return box->verticalScrollBar()->maximum() > 0 && !box->verticalScrollBar()->isVisible();
    if (const auto *label = qobject_cast<const QLabel *>(&widget); label && label->wordWrap())
        return label->heightForWidth(label->width()) > label->height();
    const bool hasText = qobject_cast<const QLabel *>(&widget) || qobject_cast<const QPushButton *>(&widget);
    const QSize needed = widget.minimumSizeHint().boundedTo(
        {qobject_cast<const QLabel *>(&widget) ? INT_MAX : widget.maximumWidth(), INT_MAX});
    return hasText && widget.size().expandedTo(needed) != widget.size();
}

static QString faultOf(QWidget &widget, const QList<QWidget *> &stops)
{
    const bool isPartOfField = qobject_cast<QComboBox *>(widget.parent()) || qobject_cast<QLineEdit *>(widget.parent());
    const bool isControl = (widget.focusPolicy() & Qt::TabFocus) && !widget.focusProxy() && !isPartOfField;
    const auto *button = qobject_cast<const QAbstractButton *>(&widget);
    if (!isPartOfField && isCutOff(widget))
        return "Cut off";
    if (isControl && nameOf(widget).isEmpty())
        return "No name";
    if (isControl && button && button->text().isEmpty() && button->toolTip().isEmpty())
        return "No tool tip";
    return isControl && widget.isEnabled() && !stops.contains(&widget) ? "Tab skips it" : "";
}

QStringList screenFaults()
{
    QStringList faults;
    for (QWidget *window : QApplication::topLevelWidgets()) {
        const QList<QWidget *> stops = tabStopsIn(window);
        for (QWidget *widget : window->findChildren<QWidget *>()) {
            const bool isShown = widget->isVisible() && widget->window() == window;
            if (const QString fault = isShown ? faultOf(*widget, stops) : QString(); !fault.isEmpty())
                faults << QString("%1: %2 %3 %4")
                              .arg(fault, widget->metaObject()->className(), nameOf(*widget),
                                   widget->property("text").toString().left(40));
        }
    }
    return faults;
}

} // namespace trainyard::test
