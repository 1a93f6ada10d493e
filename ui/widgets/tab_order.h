#pragma once

#include <QList>

class QWidget;

// Tab follows the layouts. Qt's own order is that of creation, which rows and forms that come later would upset.
namespace trainyard {

QList<QWidget *> tabStopsIn(QWidget *widget);
/// For a window's `focusNextPrevChild`.
bool moveFocus(QWidget *window, bool forwards);

} // namespace trainyard
