#pragma once

#include "models/job/job.h"

#include <QJsonObject>

// A job as Resource Manager spells it, following `jobFields()`. Code, environment, compute and data must already be
// ids and URIs.
namespace trainyard::azure {

/// The `properties` of a job resource. A pipeline's steps are left to the caller.
QJsonObject toWire(const Job &job);
/// One of a pipeline's steps, which runs the given component.
QJsonObject stepToWire(const Job &step, const QString &name, const QString &componentId);
Job fromWire(const QJsonObject &properties);

} // namespace trainyard::azure
