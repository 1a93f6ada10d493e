#include "asset_cache.h"

#include "app/core/cache.h"

namespace trainyard {

QString assetCachePath(const Workspace &workspace, AssetKind kind)
{
    return workspace.info().cacheFolder + QString("/assets-%1.cache").arg(int(kind));
}

void fetchAssets(Task &task, const WorkspacePtr &workspace, AssetKind kind,
                 const std::function<void(const QList<Asset> &)> &onAssets)
{
    if (workspace->assets())
        fetchThroughCache(
            task, assetCachePath(*workspace, kind),
            [workspace, kind](const std::stop_token &stop) { return workspace->assets()->list(kind, stop); },
            [onAssets](const Dated<QList<Asset>> &dated) { onAssets(dated.value); }, [](const Error &) {},
            std::chrono::minutes(1));
}

} // namespace trainyard
