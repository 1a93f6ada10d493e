#pragma once

#include "models/yaml/node.h"

#include <QJsonValue>

namespace trainyard::azure {

/// ISO 8601 durations, as in "PT1H30M".
QString isoDuration(qint64 seconds);
qint64 secondsIn(const QString &isoDuration);

QJsonValue jsonOf(const Node &node);
Node nodeOf(const QJsonValue &value);

/// The last part of a resource id.
inline QString nameIn(const QJsonValue &resourceId)
{
    return resourceId.toString().section('/', -1);
}

} // namespace trainyard::azure
