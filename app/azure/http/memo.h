#pragma once

#include "models/base/error.h"

#include <QDateTime>
#include <QHash>
#include <QScopeGuard>
#include <QSet>

#include <condition_variable>
#include <mutex>

namespace trainyard::azure {

/// Remembers answers for a while. Threads that ask for the same key at once share one fetch.
template <typename T>
class Memo
{
public:
    explicit Memo(std::chrono::seconds lifetime) : m_lifetime(lifetime) {}

    T get(const QString &key, const std::stop_token &stop, const auto &fetch)
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, stop, [&] { return !m_fetching.contains(key); });
        throwIfStopped(stop);
        // The wall clock, since the steady one stands still while the computer sleeps.
        if (const auto entry = m_entries.constFind(key);
            entry != m_entries.cend() && entry->expires > QDateTime::currentSecsSinceEpoch())
            return entry->value;
        m_fetching.insert(key);
        const auto release = qScopeGuard([&] {
            if (!lock)
                lock.lock();
            m_fetching.remove(key);
            m_changed.notify_all();
        });
        lock.unlock();
        T value = fetch();
        lock.lock();
        m_entries.insert(key, {value, QDateTime::currentSecsSinceEpoch() + m_lifetime.count()});
        return value;
    }

    void forgetIf(const auto &isStale)
    {
        const std::scoped_lock lock(m_mutex);
        m_entries.removeIf([&isStale](const auto &entry) { return isStale(entry.value().value); });
    }

    void clear()
    {
        forgetIf([](const T &) { return true; });
    }

private:
    struct Entry
    {
        T value;
        qint64 expires;
    };

    const std::chrono::seconds m_lifetime;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    QHash<QString, Entry> m_entries;
    QSet<QString> m_fetching;
};

} // namespace trainyard::azure
