#pragma once

#include "app/core/task.h"
#include "app/core/workspace.h"

namespace trainyard {

QString catalogueCachePath(const Workspace &workspace);

/// For views that only gain from sizes and prices: gives the cached catalogue, then a fresh one if that is old, and
/// stays silent about errors, which the Compute page and the checks report.
void fetchCatalogue(Task &task, const WorkspacePtr &workspace,
                    const std::function<void(const ComputeCatalogue &)> &onCatalogue,
                    std::chrono::seconds goodFor = std::chrono::seconds(30));

} // namespace trainyard
