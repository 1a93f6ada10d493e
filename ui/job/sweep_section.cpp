#include "sections.h"

#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/job/sweep.h"
#include "named_rows.h"
#include "ui/widgets/form.h"
#include "ui/widgets/label.h"

namespace trainyard {
namespace {

RowFields dimensionFields(FormBinder &form, const Key &key)
{
    QList<Combo::Option> types;
    for (const QString &type : Dimension::types())
        types.append({type});
    Combo *type = form.adopt(new Combo(Tr::tr("Type of dimension"), types), key / "type");
    type->setFixedWidth(140);
    QLineEdit *values = form.adopt(lineEdit(Tr::tr("Values of dimension")), key);
    const auto write = [&form, key, type, values] {
        form.edit([&, path = key.get()](
                      Job &job) { job.root.ensure(path).assign(Dimension::fromTyped(type->value(), values->text())); },
                  key.get().toString());
    };
    QObject::connect(type, &Combo::edited, type, write);
    QObject::connect(values, &QLineEdit::textEdited, values, write);
    form.watch(values, [&form, key, type, values] {
        const Node &node = form.job().root.at(key.get());
        const Dimension dimension = Dimension::of(node);
        type->setValue(dimension.type.isEmpty() ? "choice" : dimension.type);
        values->setPlaceholderText(Dimension::parametersOf(type->value()).join(", "));
        if (Dimension::fromTyped(type->value(), values->text()) != node)
            showText(*values, dimension.typedText());
    });
    return {{type, {values, 1}}, nullptr};
}

QWidget *earlyTermination(FormBinder &form)
{
    const KeyPath key = "early_termination";
    Combo *policy =
        form.adopt(new Combo(Tr::tr("Early termination"), choicesOf(key / "type", Tr::tr("Never"))), key / "type");
    policy->setFixedWidth(140);
    QObject::connect(policy, &Combo::edited, policy, [&form, key](const QString &type) {
        form.edit([&](Job &job) {
            job.root.remove(key);
            job.setText(key / "type", type);
            job.setText(key / "slack_factor", type == "bandit" ? "0.1" : "");
            job.setText(key / "truncation_percentage", type == "truncation_selection" ? "20" : "");
        });
    });
    form.watch(policy, [&form, policy, key] { policy->setValue(form.job().text(key / "type")); });
    const auto setting = [&](const QString &label, const QString &field, const QString &only) {
        QWidget *both = boxed(row({new Label(label, Tone::Muted), form.number(label, key / field, {})}));
        form.showIf(both,
                    [policy, only] { return only.isEmpty() ? !policy->value().isEmpty() : policy->value() == only; });
        return both;
    };
    return form.row(Tr::tr("Stop early"),
                    {policy, setting(Tr::tr("Slack"), "slack_factor", "bandit"),
                     setting(Tr::tr("Percent"), "truncation_percentage", "truncation_selection"),
                     setting(Tr::tr("Every"), "evaluation_interval", {}),
                     setting(Tr::tr("After"), "delay_evaluation", {}), stretch},
                    {key});
}

} // namespace

QWidget *sweepSection(FormBinder &form)
{
    const auto keepFirstValue = [](Job &job, const QString &name) {
        const Dimension dimension = Dimension::of(job.root.at(KeyPath("search_space") / name));
        fixDimension(job, name, dimension.values.empty() ? QString() : dimension.values.front().text);
    };
    QWidget *dimensions =
        namedRows(form, {"search_space", Tr::tr("dimension"), Tr::tr("Add dimension"), "value",
                         [&form](const Key &key) { return dimensionFields(form, key); }, keepFirstValue});
    const Key algorithmKey([&form] {
        return KeyPath(form.job().root.at("sampling_algorithm").isMap() ? "sampling_algorithm.type"
                                                                        : "sampling_algorithm");
    });
    Combo *algorithm =
        form.combo(Tr::tr("Sampling"), algorithmKey, choicesOf("sampling_algorithm"), Combo::Typing::Off);
    Combo *goal = form.combo(Tr::tr("Goal"), "objective.goal", choicesOf("objective.goal"), Combo::Typing::Off);
    algorithm->setFixedWidth(140);
    goal->setFixedWidth(140);
    Label *trials = named(Tr::tr("Trials"), (new Label({}, Tone::Muted))->eliding());
    form.watch(trials, [&form, trials] { trials->setText("= " + countOf(trialCount(form.job()), Noun::Trial)); });
    return section(Tr::tr("Sweep"),
                   {dimensions,
                    form.row(Tr::tr("Objective"),
                             {goal,
                              {form.line(Tr::tr("Objective metric"), "objective.primary_metric",
                                         Tr::tr("A metric that the script logs")),
                               1}},
                             {"objective"}),
                    form.row(Tr::tr("Sampling"),
                             {algorithm,
                              new Label(Tr::tr("At most"), Tone::Muted),
                              form.number(Tr::tr("Most trials"), "limits.max_total_trials", {}),
                              new Label(Tr::tr("At once"), Tone::Muted),
                              form.number(Tr::tr("Trials at once"), "limits.max_concurrent_trials", {}),
                              {trials, 1}},
                             {"sampling_algorithm", "limits.max_total_trials", "limits.max_concurrent_trials"}),
                    earlyTermination(form),
                    form.row(Tr::tr("End after"),
                             {durationField(form, Tr::tr("Time limit of the sweep"), "limits.timeout"), stretch},
                             {"limits.timeout"})});
}

} // namespace trainyard
