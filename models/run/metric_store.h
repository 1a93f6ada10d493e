#pragma once

#include <QList>
#include <QMap>
#include <QStringList>

#include <functional>
#include <span>

namespace trainyard {

struct MetricPoint
{
    qint64 step = 0;
    qint64 time = 0; ///< Milliseconds since the epoch, by the writer's clock.
    double value = 0;
};

/// A metric that is not one number a point: text, or rows of a table.
struct MetricTable
{
    struct Row
    {
        qint64 step = 0;
        qint64 time = 0;
        QStringList cells;
        bool operator==(const Row &) const = default;
    };

    QStringList columns;
    QList<Row> rows;
    bool operator==(const MetricTable &) const = default;
};

/// A run's metrics on disk: one append-only file a series, in logged order. One writer, any number of readers.
class MetricStore
{
public:
    explicit MetricStore(QString folder) : m_folder(std::move(folder)) {}

    QStringList names() const;
    qint64 count(const QString &name) const;
    /// Passes the points from number `first` on, a block at a time.
    void read(const QString &name, qint64 first, const std::function<void(std::span<const MetricPoint>)> &visit) const;
    void append(const QString &name, std::span<const MetricPoint> points) const;

    QMap<QString, MetricTable> tables() const;
    void setTable(const QString &name, const MetricTable &table) const;

    /// Passes every point as CSV, header first: metric,step,timestamp,value.
    void writeCsv(const std::function<void(const QByteArray &)> &write) const;

private:
    QString pathOf(const QString &name) const;

    QString m_folder;
};

} // namespace trainyard
