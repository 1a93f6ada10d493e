#include "status_bar.h"

#include "app/core/live/catalogue.h"
#include "models/base/text.h"
#include "ui/widgets/button.h"
#include "ui/widgets/clock.h"
#include "ui/widgets/label.h"

namespace trainyard {

StatusBar::StatusBar(Session &session)
    : Surface(Kind::Panel)
    , m_session(session)
    , m_refresh(Button::iconOnly(tr("Refresh"), "refresh-cw", Button::Look::Link))
    , m_age(named(tr("Connection"), new Label({}, Tone::Muted, Font::Small))->eliding())
    , m_runs(named(tr("Active runs"), new Label({}, Tone::Muted, Font::Small)))
{
    Button *activity = (new Button({}, {}, Button::Look::Link))->onClick([this] { emit activityRequested(); });
    activity->setFont(fontFor(Font::Small));
    setLayout(row({m_refresh->onClick([this] { emit refreshRequested(); }), {m_age, 1}, activity, m_runs}, 8,
                  {12, 2, 12, 2}));
    activity->hide();
    connect(&session.activities(), &Activities::changed, this, [&session, activity] {
        const qsizetype unfinished = session.activities().unfinishedCount();
        activity->setLabel(unfinished > 0 ? tr("%1 in progress").arg(unfinished) : tr("Activity"));
        activity->setVisible(!session.activities().all().isEmpty());
    });

    const auto start = [this] {
        m_catalogue = {};
        showAge();
        showRuns();
        // Without prices, the count of runs still shows.
        fetchCatalogue(m_pricing, m_session.workspace(), [this](const ComputeCatalogue &catalogue) {
            m_catalogue = catalogue;
            showRuns();
        });
    };
    connect(&session, &Session::workspaceChanged, this, start);
    connect(&session, &Session::runsStateChanged, this, &StatusBar::showAge);
    connect(&session, &Session::runsChanged, this, &StatusBar::showRuns);
    every(std::chrono::seconds(1), this, [this] { showAge(); });
    start();
}

void StatusBar::showAge()
{
    const std::optional<Error> &problem = m_session.runs().problem();
    const QString trouble = !problem                                ? QString()
                            : problem->kind == Error::Kind::Network ? tr("Offline: %1").arg(problem->message)
                                                                    : problem->message;
    m_age->setText(dotted({describeAge(m_session.runs().updated()), trouble}));
    m_age->setTone(problem ? Tone::Warning : Tone::Muted);
    m_refresh->setIconName("refresh-cw", problem ? Tone::Warning : Tone::Muted);
}

void StatusBar::showRuns()
{
    int running = 0;
    int waiting = 0;
    double cost = 0;
    for (const RunPtr &run : m_session.runs().runs()) {
        running += run->status == RunStatus::Running;
        waiting += run->status == RunStatus::Queued || run->status == RunStatus::Preparing;
        if (run->status == RunStatus::Running)
            cost += m_catalogue.hourlyCost(run->compute, run->nodes);
    }
    m_runs->setText(dotted({running > 0 ? tr("%1 running").arg(running) : QString(),
                            waiting > 0 ? tr("%1 queued").arg(waiting) : QString(),
                            cost > 0 ? tr("about %1/h").arg(formatDollars(cost)) : QString()}));
}

} // namespace trainyard
