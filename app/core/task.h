#pragma once

#include "models/base/error.h"

#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>

namespace trainyard {

/// Runs blocking work on a worker thread and hands its value or its error to the GUI thread.
///
/// Keep it as a member of the object that the callbacks use: once it is destroyed, stopped or started again, the
/// earlier work is asked to stop and none of its callbacks run. The work itself must own all that it touches.
class Task
{
    Q_DISABLE_COPY_MOVE(Task)

public:
    using OnError = std::function<void(const Error &)>;

    Task() = default;
    ~Task() { stop(); }

    template <typename Work, typename OnDone>
    void start(Work work, OnDone onDone, OnError onError)
    {
        launch(
            [work = std::move(work),
             onDone = std::move(onDone)](const std::stop_token &token) mutable -> std::function<void()> {
                if constexpr (std::is_void_v<std::invoke_result_t<Work, std::stop_token>>) {
                    work(token);
                    return onDone;
                } else {
                    return [onDone, value = work(token)] { onDone(value); };
                }
            },
            std::move(onError));
    }

    void stop();
    bool isRunning() const { return m_running; }

    /// From inside work: runs `callback` on the GUI thread, unless the task has been stopped by then.
    static void post(const std::stop_token &token, std::function<void()> callback);
    /// For saves, which must finish and must not overtake each other. `onError` runs on the GUI thread.
    static void inOrder(std::function<void()> work, OnError onError = {});
    /// From inside work: returns once the saves that were asked for so far are done.
    static void waitForSaves();
    /// Call before the application ends, after everything that owns a Task is gone.
    static void waitForAll();

private:
    void launch(std::function<std::function<void()>(const std::stop_token &)> work, OnError onError);

    std::stop_source m_source;
    bool m_running = false;
};

/// Throws at once when asked to stop.
void sleepFor(std::chrono::milliseconds time, const std::stop_token &stop);

/// Calls `work(index, stop)` for each index below `count`, `width` at a time. The first error stops the rest and is
/// thrown.
void parallelFor(qsizetype count, int width, const std::stop_token &stop,
                 const std::function<void(qsizetype, const std::stop_token &)> &work);

} // namespace trainyard
