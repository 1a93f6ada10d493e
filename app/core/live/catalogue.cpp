#include "catalogue.h"

#include "app/core/cache.h"

namespace trainyard {

QString catalogueCachePath(const Workspace &workspace)
{
    return workspace.info().cacheFolder + "/compute.cache";
}

void fetchCatalogue(Task &task, const WorkspacePtr &workspace,
                    const std::function<void(const ComputeCatalogue &)> &onCatalogue, std::chrono::seconds goodFor)
{
    const QString path = catalogueCachePath(*workspace);
    fetchThroughCache(
        task, path, [workspace](const std::stop_token &stop) { return workspace->compute().catalogue(stop); },
        [onCatalogue](const Dated<ComputeCatalogue> &dated) { onCatalogue(dated.value); }, [](const Error &) {},
        goodFor);
}

} // namespace trainyard
