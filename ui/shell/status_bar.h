#pragma once

#include "shell.h"
#include "ui/widgets/layouts.h"

namespace trainyard {

class Button;
class Label;

class StatusBar : public Surface
{
    Q_OBJECT

public:
    explicit StatusBar(Session &session);

signals:
    void refreshRequested();
    void activityRequested();

private:
    void showAge();
    void showRuns();

    Session &m_session;
    Button *m_refresh;
    Label *m_age;
    Label *m_runs;
    ComputeCatalogue m_catalogue;
    Task m_pricing;
};

} // namespace trainyard
