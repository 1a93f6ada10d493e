#include "step_graph_view.h"

#include "button.h"
#include "layouts.h"
#include "models/base/text.h"

#include <QEvent>
#include <QPainter>
#include <QPainterPath>

namespace trainyard {

class StepGraphView::Canvas : public QWidget
{
public:
    explicit Canvas(StepGraph shown) : graph(std::move(shown))
    {
        QMap<int, QList<LayoutItem>> byDepth;
        for (qsizetype i = 0; i < graph.steps.size(); ++i)
            byDepth[graph.depths[i] < 0 ? int(graph.steps.size() + i) : graph.depths[i]]
                << buttons.emplace_back(new Button(graph.steps[i]));
        QList<LayoutItem> columns;
        for (const QList<LayoutItem> &steps : std::as_const(byDepth))
            columns << column(QList{stretch} + steps << stretch, 12);
        setLayout(row({stretch, row(columns, 28), stretch}, 0, {16, 14, 16, 14}));
    }

    const StepGraph graph;
    QList<Button *> buttons;

protected:
    // A button that moves repaints only its own place, not its lines.
    bool event(QEvent *event) override
    {
        if (event->type() == QEvent::LayoutRequest)
            update();
        return QWidget::event(event);
    }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        for (qsizetype step = 0; step < buttons.size(); ++step) {
            const QPen pen(graph.depths[step] < 0 ? theme().danger : theme().muted, 1.5);
            for (const qsizetype source : graph.needs[step]) {
                const QRectF left = buttons[source]->geometry();
                const QRectF right = buttons[step]->geometry();
                const QPointF from(left.right(), left.center().y());
                const QPointF to(right.left() - 1, right.center().y());
                // A line that skips a column bows around the steps in it.
                const qreal bow = to.x() > from.x() && to.x() - from.x() < 100 ? 0 : -left.height();
                QPainterPath line(from);
                line.cubicTo(from + QPointF(24, bow), to + QPointF(-24, bow), to);
                line.addEllipse(to - QPointF(1, 0), 1.5, 1.5);
                painter.strokePath(line, pen);
            }
        }
    }
};

StepGraphView::StepGraphView()
{
    setAccessibleName(tr("Pipeline graph"));
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Minimum);
    viewport()->setAutoFillBackground(false);
}

void StepGraphView::setGraph(const StepGraph &graph)
{
    if (m_canvas && m_canvas->graph.steps == graph.steps && m_canvas->graph.needs == graph.needs)
        return;
    if (QWidget *old = takeWidget())
        old->deleteLater();
    setWidget(m_canvas = new Canvas(graph));
    m_canvas->setAutoFillBackground(false);
    for (Button *button : std::as_const(m_canvas->buttons)) {
        button->setAccessibleName(tr("Step %1").arg(button->label()));
        button->setCheckable(true);
        button->setMaximumWidth(180);
        button->onClick([this, step = button->label()] { emit stepClicked(step); });
    }
    updateGeometry();
}

void StepGraphView::markSteps(const QString &current, const std::function<Cell(const QString &)> &cellOf)
{
    for (Button *button : std::as_const(m_canvas->buttons)) {
        const Cell cell = cellOf(button->label());
        button->setChecked(button->label() == current);
        button->setIconName(cell.icon, cell.iconTone);
        button->setToolTip(plainToolTip(dotted({button->label(), cell.text})));
        button->setAccessibleDescription(cell.text);
    }
}

QSize StepGraphView::sizeHint() const
{
    return {200, std::min(260, m_canvas ? m_canvas->sizeHint().height() + 12 : 0)};
}

} // namespace trainyard
