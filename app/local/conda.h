#pragma once

#include "posix.h"
#include "run_folder.h"

namespace trainyard {

/// The path of micromamba, mamba or conda; empty if none is installed.
QString findCondaTool();
bool wantsConda(const Job &job);

/// Puts the environment of the job's conda file first on the path, building it with `run` if no earlier run has.
void activateConda(const Job &job, const RunFolder &folder, QProcessEnvironment &environment,
                   const std::function<int(const posix::Program &)> &run);

} // namespace trainyard
