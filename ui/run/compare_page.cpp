#include "compare_page.h"

#include "app/core/submitting.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/items/list_model.h"
#include "models/items/run_column.h"
#include "models/job/job_file.h"
#include "models/job/sweep.h"
#include "ui/charts/legend.h"
#include "ui/charts/metrics_panel.h"
#include "ui/shell/layout_memory.h"
#include "ui/widgets/button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table.h"

namespace trainyard {
namespace {

using Values = QMap<QString, QString>;

Values settingsOf(const Run &run, JobService &jobs, const std::stop_token &stop)
{
    Values settings;
    for (const JobChange &field : changesBetween({}, asNewJob(jobBehind(jobs, run.name, stop))))
        settings.insert(field.key.toString(), field.after);
    for (const auto &[prefix, values] :
         {std::pair("params.", run.params), {"tags.", run.tags}, {"inputs.", trialOf(run)}}) {
        for (const auto [key, value] : values.asKeyValueRange())
            settings.insert(prefix + key, value);
    }
    for (const char *noise : {"display_name", "parent_job_name", "tags.hyperparameters"})
        settings.remove(noise);
    return settings;
}

Values resultsOf(const Run &run)
{
    Values results;
    for (const QString &metric : run.lastMetrics.keys())
        results.insert(Tr::tr("Last %1").arg(metric), RunColumn("metric:" + metric).cell(run).text);
    return results;
}

QList<QStringList> differences(const std::vector<Values> &byRun)
{
    Values all;
    for (const Values &each : byRun)
        all.insert(each);
    QList<QStringList> rows;
    for (const QString &key : all.keys()) {
        QStringList values;
        for (const Values &each : byRun)
            values << each.value(key);
        if (values.count(values.first()) != values.size())
            rows << QStringList{key} + whereTheyDiffer(values);
    }
    return rows;
}

QList<QStringList> differingSettings(const QList<Run> &runs, JobService &jobs, const std::stop_token &stop)
{
    std::vector<Values> settings(runs.size());
    parallelFor(runs.size(), 6, stop,
                [&](qsizetype i, const std::stop_token &token) { settings[i] = settingsOf(runs[i], jobs, token); });
    return differences(settings);
}

// Runs of one name are told apart by their times, as in the list, or else by their ids.
QStringList titlesOf(const QList<Run> &runs)
{
    const auto dated = [](const Run &run) { return dotted({run.title(), formatMoment(run.created)}); };
    QStringList titles;
    for (const Run &run : runs)
        titles << (std::ranges::count(runs, run.title(), &Run::title) == 1 ? run.title()
                   : std::ranges::count(runs, dated(run), dated) == 1      ? dated(run)
                                                                           : dotted({run.title(), run.name.right(4)}));
    return titles;
}

} // namespace

ComparePage::ComparePage(Shell &shell, const QList<Run> &runs) : Page(shell), m_runs(runs)
{
    const QStringList titles = titlesOf(runs);
    auto *metrics = new MetricsPanel(shell, runs);
    m_model = textTableModel(QStringList{tr("What differs")} + titles, this);
    m_state = new StateView(
        new Table(tr("Differences"), m_model, QList<int>(runs.size(), std::max(136, 480 / int(runs.size())))));
    QSplitter *splitter =
        remembered(shell, "comparison",
                   split(Qt::Vertical, {{metrics, 620},
                                        {new Surface(Surface::Kind::Card, column({m_state}, 0, {8, 4, 8, 8})), 380}}));
    setLayout(
        column({row({new Label(tr("Comparing %1 runs").arg(runs.size()), Tone::Text, Font::Title), stretch,
                     Button::iconOnly(tr("Close the comparison"), "x")->onClick([this] { emit closeRequested(); })}),
                new Legend(titles),
                {splitter, 1}},
               10, pageMargins));

    connect(&session().runs(), &RunList::runChanged, this, [this, metrics](const Run &, const Run &run) {
        metrics->updateRun(run);
        std::ranges::replace(m_runs, run.name, run, &Run::name);
        showDifferences();
    });
    m_loading.start(
        [workspace = workspace(), runs](const std::stop_token &stop) {
            return differingSettings(runs, workspace->jobs(), stop);
        },
        [this](const QList<QStringList> &rows) {
            m_settings = rows;
            showDifferences();
        },
        [this](const Error &error) { m_state->showMessage("triangle-alert", error.text(), {}, Tone::Danger); });
}

void ComparePage::showDifferences()
{
    if (!m_settings)
        return;
    std::vector<Values> results;
    std::ranges::transform(m_runs, std::back_inserter(results), resultsOf);
    m_model->setItems(differences(results) + *m_settings);
    if (m_model->rowCount() == 0)
        m_state->showMessage("check", tr("Their settings and last values are the same."));
    else
        m_state->showContent();
}

} // namespace trainyard
