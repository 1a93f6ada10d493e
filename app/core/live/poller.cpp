#include "poller.h"

namespace trainyard {

using namespace std::chrono_literals;

Poller::Poller()
{
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout([this] { m_round(); });
}

void Poller::hurry()
{
    m_hurried = m_task.isRunning();
    if (!m_hurried && m_round)
        m_timer.start(0ms);
}

void Poller::stop()
{
    m_task.stop();
    m_timer.stop();
    m_round = {};
    m_hurried = false;
}

void Poller::schedule(Backlog backlog)
{
    m_failures = 0;
    if (!m_round || m_timer.isActive())
        return;
    if (std::exchange(m_hurried, false) || backlog == Backlog::More)
        m_timer.start(0ms);
    else if (backlog == Backlog::CaughtUp)
        m_timer.start(m_interval);
}

void Poller::backOff()
{
    m_timer.start(std::exchange(m_hurried, false)
                      ? 0ms
                      : std::min<std::chrono::milliseconds>(1s * (1 << std::min(m_failures++, 5)), 30s));
}

} // namespace trainyard
