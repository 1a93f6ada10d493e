#include "activities.h"

#include "models/base/text.h"

namespace trainyard {

constexpr int transfersAtOnce = 2;

qsizetype Activities::unfinishedCount() const
{
    return std::ranges::count_if(m_all, [](const ActivityPtr &each) { return !each->isOver(); });
}

void Activities::add(Kind kind, const QString &title, Work work)
{
    m_all << std::make_shared<Activity>(
        kind, title, [work = std::move(work)](Existing, Progress &progress, const std::stop_token &stop) {
            return Result{State::Done, work(progress, stop)};
        });
    startWaiting();
}

void Activities::addTransfer(const QString &title, const QString &destination, Existing existing, Transfer transfer)
{
    const auto work = [destination, transfer = std::move(transfer)](Existing chosen, Progress &progress,
                                                                    const std::stop_token &stop) {
        const TransferCount count = transfer(chosen, progress, stop);
        return Result{count.kept > 0 ? State::KeptFiles : State::Done, dotted({count.summary(), destination})};
    };
    m_all << std::make_shared<Activity>(Kind::Transfer, title, work, existing);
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
    if (activity->state == State::KeptFiles)
        activity->existing = Existing::Overwrite;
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
        activity->task.start([work = activity->work, existing = activity->existing, progress = activity->progress](
                                 const std::stop_token &stop) { return work(existing, *progress, stop); },
                             [this, activity](const Result &result) { end(*activity, result.state, result.text); },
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
