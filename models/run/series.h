#pragma once

#include <QList>

#include <cmath>
#include <limits>
#include <vector>

namespace trainyard {

/// Points in order of x under a min/max pyramid, so that any range is summed up in a few hundred steps.
/// Copies share their data, and appending to one copies only its last chunk.
class Series
{
public:
    struct Point
    {
        double x = 0;
        double y = 0;
    };

    /// Of the finite values in a range.
    struct Summary
    {
        void add(double y);
        void add(const Summary &other);
        /// Kept inside the range, which rounding would leave for a constant series.
        double mean() const { return std::clamp(sum / double(count), min, max); }

        double min = std::numeric_limits<double>::infinity();
        double max = -std::numeric_limits<double>::infinity();
        double minPositive = std::numeric_limits<double>::infinity();
        double sum = 0;
        qint64 count = 0;
    };

    /// Points may come in any order. Those with equal x keep the order in which they were added.
    void add(std::vector<Point> points);

    qint64 size() const { return m_size; }
    bool isEmpty() const { return m_size == 0; }
    Point at(qint64 index) const { return m_chunks[index / chunkSize].points[index % chunkSize]; }
    /// The first index whose x is not less than `x`. Never before `from`, and quickest when `guess` is right.
    qint64 lowerBound(double x, qint64 from = 0, qint64 guess = 0) const;
    qint64 nearest(double x) const;
    /// Has the processor fetch what a range that starts or ends near the index will read.
    void prefetch(qint64 index) const;
    Summary summary(qint64 first, qint64 end) const;

private:
    static constexpr qint64 fanOut = 16;
    static constexpr qint64 chunkSize = fanOut * fanOut * fanOut;

    struct Chunk
    {
        QList<Point> points;
        QList<Summary> fine;   ///< Of 16 points each.
        QList<Summary> coarse; ///< Of 256 points each.
        Summary whole;
    };

    void appendSorted(const std::vector<Point> &points);

    QList<Chunk> m_chunks;
    qint64 m_size = 0;
};

inline void Series::Summary::add(double y)
{
    if (!std::isfinite(y))
        return;
    min = std::min(min, y);
    max = std::max(max, y);
    minPositive = y > 0 ? std::min(minPositive, y) : minPositive;
    sum += y;
    ++count;
}

inline void Series::Summary::add(const Summary &other)
{
    min = std::min(min, other.min);
    max = std::max(max, other.max);
    minPositive = std::min(minPositive, other.minPositive);
    sum += other.sum;
    count += other.count;
}

} // namespace trainyard
