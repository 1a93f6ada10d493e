#pragma once

#include <QList>
#include <QString>

#include <cmath>

namespace trainyard {

/// The range of a chart axis, and its ticks.
struct Scale
{
    enum class Unit { Number, Count, Seconds, WallTime };
    struct Tick
    {
        double value;
        QString label;
    };

    /// A range with some room around the values, also when they are all the same.
    static Scale around(double least, double most, bool logarithmic);

    /// 0 at `min`, 1 at `max`.
    double fraction(double value) const
    {
        return logarithmic ? std::log(value / min) / std::log(max / min) : (value - min) / (max - min);
    }
    double valueAt(double part) const { return min + part * (max - min); }
    /// Round numbers, no more than about `most` of them.
    QList<Tick> ticks(int most) const;
    /// A position on this axis, in full.
    QString describe(double value) const;
    bool operator==(const Scale &) const = default;

    double min = 0;
    double max = 1;
    bool logarithmic = false;
    Unit unit = Unit::Number;
};

/// Four significant digits, for a value at a glance.
QString formatBrief(double value);

} // namespace trainyard
