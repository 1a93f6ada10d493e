#pragma once

#include "app/core/task.h"
#include "app/core/workspace.h"

namespace trainyard {

QString assetCachePath(const Workspace &workspace, AssetKind kind);

/// For lists that only suggest names: silent about errors, and about a workspace that has no assets.
void fetchAssets(Task &task, const WorkspacePtr &workspace, AssetKind kind,
                 const std::function<void(const QList<Asset> &)> &onAssets);

} // namespace trainyard
