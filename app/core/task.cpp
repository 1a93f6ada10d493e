#include "task.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

namespace trainyard {
namespace {

struct Pool : QThreadPool
{
    explicit Pool(int threads) { setMaxThreadCount(threads); }
};

QThreadPool &workers()
{
    static Pool pool(256); // Most of them wait for the network or sleep.
    return pool;
}

QThreadPool &saver()
{
    static Pool pool(1);
    return pool;
}

void onGuiThread(std::function<void()> callback)
{
    QMetaObject::invokeMethod(QCoreApplication::instance(), std::move(callback), Qt::QueuedConnection);
}

} // namespace

void Task::stop()
{
    m_source.request_stop();
    m_running = false;
}

void Task::launch(std::function<std::function<void()>(const std::stop_token &)> work, OnError onError)
{
    stop();
    m_source = {};
    m_running = true;
    workers().start([this, token = m_source.get_token(), work = std::move(work), onError = std::move(onError)] {
        std::function<void()> deliver;
        try {
            deliver = work(token);
        } catch (const Error &error) {
            deliver = [onError, error] { onError(error); };
        }
        post(token, [this, deliver = std::move(deliver)] {
            m_running = false;
            deliver();
        });
    });
}

void Task::post(const std::stop_token &token, std::function<void()> callback)
{
    onGuiThread([token, callback = std::move(callback)] {
        if (!token.stop_requested())
            callback();
    });
}

void Task::inOrder(std::function<void()> work, OnError onError)
{
    saver().start([work = std::move(work), onError = std::move(onError)] {
        try {
            work();
        } catch (const Error &error) {
            if (onError)
                onGuiThread([onError, error] { onError(error); });
        }
    });
}

void Task::waitForSaves()
{
    const auto turn = std::make_shared<std::promise<void>>();
    const std::future<void> reached = turn->get_future();
    inOrder([turn] { turn->set_value(); });
    reached.wait();
}

void Task::waitForAll()
{
    // Work may be waiting for the keychain, which answers on this thread.
    while (!workers().waitForDone(10) || !saver().waitForDone(10))
        QCoreApplication::processEvents();
}

void sleepFor(std::chrono::milliseconds time, const std::stop_token &stop)
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
    throwIfStopped(stop);
}

void parallelFor(qsizetype count, int width, const std::stop_token &stop,
                 const std::function<void(qsizetype, const std::stop_token &)> &work)
{
    std::stop_source shared;
    const std::stop_callback relay(stop, [&shared] { shared.request_stop(); });
    std::atomic<qsizetype> next = 0;
    std::exception_ptr firstError;
    const auto drain = [&] {
        try {
            for (qsizetype index = 0; !shared.stop_requested() && (index = next++) < count;)
                work(index, shared.get_token());
        } catch (...) {
            if (shared.request_stop())
                firstError = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> helpers;
        for (qsizetype i = 1; i < std::min<qsizetype>(count, width); ++i)
            helpers.emplace_back(drain);
        drain();
    }
    if (firstError)
        std::rethrow_exception(firstError);
    throwIfStopped(stop);
}

} // namespace trainyard
