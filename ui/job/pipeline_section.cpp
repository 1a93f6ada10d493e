#include "sections.h"

#include "models/base/tr.h"
#include "models/job/pipeline.h"
#include "named_rows.h"
#include "ui/widgets/button.h"
#include "ui/widgets/form.h"
#include "ui/widgets/label.h"
#include "ui/widgets/step_graph_view.h"

#include <QCheckBox>
#include <QMenu>

namespace trainyard {
namespace {

QWidget *defaultsRow(FormBinder &whole)
{
    const KeyPath computeKey = "settings.default_compute";
    Combo *target = whole.adopt(new Combo(Tr::tr("Pipeline compute")), computeKey);
    QObject::connect(target, &Combo::edited, target, [&whole, computeKey](const QString &name) {
        whole.setText(computeKey, "azureml:" + (name.isEmpty() ? "serverless" : name));
    });
    auto *reuse = new QCheckBox(Tr::tr("Reuse unchanged steps"));
    QObject::connect(reuse, &QCheckBox::clicked, reuse,
                     [&whole](bool isOn) { whole.setText("settings.force_rerun", isOn ? "" : "true"); });
    whole.watch(target, [&whole, target, reuse] {
        target->setOptions(targetOptions(whole));
        target->setValue(whole.job().computeName());
        reuse->setChecked(whole.job().text("settings.force_rerun").toLower() != "true");
    });
    QWidget *line = whole.row(Tr::tr("Compute"), {{target, 1}, reuse}, {"settings"});
    reuse->setVisible(whole.workspace().can(Workspace::Ability::RunImages));
    return line;
}

QWidget *graph(StepBinder &form)
{
    auto *view = new StepGraphView;
    QObject::connect(view, &StepGraphView::stepClicked, &form, &StepBinder::select);
    const auto show = [&form, view] {
        view->setGraph(StepGraph::of(form.whole().job()));
        view->markSteps(form.step(), [&form](const QString &step) {
            const bool isBlocked = std::ranges::any_of(form.whole().findings(), [&step](const Finding &finding) {
                return finding.blocks() && finding.field.startsWith(KeyPath("jobs") / step);
            });
            return isBlocked ? Cell{.icon = "circle-x", .iconTone = Tone::Danger} : Cell{.icon = "play"};
        });
    };
    form.watch(view, show);
    QObject::connect(&form, &FormBinder::findingsChanged, view, show);
    return new Surface(Surface::Kind::Card, column({view}, 0, {1, 1, 1, 1}));
}

QWidget *stepRow(StepBinder &form)
{
    FormBinder &whole = form.whole();
    QLineEdit *name = form.adopt(
        nameField(whole, Tr::tr("Step name"), Key([&form] { return KeyPath("jobs") / form.step(); })), KeyPath());
    form.watch(name, [&form, name] { showText(*name, form.step()); });
    Button *after = (new Button(Tr::tr("Run after")))->withMenu([&form, &whole](QMenu &menu) {
        for (const QString &other : stepNames(whole.job()))
            menu.addAction(menuText(other), &form,
                           [&form, &whole, other] {
                               whole.edit([other, step = form.step()](Job &job) { orderSteps(job, other, step); });
                           })
                ->setEnabled(other != form.step());
    });
    Button *add = (new Button(Tr::tr("Add step"), "plus"))->withMenu([&form, &whole, name](QMenu &menu) {
        for (const auto &[label, kind] : {std::pair(Tr::tr("Command"), Job::Kind::Command),
                                          {Tr::tr("Parallel, over many files"), Job::Kind::Parallel}})
            menu.addAction(label, &form, [&form, &whole, name, kind = kind] {
                QString added;
                whole.edit([&](Job &job) { added = addStep(job, kind); });
                form.select(added);
                name->setFocus();
                name->selectAll();
            });
    });
    Button *remove = Button::iconOnly(Tr::tr("Remove step"), "x")->onClick([&form, &whole] {
        whole.edit([step = form.step()](Job &job) { removeStep(job, step); });
    });
    form.watch(remove, [&whole, remove] { remove->setEnabled(stepNames(whole.job()).size() > 1); });
    return form.row(Tr::tr("Step"), {{name, 1}, after, add, remove});
}

QWidget *componentRow(FormBinder &form)
{
    const Key key([&form] { return componentKeyOf(form.job()); });
    QLineEdit *reference = form.line(Tr::tr("Component"), key, Tr::tr("Written inline: edit it in the YAML view"));
    form.watch(reference, [&form, reference, key] { reference->setEnabled(!form.job().root.at(key.get()).isMap()); });
    return form.row(Tr::tr("Component"),
                    {{reference, 1}, form.chooser(key, PathKind::File, Tr::tr("Choose the component"))}, {key});
}

} // namespace

QWidget *pipelineSection(StepBinder &form)
{
    QWidget *component = componentRow(form);
    QWidget *all = section(Tr::tr("Pipeline"), {runNamesRow(form.whole()), defaultsRow(form.whole()),
                                                pipelineInputs(form.whole()), graph(form), stepRow(form), component});
    form.showIf(component, [&form] { return !form.job().root.at(componentKeyOf(form.job())).isNull(); });
    return all;
}

QWidget *parallelSection(FormBinder &form)
{
    const auto counted = [&form](const QString &label, const Key &key, const QString &unset) {
        return row({new Label(label, Tone::Muted), form.number(label, key, unset)});
    };
    return section(
        Tr::tr("Parallel task"),
        {form.row(
             Tr::tr("Script"),
             {{form.line(Tr::tr("Entry script"), "task.entry_script", Tr::tr("With init() and run(mini_batch)")), 1}},
             {"task.entry_script"}),
         form.row(Tr::tr("Arguments"),
                  {{form.line(Tr::tr("Program arguments"), "task.program_arguments", {}, Font::Mono), 1}},
                  {"task.program_arguments"}),
         form.row(Tr::tr("Split"),
                  {{form.line(Tr::tr("Data to split"), "input_data", {}, Font::Mono), 1},
                   counted(Tr::tr("Mini-batch"), "mini_batch_size", "1"),
                   counted(Tr::tr("Per node"), "max_concurrency_per_instance", "1")},
                  {"input_data", "mini_batch_size", "max_concurrency_per_instance"}),
         form.row(Tr::tr("Results"),
                  {{form.line(Tr::tr("Append rows to"), "task.append_row_to",
                              Tr::tr("Summary only; or ${{outputs.NAME}} for every row"), Font::Mono),
                    1}},
                  {"task.append_row_to"}),
         form.row(Tr::tr("Failures"),
                  {counted(Tr::tr("Allowed"), "error_threshold", "-1"),
                   counted(Tr::tr("Seconds a batch"), "retry_settings.timeout", "60"),
                   counted(Tr::tr("Tries"), "retry_settings.max_retries", "3"), stretch},
                  {"error_threshold", "retry_settings"})});
}

} // namespace trainyard
