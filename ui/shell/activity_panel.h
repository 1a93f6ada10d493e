#pragma once

#include "app/core/live/activities.h"
#include "ui/widgets/layouts.h"

#include <QTimer>

namespace trainyard {

/// Transfers and long operations, each with its progress and a way to cancel or retry it.
class ActivityPanel : public Surface
{
    Q_OBJECT

public:
    explicit ActivityPanel(Activities &activities);

private:
    void rebuild();
    QWidget *rowFor(const Activities::ActivityPtr &activity);

    Activities &m_activities;
    QBoxLayout *m_rows;
    QWidget *m_scroller;
    qsizetype m_count = 0;
    QTimer m_clock;
};

} // namespace trainyard
