#pragma once

#include "app/core/profile.h"
#include "app/core/workspace.h"

namespace trainyard {

/// This computer. `supervisorProgram` is trainyard-cli, whose `supervise` command looks after each run.
WorkspacePtr openLocalWorkspace(const Profile &profile, const QString &supervisorProgram);

} // namespace trainyard
