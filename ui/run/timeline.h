#pragma once

#include "models/run/run.h"

#include <QWidget>

namespace trainyard {

/// How long a run has spent in each phase, and what that has cost.
class Timeline : public QWidget
{
public:
    Timeline();
    void showRun(const Run &run, double hourlyCost);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {120, 20}; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    struct Phase
    {
        QString text;
        QString icon;
        bool isCurrent = false;
    };

    int widthOf(const Phase &phase) const;

    QList<Phase> m_phases;
};

} // namespace trainyard
