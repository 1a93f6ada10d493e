#include "metrics_panel.h"

#include "metric_table_card.h"
#include "models/base/files.h"
#include "ui/shell/shell.h"
#include "ui/widgets/button.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/label.h"

#include <QBuffer>
#include <QGridLayout>
#include <QMenu>
#include <QPainter>
#include <QScrollArea>
#include <QSlider>
#include <QSvgGenerator>

namespace trainyard {

using Values = ChartOptions::Values;

constexpr int narrowestChart = 380;
constexpr int lowestChart = 150;
constexpr qsizetype mostCards = 120;

static QString groupOf(const QString &metric)
{
    return metric.contains('/') ? metric.section('/', 0, 0) : QString();
}

MetricsPanel::MetricsPanel(Shell &shell, const QList<Run> &runs)
    : m_shell(shell)
    , m_search(searchField(tr("Filter metrics"), tr("Filter metrics")))
    , m_grid(new QWidget)
    , m_state(new StateView(scrolling(m_grid)))
{
    m_refreshSoon.setSingleShot(true);
    m_refreshSoon.callOnTimeout(this, &MetricsPanel::refresh);
    for (const Run &run : runs) {
        auto *watcher = m_watchers.emplace_back(new MetricWatcher(shell.session().workspace(), run, this));
        connect(watcher, &MetricWatcher::changed, this, [this] {
            m_problem.reset();
            m_refreshSoon.start();
        });
        connect(watcher, &MetricWatcher::failed, this, [this](const Error &error) {
            m_problem = error;
            refresh();
        });
    }
    connect(m_search, &QLineEdit::textChanged, this, &MetricsPanel::refresh);
    setLayout(column({toolBar(), {m_state, 1}}, 12));
    refresh();
}

QLayout *MetricsPanel::toolBar()
{
    auto *smoothing = named(tr("Smoothing"), new QSlider(Qt::Horizontal));
    smoothing->setRange(0, 100);
    smoothing->setValue(qRound(m_options.values().smoothing * 100));
    smoothing->setFixedWidth(96);
    connect(smoothing, &QSlider::valueChanged, this,
            [this](int value) { m_options.set(&Values::smoothing, value / 100.0); });

    auto *axis = new Segmented({tr("Step"), tr("Elapsed"), tr("Clock")});
    connect(axis, &Segmented::chosen, this, [this](int index) {
        m_options.set(&Values::zoom, std::nullopt);
        m_options.set(&Values::axis, MetricAxis(index));
        for (MetricWatcher *watcher : std::as_const(m_watchers))
            watcher->setAxis(MetricAxis(index));
        for (Chart *chart : findChildren<Chart *>())
            chart->setCurves({});
    });

    Button *reset = (new Button(tr("Reset zoom"), {}, Button::Look::Link))->onClick([this] {
        m_options.set(&Values::zoom, std::nullopt);
    });
    reset->hide();
    connect(&m_options, &ChartOptions::changed, reset,
            [this, reset] { reset->setVisible(m_options.values().zoom.has_value()); });

    Button *save =
        Button::iconOnly(tr("Export metrics"), "download", Button::Look::Normal)->withMenu([this](QMenu &menu) {
            QList<Chart *> charts = findChildren<Chart *>();
            charts.removeIf([](const Chart *chart) { return chart->isHidden(); });
            for (const QString format : {"png", "svg"})
                menu.addAction(tr("Charts as %1…").arg(format.toUpper()), this,
                               [this, charts, format] { exportImage(charts, format); })
                    ->setEnabled(!charts.isEmpty());
            for (const MetricWatcher *watcher : std::as_const(m_watchers)) {
                const QString text = m_watchers.size() == 1
                                         ? tr("Every point as CSV…")
                                         : tr("Every point of %1 as CSV…").arg(menuText(watcher->run().title()));
                menu.addAction(text, this, [this, watcher] { exportCsv(*watcher); });
            }
        });
    m_search->setMaximumWidth(240);
    return row(
        {{m_search, 4},
         reset,
         stretch,
         new Label(tr("Smoothing"), Tone::Muted),
         smoothing,
         axis,
         (new Button(tr("Log scale")))->toggling([this](bool isOn) { m_options.set(&Values::logarithmic, isOn); }),
         save});
}

void MetricsPanel::updateRun(const Run &run)
{
    for (MetricWatcher *watcher : std::as_const(m_watchers)) {
        if (watcher->run().name == run.name)
            watcher->setRun(run);
    }
}

void MetricsPanel::showEvent(QShowEvent *)
{
    for (MetricWatcher *watcher : std::as_const(m_watchers))
        watcher->setActive(true);
}

void MetricsPanel::hideEvent(QHideEvent *)
{
    for (MetricWatcher *watcher : std::as_const(m_watchers))
        watcher->setActive(false);
}

void MetricsPanel::resizeEvent(QResizeEvent *)
{
    arrange(m_arranged);
}

QWidget *MetricsPanel::cardFor(const QString &name)
{
    QList<Chart::Curve> curves;
    QList<QStringList> rows;
    QStringList columns;
    for (int i = 0; i < m_watchers.size(); ++i) {
        const MetricSet &set = m_watchers[i]->metrics();
        if (set.metrics().contains(name))
            curves.append({i, set.metrics()[name]});
        const MetricTable table = set.tables().value(name);
        const bool namesRun = m_watchers.size() > 1;
        if (!table.columns.isEmpty())
            columns = (namesRun ? QStringList{tr("Run")} : QStringList()) + table.columns;
        for (const MetricTable::Row &each : table.rows)
            rows << (namesRun ? QStringList{m_watchers[i]->run().title()} : QStringList()) + each.cells;
    }
    QWidget *&card = m_cards[name];
    if (!card && curves.isEmpty()) {
        card = new MetricTableCard(name, columns);
    } else if (!card) {
        auto *chart = new Chart(name, m_options);
        connect(chart, &Chart::exportRequested, this,
                [this, chart](const QString &format) { exportImage({chart}, format); });
        card = chart;
    }
    if (auto *chart = qobject_cast<Chart *>(card))
        chart->setCurves(curves);
    else
        static_cast<MetricTableCard *>(card)->setRows(rows);
    return card;
}

void MetricsPanel::refresh()
{
    QStringList names;
    for (const MetricWatcher *watcher : std::as_const(m_watchers))
        names += watcher->metrics().metrics().keys() + watcher->metrics().tables().keys();
    names.removeDuplicates();
    const bool hasAny = !names.isEmpty();
    names = names.filter(m_search->text().trimmed(), Qt::CaseInsensitive);
    // Loss is what people look at first; the machine's own figures are what they look at last.
    std::ranges::sort(names, {}, [](const QString &name) {
        return std::tuple(name.startsWith("system/"), groupOf(name), !name.contains("loss", Qt::CaseInsensitive), name);
    });
    for (const QString &name : names.mid(0, mostCards))
        cardFor(name);
    arrange(names);
    showState(hasAny, !names.isEmpty());
}

void MetricsPanel::arrange(const QStringList &names)
{
    const int columns = std::clamp(width() / narrowestChart, 1, std::max(1, int(names.size())));
    if (names == m_arranged && columns == m_columns)
        return;
    m_arranged = names;
    m_columns = columns;
    delete m_grid->layout();
    qDeleteAll(m_grid->findChildren<Label *>(Qt::FindDirectChildrenOnly));
    for (QWidget *card : std::as_const(m_cards))
        card->hide();

    auto *grid = new QGridLayout(m_grid);
    grid->setContentsMargins({});
    grid->setSpacing(12);
    int line = -1;
    int place = columns;
    QString group;
    for (const QString &name : names.mid(0, mostCards)) {
        if (names.size() > 2 * columns && std::exchange(group, groupOf(name)) != groupOf(name)) {
            grid->addWidget(new Label(group, Tone::Muted, Font::Strong), ++line, 0, 1, columns);
            place = columns;
        }
        if (place == columns) {
            grid->setRowStretch(++line, 1);
            place = 0;
        }
        QWidget *card = m_cards[name];
        card->setMinimumHeight(names.size() > columns ? lowestChart : 140);
        card->setMaximumHeight(2 * lowestChart + 60);
        grid->setColumnStretch(place, 1);
        grid->addWidget(card, line, place++);
        card->show();
    }
    if (names.size() > mostCards)
        grid->addWidget(new Label(tr("%1 more: filter to see them.").arg(names.size() - mostCards), Tone::Muted),
                        ++line, 0, 1, columns);
    grid->addItem(new QSpacerItem(0, 0), ++line, 0);
}

void MetricsPanel::showState(bool hasAny, bool hasMatches)
{
    if (hasMatches)
        m_state->showContent();
    else if (hasAny)
        m_state->showMessage("search", tr("No metric matches."),
                             {tr("Clear the filter"), [this] { m_search->clear(); }});
    else if (m_problem)
        m_state->showMessage("triangle-alert", m_problem->text(), {}, Tone::Danger);
    else if (!m_shell.session().runs().childrenOf(m_watchers.first()->run().name).isEmpty())
        m_state->showMessage("list-tree", tr("This run has no metrics of its own. The runs below it have theirs."));
    else if (std::ranges::all_of(m_watchers, &MetricWatcher::isComplete))
        m_state->showMessage("activity",
                             tr("No metrics were logged. Log them with mlflow.log_metric to get live charts."));
    else
        m_state->showMessage("activity", tr("Waiting for metrics…"));
}

void MetricsPanel::exportImage(const QList<Chart *> &charts, const QString &format)
{
    choosePath(
        this, PathKind::NewFile, tr("Save charts"), "metrics." + format, [this, charts, format](const QString &path) {
            QRect bounds;
            for (const Chart *chart : charts)
                bounds |= chart->geometry();
            QBuffer svg;
            QSvgGenerator generator;
            generator.setOutputDevice(&svg);
            generator.setViewBox(QRect({}, bounds.size()));
            generator.setResolution(logicalDpiY());
            QImage image(format == "png" ? bounds.size() * 2 : QSize(), QImage::Format_RGB32);
            image.setDevicePixelRatio(2);
            QPainter painter(format == "png" ? static_cast<QPaintDevice *>(&image) : &generator);
            painter.fillRect(QRect({}, bounds.size()), theme().window);
            for (const Chart *chart : charts) {
                painter.setTransform(QTransform::fromTranslate(chart->x() - bounds.x(), chart->y() - bounds.y()));
                chart->paintOn(painter);
            }
            painter.end();
            m_shell.saveFile(path, [image, vector = svg.data()](QFileDevice &file, const std::stop_token &) {
                if (image.isNull())
                    writeAll(file, vector);
                else if (!image.save(&file, "png"))
                    throwFileError(file);
            });
        });
}

void MetricsPanel::exportCsv(const MetricWatcher &watcher)
{
    choosePath(this, PathKind::NewFile, tr("Save metrics"), watcher.run().name + ".csv",
               [this, run = watcher.run()](const QString &path) {
                   m_shell.saveFile(path, [workspace = m_shell.session().workspace(),
                                           run](QFileDevice &file, const std::stop_token &stop) {
                       const std::unique_ptr<MetricFeed> feed = workspace->runs().followMetrics(run.name);
                       feed->sync(run, {}, stop);
                       feed->store().writeCsv([&file](const QByteArray &text) { writeAll(file, text); });
                   });
               });
}

} // namespace trainyard
