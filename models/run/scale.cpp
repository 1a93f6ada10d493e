#include "scale.h"

#include "models/base/text.h"

#include <QLocale>

namespace trainyard {
namespace {

double roundStep(double least, Scale::Unit unit)
{
    if ((unit == Scale::Unit::Seconds || unit == Scale::Unit::WallTime) && least < 86400) {
        constexpr double clockSteps[]{1,   2,   5,    10,   15,   30,    60,    120,   300,
                                      600, 900, 1800, 3600, 7200, 10800, 21600, 43200, 86400};
        return *std::ranges::lower_bound(clockSteps, least);
    }
    if (unit == Scale::Unit::Seconds || unit == Scale::Unit::WallTime)
        return 86400 * roundStep(least / 86400, Scale::Unit::Count);
    const double power = std::pow(10, std::floor(std::log10(least)));
    const double multiple = least / power;
    const double step = power * (multiple <= 1 ? 1 : multiple <= 2 ? 2 : multiple <= 5 ? 5 : 10);
    return unit == Scale::Unit::Count ? std::max(step, 1.0) : step;
}

QString numberLabel(double value, double step, double largest)
{
    if (value == 0 && (step >= 1 || largest < 1e-3))
        return "0";
    if (largest >= 1e12 || largest < 1e-3)
        return QString::number(value, 'g', std::clamp(int(std::log10(largest / step)) + 3, 3, 17))
            .replace("e-0", "e-")
            .replace("e+", "e");
    for (const auto &[size, suffix] : {std::pair(1e9, 'G'), std::pair(1e6, 'M'), std::pair(1e3, 'k')}) {
        if (largest >= 2 * size && step >= size)
            return QString::number(value / size, 'g', 10) + suffix;
    }
    return QString::number(value, 'f', std::max(0, int(std::ceil(-std::log10(step) - 1e-9))));
}

} // namespace

Scale Scale::around(double least, double most, bool logarithmic)
{
    if (least > most)
        return logarithmic ? Scale{0.1, 10, true} : Scale();
    if (logarithmic) {
        const double margin = most / least > 1 + 1e-12 ? std::exp((std::log(most) - std::log(least)) * 0.04) : 1.05;
        return {least / margin, most * margin, true};
    }
    constexpr double widest = 1e307; // So that the width of the range stays finite.
    least = std::clamp(least, -widest, widest);
    most = std::clamp(most, -widest, widest);
    const double size = std::max(std::abs(least), std::abs(most));
    const double margin = most - least > size * 1e-12 ? (most - least) * 0.05 : size > 0 ? size * 0.1 : 1;
    return {least >= 0 && most > 0 ? std::max(0.0, least - margin) : least - margin, most + margin};
}

QList<Scale::Tick> Scale::ticks(int most) const
{
    QList<Tick> result;
    most = std::max(most, 2);
    if (logarithmic && max / min >= 10) {
        const double decades = std::log10(max) - std::log10(min);
        const int stride = int(std::ceil(decades / most));
        for (int exponent = int(std::floor(std::log10(min))); exponent <= std::log10(max); exponent += stride) {
            for (const double multiple : decades * 3 <= most ? QList{1.0, 2.0, 5.0} : QList{1.0}) {
                if (const double value = multiple * std::pow(10, exponent); value >= min && value <= max)
                    result.append({value, numberLabel(value, value, value)});
            }
        }
        return result;
    }
    const double step = roundStep((max - min) / most, unit);
    const double offset = unit == Unit::WallTime ? QDateTime::fromSecsSinceEpoch(qint64(min)).offsetFromUtc() : 0;
    const double first = std::ceil((min + offset) / step);
    for (int i = 0; i <= most && (first + i) * step - offset <= max; ++i) {
        const double value = (first + i) * step - offset + 0.0; // Adding zero turns -0 into 0.
        const char *clock = step >= 86400 ? "d MMM" : step >= 60 ? "HH:mm" : "HH:mm:ss";
        result.append({value, unit == Unit::Seconds    ? formatDuration(qint64(value))
                              : unit == Unit::WallTime ? QDateTime::fromSecsSinceEpoch(qint64(value)).toString(clock)
                                                       : numberLabel(value, step, std::max(-min, max))});
    }
    return result;
}

QString Scale::describe(double value) const
{
    if (unit == Unit::WallTime)
        return QDateTime::fromMSecsSinceEpoch(qRound64(value * 1000)).toString("d MMM HH:mm:ss.zzz");
    if (unit == Unit::Seconds)
        return value < 60 ? QString::number(value, 'f', 3) + " s" : formatDuration(qint64(value));
    return unit == Unit::Count ? QLocale(QLocale::English).toString(qint64(value)) : formatExact(value);
}

QString formatBrief(double value)
{
    if (!std::isfinite(value))
        return formatExact(value);
    return std::abs(value) >= 1e4 && std::abs(value) < 1e9 ? QString::number(value, 'f', 0)
                                                           : QString::number(value, 'g', 4);
}

} // namespace trainyard
