#pragma once

#include "models/job/job.h"

#include <QJsonObject>

namespace trainyard::azure {

/// An inline step as a component: its inputs and outputs get the types of what the pipeline binds them to.
Job componentFromStep(const Job &pipeline, Job step);

/// A component's `componentSpec`, which is its YAML as JSON. Its code and environment must already be ids.
QJsonObject componentSpec(const Job &component);

} // namespace trainyard::azure
