#pragma once

#include "models/run/metric_set.h"

#include <QObject>

namespace trainyard {

/// What all the charts of a page have in common, which is what links their zoom and their crosshair.
class ChartOptions : public QObject
{
    Q_OBJECT

public:
    using Range = std::pair<double, double>;
    struct Values
    {
        MetricAxis axis = MetricAxis::Step;
        bool logarithmic = false;
        double smoothing = 0.4; ///< From 0 to 1.
        std::optional<Range> zoom;
        std::optional<double> crosshair;
    };

    using QObject::QObject;

    const Values &values() const { return m_values; }
    template <typename Member, typename Value>
    void set(Member Values::*member, const Value &value)
    {
        m_values.*member = value;
        emit changed();
    }

signals:
    void changed();

private:
    Values m_values;
};

} // namespace trainyard
