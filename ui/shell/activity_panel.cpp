#include "activity_panel.h"

#include "models/base/text.h"
#include "ui/widgets/button.h"
#include "ui/widgets/label.h"

#include <QProgressBar>
#include <QScrollArea>

namespace trainyard {

using State = Activities::State;

static QString describe(const Activities::Activity &activity)
{
    const Progress &progress = *activity.progress;
    if (activity.state != State::Running)
        return activity.isOver() ? activity.outcome : ActivityPanel::tr("Waiting");
    if (progress.bytesTotal == 0)
        return dotted({progress.stage(), formatDuration(activity.clock.elapsed() / 1000)});
    return ActivityPanel::tr("%1 of %2 · %3/s")
        .arg(formatBytes(progress.bytesDone), formatBytes(progress.bytesTotal), formatBytes(activity.bytesPerSecond()));
}

ActivityPanel::ActivityPanel(Activities &activities)
    : Surface(Kind::Panel)
    , m_activities(activities)
    , m_rows(column({}, 0))
    , m_scroller(scrolling(boxed(column({m_rows, stretch}, 0))))
{
    setAccessibleName(tr("Activity"));
    Button *clear =
        (new Button(tr("Clear finished"), {}, Button::Look::Link))->onClick([this] { m_activities.clearFinished(); });
    setLayout(column({Surface::rule(Qt::Horizontal),
                      row({new Label(tr("Activity"), Tone::Text, Font::Strong), stretch, clear,
                           Button::iconOnly(tr("Hide"), "chevron-down")->onClick([this] { hide(); })},
                          8, {20, 2, 12, 0}),
                      m_scroller},
                     0));
    hide();
    connect(&activities, &Activities::changed, this, &ActivityPanel::rebuild);
}

void ActivityPanel::rebuild()
{
    const QList<Activities::ActivityPtr> &all = m_activities.all();
    clearLayout(m_rows);
    for (auto activity = all.crbegin(); activity != all.crend(); ++activity)
        m_rows->addWidget(rowFor(*activity));
    m_scroller->setFixedHeight(int(std::min<qsizetype>(all.size(), 4)) * standardRowHeight + 4);
    if (std::exchange(m_count, all.size()) < all.size() || all.isEmpty())
        setVisible(!all.isEmpty());
    m_activities.unfinishedCount() > 0 ? m_clock.start(200) : m_clock.stop();
}

QWidget *ActivityPanel::rowFor(const Activities::ActivityPtr &activity)
{
    const auto [icon, tone] =
        std::array<std::pair<const char *, Tone>, 6>{{{"clock", Tone::Muted},
                                                      {"circle-play", Tone::Accent},
                                                      {"circle-check", Tone::Success},
                                                      {"triangle-alert", Tone::Warning},
                                                      {"circle-x", Tone::Danger},
                                                      {"circle-slash", Tone::Muted}}}[size_t(activity->state)];
    Label *title = (new Label(activity->title))->eliding();
    title->setMaximumWidth(400);
    Label *status = (new Label({}, Tone::Muted))->eliding();
    auto *bar = new QProgressBar;
    bar->setFixedWidth(140);
    // Azure carries on with an operation whether or not it is waited for.
    const QString stopText = activity->kind == Activities::Kind::Transfer ? tr("Cancel") : tr("Stop waiting");
    const QString retryText = activity->state == State::KeptFiles ? tr("Overwrite") : tr("Retry");
    Button *action =
        (new Button(activity->isOver() ? retryText : stopText, {}, Button::Look::Link))->onClick([this, activity] {
            activity->isOver() ? m_activities.retry(activity) : m_activities.cancel(activity);
        });
    QWidget *line = boxed(row({new IconLabel(icon, tone), title, {status, 1}, bar, action}, 8, {20, 0, 20, 0}));
    line->setFixedHeight(standardRowHeight);
    action->setVisible(activity->state != State::Done);

    const auto update = [activity, status, bar] {
        const qint64 total = activity->progress->bytesTotal;
        status->setText(describe(*activity));
        bar->setVisible(activity->state == State::Running && total > 0);
        bar->setValue(int(100 * activity->progress->bytesDone / std::max<qint64>(1, total)));
    };
    m_clock.callOnTimeout(line, update);
    update();
    return line;
}

} // namespace trainyard
