#include "trials_panel.h"

#include "models/items/run_column.h"
#include "models/job/sweep.h"
#include "ui/charts/legend.h"
#include "ui/charts/metrics_panel.h"
#include "ui/charts/parallel_coordinates.h"
#include "ui/job/job_draft.h"
#include "ui/shell/layout_memory.h"
#include "ui/widgets/button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table.h"

namespace trainyard {

constexpr qsizetype mostCurves = 8;

TrialsPanel::TrialsPanel(Shell &shell, const Run &run, const Job &sweep) : TrialsPanel(shell, run, sweep, new QWidget)
{
}

TrialsPanel::TrialsPanel(Shell &shell, const Run &run, Job sweep, QWidget *content)
    : StateView(content)
    , m_shell(shell)
    , m_name(run.name)
    , m_sweep(std::move(sweep))
    , m_dimensions(m_sweep.root.at("search_space").keys())
    , m_coordinates(new ParallelCoordinates)
    , m_curvesSlot(column({}))
{
    const auto titleCell = [](const Run &trial) {
        Cell cell = statusCell(trial.status);
        cell.text = trial.title();
        return cell;
    };
    const auto objectiveCell = [this](const Run &trial) {
        return RunColumn("metric:" + m_sweep.text("objective.primary_metric")).cell(trial);
    };
    QList<ListModel<Run>::Column> columns{
        {tr("Trial"), titleCell}, {m_sweep.text("objective.primary_metric"), objectiveCell, [this](const Run &trial) {
                                       return objectiveOf(m_sweep, trial).value_or(qInf());
                                   }}};
    for (const QString &name : std::as_const(m_dimensions))
        columns.append({name, [name](const Run &trial) { return Cell{trialOf(trial).value(name)}; },
                        [name](const Run &trial) { return trialOf(trial).value(name).toDouble(); }});
    m_model = new ListModel<Run>(columns, &Run::name, this);
    m_table = new Table(tr("Leaderboard"), m_model, QList<int>(columns.size() - 1, 88));
    const auto best = [this] { return m_model->items().first(); };
    m_best = boxed(row(
        {(new Button(tr("Open the best trial"), "star", Button::Look::Link))->onClick([this, best] {
             m_shell.openRun(best().name);
         }),
         (new Button(tr("Clone the best trial"), "copy", Button::Look::Link))->onClick([this, best] { clone(best()); }),
         stretch},
        16, {6, 0, 0, 0}));
    m_table->setContextMenu([this](QMenu &menu) {
        const Run trial = m_model->at(m_table->selectedRowNumbers().first());
        menu.addAction(tr("Open"), this, [this, trial] { m_shell.openRun(trial.name); });
        menu.addAction(tr("Clone"), this, [this, trial] { clone(trial); });
    });
    QSplitter *splitter = remembered(
        shell, "trials",
        split(Qt::Vertical,
              {{boxed(row({{new Surface(Surface::Kind::Card, column({{m_table, 1}, m_best}, 4, {8, 4, 8, 8})), 4},
                           {new Surface(Surface::Kind::Card, column({m_coordinates})), 3}},
                          12)),
                420},
               {boxed(m_curvesSlot), 540}}));
    content->setLayout(column({splitter}));

    connect(m_table, &Table::activated, this,
            [this](const QModelIndex &index) { m_shell.openRun(m_model->at(index)->name); });
    connect(m_table, &Table::selectionEdited, this, &TrialsPanel::showCoordinates);
    connect(&shell.session().runs(), &RunList::changed, this, &TrialsPanel::showTrials);
    showTrials();
}

void TrialsPanel::clone(const Run &trial)
{
    m_shell.draft().cloneFrom(trialJob(m_sweep, trialOf(trial)), trial.title());
    m_shell.showPage(PageId::Job);
}

void TrialsPanel::showTrials()
{
    const QList<Run> trials = rankedTrials(m_sweep, m_shell.session().runs().childrenOf(m_name));
    if (trials.isEmpty())
        return showMessage("list-tree", tr("There are no trials to show."));
    if (trials == m_model->items())
        return;
    showContent();
    m_model->setItems(trials);
    m_best->setEnabled(objectiveOf(m_sweep, trials.first()).has_value());
    showCoordinates();
    showCurves(trials.mid(0, mostCurves));
}

void TrialsPanel::showCoordinates()
{
    const Run *selected = m_model->at(m_table->currentIndex());
    const QString metric = m_sweep.text("objective.primary_metric");
    QList<QStringList> rows;
    qsizetype marked = 0;
    for (const Run &run : m_model->items()) {
        if (!objectiveOf(m_sweep, run))
            break;
        marked = selected == &run ? rows.size() : marked;
        QStringList &values = rows.emplace_back();
        const Trial trial = trialOf(run);
        for (const QString &name : std::as_const(m_dimensions))
            values << trial.value(name);
        values << run.lastMetrics[metric];
    }
    m_coordinates->setRows(m_dimensions + QStringList{metric}, rows, marked);
}

void TrialsPanel::showCurves(QList<Run> leaders)
{
    // In an order of their own, so that a change of places keeps the colours.
    std::ranges::sort(leaders, {}, &Run::created);
    QStringList names;
    QStringList titles;
    for (const Run &run : std::as_const(leaders)) {
        names << run.name;
        titles << run.title();
    }
    if (std::exchange(m_charted, names) != names) {
        clearLayout(m_curvesSlot);
        m_curvesSlot->addWidget(new Legend(titles));
        m_curvesSlot->addWidget(m_curves = new MetricsPanel(m_shell, leaders), 1);
    }
    for (const Run &run : std::as_const(leaders))
        m_curves->updateRun(run);
}

} // namespace trainyard
