#pragma once

#include <QString>

#include <atomic>
#include <functional>
#include <mutex>

namespace trainyard {

/// How far some work has come. Workers write it, and whoever shows it reads it when it likes.
class Progress
{
public:
    /// `onStage` runs on the worker's thread.
    explicit Progress(std::function<void(const QString &)> onStage = {}) : m_onStage(std::move(onStage)) {}

    void setStage(const QString &stage)
    {
        const std::scoped_lock lock(m_mutex);
        m_stage = stage;
        if (m_onStage)
            m_onStage(stage);
    }

    QString stage() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_stage;
    }

    std::atomic<qint64> bytesDone = 0;
    std::atomic<qint64> bytesTotal = 0;

private:
    const std::function<void(const QString &)> m_onStage;
    mutable std::mutex m_mutex;
    QString m_stage;
};

} // namespace trainyard
