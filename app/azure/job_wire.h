#pragma once

#include "models/job/job.h"

#include <QJsonObject>

// A job as the `properties` of Resource Manager's job resource, following `jobFields()`.
namespace trainyard::azure {

/// Code, environment, compute and data must already be ids and URIs.
QJsonObject toWire(const Job &job);
Job fromWire(const QJsonObject &properties);

} // namespace trainyard::azure
