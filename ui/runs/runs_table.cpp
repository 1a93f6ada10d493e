#include "runs_table.h"

#include "models/base/files.h"
#include "models/base/text.h"
#include "run_actions.h"
#include "ui/widgets/button.h"
#include "ui/widgets/clock.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table.h"

#include <QApplication>
#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QShortcut>

namespace trainyard {

constexpr qsizetype mostCompared = 50;

static Cell listCell(const RunsModel &model, int row)
{
    auto cell = model.index(row, 0).data(CellRole).value<Cell>();
    if (const RunPtr run = model.runAt(row)) {
        const Cell status = statusCell(run->status);
        const qint64 seconds =
            run->started.isValid() ? run->secondsRunning() : run->created.secsTo(QDateTime::currentDateTimeUtc());
        cell.icon = status.icon;
        cell.iconTone = status.iconTone;
        cell.detail = dotted({status.text, run->isFinished() ? formatMoment(run->created) : formatDuration(seconds)});
    }
    return cell;
}

namespace {

/// A click opens a run and rearranges the page, so the rest of a double click would land on something else.
class DoubleClickGuard : public QObject
{
public:
    explicit DoubleClickGuard(QObject *parent) : QObject(parent)
    {
        QApplication::instance()->installEventFilter(this);
        QTimer::singleShot(QApplication::doubleClickInterval(), this, &QObject::deleteLater);
    }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        if (event->type() == QEvent::MouseButtonPress && watched->isWidgetType())
            QApplication::instance()->removeEventFilter(this); // A click of its own.
        return event->type() == QEvent::MouseButtonDblClick && watched->isWidgetType();
    }
};

} // namespace

RunsTable::RunsTable(Shell &shell, QLayout *formSlot)
    : m_shell(shell)
    , m_runs(shell.session().runs())
    , m_formSlot(formSlot)
    , m_model(new RunsModel(this))
    , m_table(new Table(tr("Runs"), m_model))
    , m_filter(searchField(tr("Filter runs"), {}))
    , m_state(new StateView(m_table))
{
    setFocusProxy(m_table);
    setLayout(column({toolBar(), {m_state, 1}}));
    m_filter->setToolTip(plainToolTip(
        tr("Words, and terms such as status:failed compute:gpu tag:best loss<0.5 -experiment:old is:archived")));
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setContextMenu([this](QMenu &menu) { fillSelectionMenu(menu); });
    applyView(shell.session().settings().value("runs_view").toObject());

    const auto choose = [this] {
        if (const QList<Run> runs = selectedRuns(); !runs.isEmpty() && runs.size() <= mostCompared)
            emit chosen(runs);
    };
    m_compare->onClick(choose);
    connect(m_table, &Table::activated, this, choose);
    connect(m_table, &Table::clicked, this, [this, choose] {
        if (QApplication::keyboardModifiers() != Qt::NoModifier)
            return;
        new DoubleClickGuard(this);
        choose();
    });
    connect(m_table, &Table::selectionEdited, this, [this, choose] {
        const qsizetype count = m_table->selectedRowNumbers().size();
        m_compare->setEnabled(count > 1 && count <= mostCompared);
        m_actions->setEnabled(count > 0);
        if (m_isNarrow && !m_isSelectingItself && count <= mostCompared)
            choose();
    });
    connect(m_table, &Table::toggled, m_model, &RunsModel::toggle);
    connect(m_table->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, [this] { changeView({}, {}); });
    connect(m_table, &Table::widthsEdited, this, [this](const QList<int> &widths) {
        for (qsizetype i = 0; i < widths.size(); ++i)
            m_widths[m_model->columns().value(i)] = widths[i];
        changeView({}, {});
    });
    new QShortcut(Qt::Key_Down, m_filter, m_table, [this] { m_table->setFocus(); }, Qt::WidgetShortcut);
    connect(m_filter, &QLineEdit::textChanged, this, [this](const QString &text) {
        m_model->setFilter(text);
        showState();
    });
    connect(&m_runs, &RunList::changed, this, &RunsTable::showRuns);
    connect(&m_runs, &RunList::stateChanged, this, &RunsTable::showState);
    // Durations grow without any run changing.
    every(std::chrono::seconds(1), this, [this] {
        const int last = m_table->rowAt(m_table->viewport()->height());
        for (int row = std::max(0, m_table->rowAt(0)); row <= (last < 0 ? m_model->rowCount() - 1 : last); ++row) {
            if (const RunPtr run = m_model->runAt(row); run && !run->isFinished())
                m_table->viewport()->update(0, m_table->rowViewportPosition(row), m_table->width(),
                                            m_table->rowHeight(row));
        }
    });
    setNarrow(false);
    showRuns();
}

