#include "workspace_creation.h"

#include "app/core/task.h"
#include "models/base/text.h"
#include "models/base/tr.h"

#include <QRegularExpression>

namespace trainyard::azure {

void createWorkspace(const Service &arm, const WorkspaceAddress &address, Progress &progress,
                     const std::stop_token &stop)
{
    static const QRegularExpression notALetter("[^a-z]");
    address.validateAsNew();
    if (arm.find(address.resourceId(), stop))
        throw Error(Tr::tr("The workspace %1 exists already.").arg(address.name), {}, Error::Kind::Conflict);

    const QString group = address.resourceId().section('/', 0, 4);
    // Storage accounts and vaults need names that are unique worldwide, of at most 24 characters.
    const QString stem =
        address.name.toLower().remove(notALetter).left(8) + 'x' + shortHash(address.resourceId().toLower()).left(12);
    const auto ensure = [&](const QString &id, const QString &version, QJsonObject body, const QString &stage) {
        progress.setStage(stage);
        body["location"] = address.location;
        const Service service = arm.at({}, version);
        if (!service.find(id, stop))
            service.complete({"PUT", id, body}, stop);
        return id;
    };
    const auto idOf = [&](const QString &type) { return group + "/providers/" + type + '/' + stem; };

    ensure(group, "2021-04-01", {}, Tr::tr("Creating the resource group"));
    const QString storage = ensure(idOf("Microsoft.Storage/storageAccounts"), "2023-01-01",
                                   {{"kind", "StorageV2"},
                                    {"sku", QJsonObject{{"name", "Standard_LRS"}}},
                                    {"properties", QJsonObject{{"supportsHttpsTrafficOnly", true},
                                                               {"allowBlobPublicAccess", false},
                                                               {"minimumTlsVersion", "TLS1_2"}}}},
                                   Tr::tr("Creating the storage account"));
    const QString vault = ensure(idOf("Microsoft.KeyVault/vaults"), "2023-02-01",
                                 withProperties({{"tenantId", address.tenant},
                                                 {"sku", QJsonObject{{"name", "standard"}, {"family", "A"}}},
                                                 {"accessPolicies", QJsonArray()}}),
                                 Tr::tr("Creating the key vault"));
    const QString logs = ensure(idOf("Microsoft.OperationalInsights/workspaces"), "2022-10-01", withProperties({}),
                                Tr::tr("Creating the log workspace"));
    const QString insights = ensure(
        idOf("Microsoft.Insights/components"), "2020-02-02",
        {{"kind", "web"}, {"properties", QJsonObject{{"Application_Type", "web"}, {"WorkspaceResourceId", logs}}}},
        Tr::tr("Creating Application Insights"));
    ensure(address.resourceId(), {},
           {{"identity", QJsonObject{{"type", "SystemAssigned"}}},
            {"properties",
             QJsonObject{{"storageAccount", storage}, {"keyVault", vault}, {"applicationInsights", insights}}}},
           Tr::tr("Creating the workspace"));
}

} // namespace trainyard::azure
