#pragma once

#include "ui/shell/shell.h"

class QLayout;
class QMenu;

// What can be done to one run or to many.
namespace trainyard {

void cancelRuns(Shell &shell, QWidget *parent, QList<Run> runs);
/// Forms that an action needs open in `formSlot`.
void addRunActions(QMenu &menu, Shell &shell, QLayout *formSlot, const QList<Run> &runs);

} // namespace trainyard
