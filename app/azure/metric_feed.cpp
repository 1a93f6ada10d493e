#include "metric_feed.h"

#include "app/core/file_lock.h"
#include "app/core/task.h"
#include "log_feed.h"
#include "models/base/files.h"

#include <QDir>

#include <bit>

namespace trainyard::azure {
namespace {

using namespace std::chrono_literals;

// Times are the writers' own, so a point can arrive after later ones. Each poll looks back a little, each minute
// further, and the end of the run rereads everything.
constexpr qint64 narrowLookMs = 1000;
constexpr qint64 wideLookMs = 180'000;
constexpr qint64 pointsLookedAt = 100'000;

/// The stored points that a fetch may bring again. Equal points are counted, since a script may log them twice.
class KnownPoints
{
public:
    void add(const MetricPoint &point) { m_keys.push_back(keyOf(point)); }
    void seal()
    {
        std::ranges::sort(m_keys);
        m_taken.resize(m_keys.size());
    }

    bool take(const MetricPoint &point)
    {
        const auto [first, end] = std::ranges::equal_range(m_keys, keyOf(point));
        if (first == end || m_taken[first - m_keys.begin()] == end - first)
            return false;
        ++m_taken[first - m_keys.begin()];
        return true;
    }

private:
    using Key = std::tuple<qint64, qint64, quint64>;
    static Key keyOf(const MetricPoint &point) { return {point.time, point.step, std::bit_cast<quint64>(point.value)}; }

    std::vector<Key> m_keys;
    std::vector<int> m_taken;
};

bool isSeries(const QJsonObject &columns)
{
    return columns.size() == 1 && (columns.begin().value() == "Double" || columns.begin().value() == "Int");
}

qint64 stepOf(const QJsonValue &point)
{
    return point["step"].toVariant().toLongLong();
}

qint64 timeOf(const QJsonValue &point)
{
    return timeFrom(point["createdUtc"]).toMSecsSinceEpoch();
}

} // namespace

AzureMetricFeed::AzureMetricFeed(ConnectionPtr connection, QString runName, QString folder)
    : m_connection(std::move(connection))
    , m_runName(std::move(runName))
    , m_folder(std::move(folder))
{
}

QMap<QString, QString> AzureMetricFeed::latestPoints(const Service &service, const std::stop_token &stop) const
{
    QMap<QString, QString> latest;
    try {
        for (const QJsonObject &series : service.list({"POST", "lastvalues", QJsonObject()}, stop))
            latest.insert(series["name"].toString(), series["value"][0]["metricId"].toString());
    } catch (const Error &error) {
        // `lastvalues` is in recordings of the service, but not in its specification.
        if (error.kind != Error::Kind::NotFound && error.kind != Error::Kind::Other)
            throw;
        for (const QJsonObject &metric : service.list({"POST", "list", QJsonObject()}, stop))
            latest.insert(metric["metricKey"]["name"].toString(), {});
    }
    return latest;
}

void AzureMetricFeed::fetch(const Service &service, const QString &name, std::optional<qint64> lookBack,
                            const std::function<void()> &onGained, const std::stop_token &stop)
{
    const MetricStore metrics = store();
    const qint64 count = metrics.count(name);
    qint64 since = 0;
    if (lookBack) {
        metrics.read(name, std::max<qint64>(0, count - pointsLookedAt), [&](std::span<const MetricPoint> points) {
            since = std::max(since, std::ranges::max(points, {}, &MetricPoint::time).time - *lookBack);
        });
    }
    KnownPoints known;
    metrics.read(name, 0, [&](std::span<const MetricPoint> points) {
        for (const MetricPoint &point : points) {
            if (point.time >= since)
                known.add(point);
        }
    });
    known.seal();

    QJsonObject query{{"metricName", name}};
    if (since > 0)
        query["startTime"] = QDateTime::fromMSecsSinceEpoch(since).toUTC().toString(Qt::ISODateWithMs);
    MetricTable table;
    service.pages(
        {"POST", "full", query},
        [&](const QJsonObject &page) {
            const QJsonObject columns = page["columns"].toObject();
            const QStringList names = columns.keys();
            std::vector<MetricPoint> gained;
            for (const QJsonValue point : page["value"].toArray()) {
                if (isSeries(columns)) {
                    const MetricPoint parsed{stepOf(point), timeOf(point),
                                             numberFrom(point["data"][names.first()]).value_or(qQNaN())};
                    if (parsed.time >= since && !known.take(parsed))
                        gained.push_back(parsed);
                    continue;
                }
                table.columns = names;
                MetricTable::Row &row = table.rows.emplace_back(MetricTable::Row{stepOf(point), timeOf(point)});
                for (const QString &column : names)
                    row.cells << point["data"][column].toVariant().toString();
            }
            metrics.append(name, gained);
            if (const std::scoped_lock lock(m_mutex); !gained.empty() && onGained)
                onGained();
            return true;
        },
        stop);
    if (const std::scoped_lock lock(m_mutex); !table.rows.isEmpty())
        metrics.setTable(name, table);
}

Backlog AzureMetricFeed::sync(const Run &run, const std::function<void()> &onGained, const std::stop_token &stop)
{
    const QString completeMark = m_folder + "/complete";
    const auto sizes = [this] {
        QByteArray listed = "sizes";
        for (const QFileInfo &file : QDir(m_folder).entryInfoList({"*.points", "*.json"}, QDir::Files, QDir::Name))
            listed += ' ' + QByteArray::number(file.size());
        return listed;
    };
    if (QFileInfo::exists(completeMark)) {
        if (readBytes(completeMark) == sizes())
            return Backlog::Complete;
        QDir(m_folder).removeRecursively(); // Damaged.
    }
    if (run.status == RunStatus::Preparing || (run.status == RunStatus::Queued && !run.started.isValid()))
        return Backlog::CaughtUp;

    const FileLock lock(completeMark, stop);
    const Service service =
        m_connection->regional("metric/v2.0", stop).at("runs/" + m_connection->sourceOf(m_runName, stop));
    const QMap<QString, QString> latest = latestPoints(service, stop);
    const bool isWide = m_nextWideLook.hasExpired();
    QStringList names = latest.keys();
    names.removeIf([&](const QString &name) {
        return !run.isFinished() && !isWide && !latest[name].isEmpty() && latest[name] == m_latest.value(name);
    });
    const std::optional<qint64> lookBack =
        run.isFinished() ? std::nullopt : std::optional(isWide ? wideLookMs : narrowLookMs);
    parallelFor(names.size(), 6, stop, [&](qsizetype i, const std::stop_token &token) {
        fetch(service, names.at(i), lookBack, onGained, token);
    });

    m_latest = latest;
    if (isWide)
        m_nextWideLook = QDeadlineTimer(1min);
    if (hasSettled(run))
        writeFile(completeMark, sizes());
    return run.isFinished() ? Backlog::Complete : Backlog::CaughtUp;
}

} // namespace trainyard::azure
