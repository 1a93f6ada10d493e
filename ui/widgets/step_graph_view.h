#pragma once

#include "models/items/table_model.h"
#include "models/job/pipeline.h"

#include <QScrollArea>

namespace trainyard {

/// A pipeline's steps from left to right, each a button, with a line for each flow of data.
class StepGraphView : public QScrollArea
{
    Q_OBJECT

public:
    StepGraphView();

    void setGraph(const StepGraph &graph);
    /// Gives each step the icon of its cell, and the text as a tool tip.
    void markSteps(const QString &current, const std::function<Cell(const QString &step)> &cellOf);
    QSize sizeHint() const override;

signals:
    void stepClicked(const QString &step);

private:
    class Canvas;
    Canvas *m_canvas = nullptr;
};

} // namespace trainyard
