#pragma once

#include "app/core/run_service.h"
#include "app/core/task.h"

#include <QTimer>

namespace trainyard {

/// The one schedule behind everything live: a round at a time, a pause between rounds, and longer pauses after errors.
class Poller
{
public:
    Poller();

    /// Each round, `makeWork` gives the blocking function to run, and `onValue` takes its result and says how to go on.
    template <typename MakeWork, typename OnValue>
    void start(std::chrono::milliseconds interval, MakeWork makeWork, OnValue onValue, Task::OnError onError)
    {
        stop();
        m_interval = interval;
        m_round = [this, makeWork, onValue, onError] {
            m_task.start(
                makeWork(), [this, onValue](const auto &value) { schedule(onValue(value)); },
                [this, onError](const Error &error) {
                    backOff();
                    onError(error);
                });
        };
        m_round();
    }

    /// Starts a round now, or as soon as the current one ends. Also wakes a poller that had completed.
    void hurry();
    void stop();

private:
    void schedule(Backlog backlog);
    void backOff();

    Task m_task;
    QTimer m_timer;
    std::function<void()> m_round;
    std::chrono::milliseconds m_interval{};
    int m_failures = 0;
    bool m_hurried = false;
};

} // namespace trainyard
