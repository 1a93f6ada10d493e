#include "steps_panel.h"

#include "models/base/tr.h"
#include "models/items/run_column.h"
#include "ui/shell/shell.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/step_graph_view.h"

namespace trainyard {

QWidget *stepsPanel(Shell &shell, const QString &runName, const Job &pipeline)
{
    RunList &runs = shell.session().runs();
    const auto runOf = [&runs, runName, pipeline](const QString &step) -> std::optional<Run> {
        for (const Run &child : runs.childrenOf(runName)) {
            if (child.title() == step || child.title() == stepOf(pipeline, step).text("display_name"))
                return child;
        }
        return std::nullopt;
    };
    auto *view = new StepGraphView;
    const auto show = [view, runOf, &runs, runName] {
        const RunPtr whole = runs.find(runName);
        const Cell unstarted = whole && whole->isFinished() ? Cell{.text = Tr::tr("Not run"), .icon = "circle-slash"}
                                                            : Cell{.text = Tr::tr("Not started"), .icon = "ellipsis"};
        view->markSteps({}, [runOf, unstarted](const QString &step) {
            const std::optional<Run> run = runOf(step);
            return run ? statusCell(run->status) : unstarted;
        });
    };
    view->setGraph(StepGraph::of(pipeline));
    show();
    QObject::connect(&runs, &RunList::changed, view, show);
    QObject::connect(view, &StepGraphView::stepClicked, view, [&shell, runOf, show](const QString &step) {
        show();
        if (const std::optional<Run> run = runOf(step))
            shell.openRun(run->name);
    });
    return new Surface(Surface::Kind::Card, column({view}, 0, {1, 1, 1, 1}));
}

} // namespace trainyard
