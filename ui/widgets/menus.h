#pragma once

#include <QMenu>

#include <functional>

namespace trainyard {

using FillMenu = std::function<void(QMenu &)>;

/// Text for a menu, in which `&` would mark a shortcut.
QString menuText(const QString &text);
/// Builds a menu, shows it at a point of the screen, and deletes it once closed.
void popUpMenu(QWidget *parent, QPoint position, const FillMenu &fill);
QAction *addCheckable(QMenu &menu, const QString &text, bool isOn, const std::function<void(bool)> &onToggled);
QAction *addCopy(QMenu &menu, const QString &label, const QString &text);

} // namespace trainyard
