#pragma once

#include "run_folder.h"

namespace trainyard {

/// Runs a sweep's trials or a pipeline's steps, each as a run of its own below `parent`, and returns when all have
/// ended. `pause` is called between looks at them; whatever it throws cancels them, and is thrown on.
void runChildren(const RunFolder &parent, const RunFolder::Order &order, const std::function<void()> &pause);
/// The sweep or pipeline that a run is part of. A run that was merely nested under another has none.
std::optional<RunFolder> starterOf(const RunFolder &run, const RunFolder::Order &order);

} // namespace trainyard
