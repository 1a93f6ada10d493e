#pragma once

#include "models/run/run.h"

namespace trainyard::azure {

/// From Resource Manager's job resource, which has neither times nor an error.
Run runFromJob(const QJsonObject &resource);
/// From Run History, which names the experiment by id only.
Run runFromHistory(const QJsonObject &json, const QString &experiment);
/// Adds the params and last metric values of MLflow's view of the same run.
void addMlflowData(Run &run, const QJsonValue &mlflowRun);

} // namespace trainyard::azure
