#include "compare_page.h"

#include "app/core/submitting.h"
#include "models/items/list_model.h"
#include "models/job/job_file.h"
#include "ui/charts/legend.h"
#include "ui/charts/metrics_panel.h"
#include "ui/shell/layout_memory.h"
#include "ui/widgets/button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table.h"

namespace trainyard {
namespace {

QMap<QString, QString> settingsOf(const Run &run, JobService &jobs, const std::stop_token &stop)
{
    QMap<QString, QString> settings;
    try {
        for (const JobChange &field : changesBetween({}, asNewJob(jobs.definition(run.name, stop))))
            settings.insert(field.key.toString(), field.after);
    } catch (const Error &error) {
        if (error.kind != Error::Kind::NotFound) // A trial or a nested run has params, but no job of its own.
            throw;
    }
    settings.remove("display_name");
    for (const auto [key, value] : run.params.asKeyValueRange())
        settings.insert("params." + key, value);
    for (const auto [key, value] : run.tags.asKeyValueRange())
        settings.insert("tags." + key, value);
    return settings;
}

QList<QStringList> differences(const QList<Run> &runs, JobService &jobs, const std::stop_token &stop)
{
    std::vector<QMap<QString, QString>> settings(runs.size());
    parallelFor(runs.size(), 6, stop,
                [&](qsizetype i, const std::stop_token &token) { settings[i] = settingsOf(runs[i], jobs, token); });
    QMap<QString, QString> all;
    for (const auto &each : settings)
        all.insert(each);
    QList<QStringList> rows;
    for (const QString &key : all.keys()) {
        QStringList values;
        for (const auto &each : settings)
            values << each.value(key);
        if (values.count(values.first()) != values.size())
            rows << QStringList{key} + values;
    }
    return rows;
}

} // namespace

ComparePage::ComparePage(Shell &shell, const QList<Run> &runs) : Page(shell)
{
    QStringList titles;
    for (const Run &run : runs) {
        const bool isShared = std::ranges::count(runs, run.title(), &Run::title) > 1;
        titles << (isShared ? run.title() + " (" + run.name.right(4) + ')' : run.title());
    }
    auto *metrics = new MetricsPanel(shell, runs);
    auto *model = textTableModel(QStringList{tr("What differs")} + titles, this);
    auto *state = new StateView(
        new Table(tr("Differences"), model, QList<int>(runs.size(), std::max(160, 480 / int(runs.size())))));
    QSplitter *splitter =
        remembered(shell, "comparison",
                   split(Qt::Vertical,
                         {{metrics, 620}, {new Surface(Surface::Kind::Card, column({state}, 0, {8, 4, 8, 8})), 380}}));
    setLayout(
        column({row({new Label(tr("Comparing %1 runs").arg(runs.size()), Tone::Text, Font::Title), stretch,
                     Button::iconOnly(tr("Close the comparison"), "x")->onClick([this] { emit closeRequested(); })}),
                new Legend(titles),
                {splitter, 1}},
               10, pageMargins));

    connect(&session().runs(), &RunList::runChanged, metrics,
            [metrics](const Run &, const Run &run) { metrics->updateRun(run); });
    m_loading.start(
        [workspace = workspace(), runs](const std::stop_token &stop) {
            return differences(runs, workspace->jobs(), stop);
        },
        [model, state](const QList<QStringList> &rows) {
            model->setItems(rows);
            rows.isEmpty() ? state->showMessage("check", tr("Their settings are the same.")) : state->showContent();
        },
        [state](const Error &error) { state->showMessage("triangle-alert", error.text(), {}, Tone::Danger); });
}

} // namespace trainyard
