#pragma once

#include "models/base/files.h"
#include "task.h"

#include <QDataStream>
#include <QDateTime>

namespace trainyard {

/// A struct that lists its members can be cached.
template <typename T>
concept Cacheable = requires(T &value) { T::members(value); };

template <Cacheable T>
QDataStream &operator<<(QDataStream &stream, const T &value)
{
    std::apply([&stream](const auto &...member) { (stream << ... << member); }, T::members(value));
    return stream;
}

template <Cacheable T>
QDataStream &operator>>(QDataStream &stream, T &value)
{
    std::apply([&stream](auto &...member) { (stream >> ... >> member); }, T::members(value));
    return stream;
}

template <typename T>
struct Dated
{
    T value{};
    QDateTime fetched; ///< Not valid if there is no value.
};

/// Empty for a file that is missing, damaged, or from another version: a cache is simply fetched again.
QByteArray readCacheFile(const QString &path);
void writeCacheFile(const QString &path, const QByteArray &content);

/// Deletes the logs and metrics of the runs that were fetched longest ago, until the rest fit. Spares the last hour's.
void trimCache(const QString &folder, qint64 mostBytes = qint64(10) << 30);

template <typename T>
Dated<T> readCache(const QString &path)
{
    Dated<T> cached;
    QDataStream stream(readCacheFile(path));
    stream >> cached.fetched >> cached.value;
    return stream.status() == QDataStream::Ok ? cached : Dated<T>();
}

template <typename T>
void writeCache(const QString &path, const Dated<T> &cached)
{
    QByteArray content;
    QDataStream stream(&content, QIODevice::WriteOnly);
    stream << cached.fetched << cached.value;
    writeCacheFile(path, content);
}

/// Gives `onValue` what the cache holds, and then what `fetch` returns, unless the cache is younger than `goodFor`.
template <typename Fetch, typename OnValue>
void fetchThroughCache(Task &task, const QString &path, Fetch fetch, OnValue onValue, Task::OnError onError,
                       std::chrono::seconds goodFor = {})
{
    using T = std::invoke_result_t<Fetch, std::stop_token>;
    task.start(
        [path, fetch, onValue, goodFor](const std::stop_token &stop) {
            Dated<T> cached = readCache<T>(path);
            if (const qint64 age = cached.fetched.secsTo(QDateTime::currentDateTimeUtc());
                cached.fetched.isValid() && age >= 0 && age < goodFor.count())
                return cached;
            if (cached.fetched.isValid())
                Task::post(stop, [onValue, cached] { onValue(cached); });
            Dated<T> fresh{fetch(stop), QDateTime::currentDateTimeUtc()};
            throwIfStopped(stop);
            writeCache(path, fresh);
            return fresh;
        },
        onValue, std::move(onError));
}

} // namespace trainyard