QLayout *RunsTable::toolBar()
{
    m_compare = new Button(tr("Compare"), "git-compare");
    m_compare->setToolTip(tr("Select 2 to %1 runs with Ctrl or Shift").arg(mostCompared));
    m_compare->setEnabled(false);
    m_actions = (new Button(tr("Actions")))->withMenu([this](QMenu &menu) { fillSelectionMenu(menu); });
    m_actions->setEnabled(false);
    m_grouping =
        Button::iconOnly(tr("Group by experiment"), "list-tree", Button::Look::Normal)->toggling([this](bool isOn) {
            changeView("grouped", isOn);
        });
    m_wideOnly = {
        boxed(row({new Label(tr("Runs"), Tone::Text, Font::Title), 8})),
        boxed(row({m_compare, m_actions, m_grouping,
                   Button::iconOnly(tr("Columns"), "columns-3", Button::Look::Normal)->withMenu([this](QMenu &menu) {
                       fillColumnsMenu(menu);
                   }),
                   Button::iconOnly(tr("Saved views"), "bookmark", Button::Look::Normal)->withMenu([this](QMenu &menu) {
                       fillViewsMenu(menu);
                   }),
                   Button::iconOnly(tr("Export as CSV…"), "download", Button::Look::Normal)->onClick([this] {
                       exportCsv();
                   })}))};
    return row({m_wideOnly.first(), {m_filter, 1}, m_wideOnly.last()});
}

void RunsTable::setNarrow(bool isNarrow)
{
    m_isNarrow = isNarrow;
    for (QWidget *widget : std::as_const(m_wideOnly))
        widget->setVisible(!isNarrow);
    layout()->setContentsMargins(isNarrow ? QMargins(12, 12, 12, 12) : pageMargins);
    m_table->setAsList(isNarrow ? std::function([this](int row) { return listCell(*m_model, row); }) : nullptr);
    setMaximumWidth(isNarrow ? 360 : QWIDGETSIZE_MAX);
}

void RunsTable::select(const QString &name)
{
    const QScopedValueRollback itself(m_isSelectingItself, true);
    if (m_model->rowOf(name) < 0) {
        showRuns();
        m_model->reveal(name);
    }
    m_table->selectKey(name);
}

void RunsTable::focusSearch()
{
    m_filter->setFocus();
    m_filter->selectAll();
}

QList<Run> RunsTable::selectedRuns() const
{
    QList<Run> runs;
    for (const int row : m_table->selectedRowNumbers()) {
        if (const RunPtr run = m_model->runAt(row))
            runs << *run;
    }
    return runs;
}

void RunsTable::fillSelectionMenu(QMenu &menu)
{
    const QList<Run> runs = selectedRuns();
    menu.addAction(runs.size() > 1 ? tr("Compare") : tr("Open"), this, [this, runs] { emit chosen(runs); })
        ->setEnabled(!runs.isEmpty() && runs.size() <= mostCompared);
    if (!runs.isEmpty())
        addRunActions(menu, m_shell, m_formSlot, runs);
}

void RunsTable::exportCsv()
{
    choosePath(this, PathKind::NewFile, tr("Export the runs"), "runs.csv", [this](const QString &path) {
        QStringList columns = m_model->columns() << "id";
        columns.removeDuplicates();
        m_shell.saveFile(path, [runs = m_model->matchingRuns(), columns](QFileDevice &file, const std::stop_token &) {
            writeAll(file, RunsModel::csvOf(runs, columns));
        });
    });
}

void RunsTable::showRuns()
{
    const QScopedValueRollback itself(m_isSelectingItself, true);
    const qsizetype count = m_runs.runs().size();
    m_model->setRuns(m_runs.runs());
    m_filter->setPlaceholderText(count == 0 ? tr("Filter runs") : tr("Filter %1").arg(countOf(count, Noun::Run)));
    showState();
}

void RunsTable::showState()
{
    if (m_model->rowCount() > 0)
        m_state->showContent();
    else if (!m_filter->text().isEmpty())
        m_state->showMessage("search", tr("No run matches."), {tr("Clear the filter"), [this] { m_filter->clear(); }});
    else if (m_runs.problem())
        m_state->showError(*m_runs.problem(), [this] { m_runs.refresh(); });
    else if (m_runs.hasLoaded())
        m_state->showMessage("activity", tr("There are no runs here yet."),
                             {tr("Fill in a job"), [this] { m_shell.showPage(PageId::Job); }});
    else
        m_state->showLoading();
}

} // namespace trainyard
