#include "series.h"

#include <numeric>

namespace trainyard {

void Series::add(std::vector<Point> points)
{
    if (points.empty())
        return;
    if (!std::ranges::is_sorted(points, {}, &Point::x))
        std::ranges::stable_sort(points, {}, &Point::x);
    if (!isEmpty() && points.front().x < at(m_size - 1).x) {
        const qint64 kept = lowerBound(points.front().x) / chunkSize;
        std::vector<Point> later;
        for (qint64 i = kept * chunkSize; i < m_size; ++i)
            later.push_back(at(i));
        std::vector<Point> merged(later.size() + points.size());
        std::ranges::merge(later, points, merged.begin(), {}, &Point::x, &Point::x);
        points = std::move(merged);
        m_chunks.resize(kept);
        m_size = kept * chunkSize;
    }
    appendSorted(points);
}

void Series::appendSorted(const std::vector<Point> &points)
{
    for (auto next = points.begin(); next != points.end();) {
        Chunk &chunk = m_size % chunkSize == 0 ? m_chunks.emplace_back() : m_chunks.last();
        const qint64 had = chunk.points.size();
        const qint64 taken = std::min<qint64>(chunkSize - had, points.end() - next);
        chunk.points.resize(had + taken);
        Point *data = chunk.points.data();
        std::copy_n(next, taken, data + had);
        next += taken;
        m_size += taken;

        // Only complete groups are summed up; a range that ends in an open one reads its points.
        for (qint64 group = chunk.fine.size(); (group + 1) * fanOut <= had + taken; ++group) {
            Summary fine;
            for (qint64 i = 0; i < fanOut; ++i)
                fine.add(data[group * fanOut + i].y);
            chunk.fine << fine;
            chunk.coarse.resize(group / fanOut + 1);
            chunk.coarse.last().add(fine);
            chunk.whole.add(fine);
        }
    }
}

qint64 Series::lowerBound(double x, qint64 from, qint64 guess) const
{
    if (guess - 2 >= from && guess - 2 < m_size && at(guess - 2).x < x)
        from = guess - 1;
    qint64 end = from;
    for (qint64 stride = 1; end < m_size && at(end).x < x; stride *= 2) {
        from = end + 1;
        end += stride;
    }
    for (end = std::min(end, m_size); from < end;) {
        const qint64 middle = std::midpoint(from, end);
        if (at(middle).x < x)
            from = middle + 1;
        else
            end = middle;
    }
    return from;
}

void Series::prefetch(qint64 index) const
{
    if (index < 0 || index >= m_size - chunkSize)
        return;
    constexpr qint64 pointsInCacheLine = 4;
    const Chunk &chunk = m_chunks[index / chunkSize];
    const qint64 group = index % chunkSize / fanOut;
    for (qint64 i = 0; i < fanOut; i += pointsInCacheLine)
        __builtin_prefetch(chunk.points.constData() + group * fanOut + i);
    for (qint64 i = group / fanOut * fanOut; i % fanOut != fanOut - 1; ++i)
        __builtin_prefetch(chunk.fine.constData() + i);
    __builtin_prefetch(chunk.coarse.constData() + group / fanOut);
}

qint64 Series::nearest(double x) const
{
    const qint64 after = std::min(lowerBound(x), m_size - 1);
    return after > 0 && x - at(after - 1).x < at(after).x - x ? after - 1 : after;
}

Series::Summary Series::summary(qint64 first, qint64 end) const
{
    constexpr qint64 coarseSize = fanOut * fanOut;
    Summary result;
    while (first < end) {
        const Chunk &chunk = m_chunks[first / chunkSize];
        qint64 i = first % chunkSize;
        const qint64 stop = std::min(chunkSize, i + end - first);
        first += stop - i;
        if (stop - i == chunkSize) {
            result.add(chunk.whole);
            continue;
        }
        const Point *points = chunk.points.constData();
        for (; i < stop && i % fanOut != 0; ++i)
            result.add(points[i].y);
        while (i + fanOut <= stop) {
            const bool coarseFits = i % coarseSize == 0 && i + coarseSize <= stop;
            result.add(coarseFits ? chunk.coarse[i / coarseSize] : chunk.fine[i / fanOut]);
            i += coarseFits ? coarseSize : fanOut;
        }
        for (; i < stop; ++i)
            result.add(points[i].y);
    }
    return result;
}

} // namespace trainyard
