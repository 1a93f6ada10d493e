#pragma once

#include "app/core/progress.h"
#include "http/service.h"
#include "models/workspace/account.h"

namespace trainyard::azure {

/// Creates a workspace and what it depends on. After a failure, a second try reuses what the first one made.
void createWorkspace(const Service &arm, const WorkspaceAddress &address, Progress &progress,
                     const std::stop_token &stop);

} // namespace trainyard::azure
