#pragma once

#include "app/core/run_service.h"

namespace trainyard::cli {

/// Prints each line of a run's logs once, as it arrives, and returns the run when it is over.
Run streamLogs(RunService &runs, const QString &name, bool hasSeveralRanks);

} // namespace trainyard::cli
