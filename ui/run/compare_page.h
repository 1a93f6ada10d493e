#pragma once

#include "ui/shell/shell.h"

namespace trainyard {

/// Several runs' charts on top of each other, and the settings in which they differ.
class ComparePage : public Page
{
    Q_OBJECT

public:
    ComparePage(Shell &shell, const QList<Run> &runs);

signals:
    void closeRequested();

private:
    Task m_loading;
};

} // namespace trainyard
