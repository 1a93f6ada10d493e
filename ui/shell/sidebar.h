#pragma once

#include "shell.h"
#include "ui/widgets/layouts.h"

class QMenu;

namespace trainyard {

class Button;

struct Destination
{
    bool isIn(Workspace &workspace) const;

    PageId page;
    QString title;
    QString icon;
};
/// The pages of the sidebar.
QList<Destination> destinations();

class Sidebar : public Surface
{
    Q_OBJECT

public:
    explicit Sidebar(Shell &shell);
    void setCurrent(PageId page);

signals:
    void goToRequested();
    void themeToggled();

private:
    void rebuild();
    void fillSwitcher(QMenu &menu);

    Shell &m_shell;
    Button *m_switcher;
    QBoxLayout *m_pages;
    Button *m_account;
    QHash<PageId, Button *> m_buttons;
};

} // namespace trainyard
