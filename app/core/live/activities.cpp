#include "activities.h"

namespace trainyard {

constexpr int transfersAtOnce = 2;

qsizetype Activities::unfinishedCount() const
{
    return std::ranges::count_if(m_all, [](const ActivityPtr &each) { return !each->isOver(); });
}

void Activities::add(Kind kind, const QString &title, Work work)
{
    m_all << std::make_shared<Activity>(kind, title, std::move(work));
    startWaiting();
}

void Activities::cancel(const ActivityPtr &activity)
{
    if (activity->isOver())
        return;
    activity->task.stop();
    end(*activity, State::Canceled, tr("Canceled"));
}

void Activities::retry(const ActivityPtr &activity)
{
    if (activity->isOver())
        activity->state = State::Waiting;
    startWaiting();
}

void Activities::clearFinished()
{
    m_all.removeIf([](const ActivityPtr &each) { return each->isOver(); });
    emit changed();
}

void Activities::startWaiting()
{
    auto transfers = std::ranges::count_if(
        m_all, [](const ActivityPtr &each) { return each->kind == Kind::Transfer && each->state == State::Running; });
    for (const ActivityPtr &pointer : std::as_const(m_all)) {
        Activity *activity = pointer.get();
        if (activity->state != State::Waiting || (activity->kind == Kind::Transfer && transfers++ >= transfersAtOnce))
            continue;
        activity->state = State::Running;
        activity->progress = std::make_shared<Progress>();
        activity->clock.start();
        activity->task.start([work = activity->work, progress = activity->progress](
                                 const std::stop_token &stop) { return work(*progress, stop); },
                             [this, activity](const QString &outcome) { end(*activity, State::Done, outcome); },
                             [this, activity](const Error &error) {
                                 end(*activity, State::Failed, error.text());
                                 emit failed(error);
                             });
    }
    emit changed();
}

void Activities::end(Activity &activity, State state, const QString &outcome)
{
    activity.state = state;
    activity.outcome = outcome;
    startWaiting();
    emit ended();
}

} // namespace trainyard
