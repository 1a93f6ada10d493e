#include "menus.h"

#include <QClipboard>
#include <QGuiApplication>

namespace trainyard {

QString menuText(const QString &text)
{
    constexpr qsizetype longest = 80;
    QString line = text.simplified();
    if (line.size() > longest)
        line = line.first(longest / 2) + u'…' + line.last(longest / 2);
    return line.replace('&', "&&");
}

void popUpMenu(QWidget *parent, QPoint position, const FillMenu &fill)
{
    auto *menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fill(*menu);
    menu->popup(position);
}

QAction *addCheckable(QMenu &menu, const QString &text, bool isOn, const std::function<void(bool)> &onToggled)
{
    QAction *action = menu.addAction(text, &menu, onToggled);
    action->setCheckable(true);
    action->setChecked(isOn);
    return action;
}

QAction *addCopy(QMenu &menu, const QString &label, const QString &text)
{
    QAction *action = menu.addAction(label, &menu, [text] { QGuiApplication::clipboard()->setText(text); });
    action->setEnabled(!text.isEmpty());
    return action;
}

} // namespace trainyard
