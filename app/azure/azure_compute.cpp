#include "azure_compute.h"

#include "app/core/task.h"
#include "models/base/tr.h"
#include "wire_values.h"

namespace trainyard::azure {
namespace {

VmSize sizeFrom(const QJsonObject &json)
{
    VmSize size{json["name"].toString(), json["family"].toString(), json["vCPUs"].toInt(), json["gpus"].toInt(),
                json["memoryGB"].toDouble()};
    for (const QJsonValue price : json["estimatedVMPrices"]["values"].toArray()) {
        if (price["osType"] == "Linux")
            (price["vmTier"] == "Standard" ? size.price : size.spotPrice) = price["retailPrice"].toDouble();
    }
    return size;
}

Compute computeFrom(const QJsonObject &json, const ComputeCatalogue &catalogue)
{
    const QJsonValue outer = json["properties"];
    const QJsonValue inner = outer["properties"];
    const QJsonValue scale = inner["scaleSettings"];
    const QString type = outer["computeType"].toString();
    const QString provisioning = outer["provisioningState"].toString();
    Compute compute{.name = json["name"].toString(),
                    .kind = type == "AmlCompute"        ? Compute::Kind::Cluster
                            : type == "ComputeInstance" ? Compute::Kind::Instance
                                                        : Compute::Kind::Attached,
                    .size = catalogue.size(inner["vmSize"].toString()),
                    .spot = inner["vmPriority"] == "LowPriority",
                    .state = provisioning != "Succeeded"
                                 ? provisioning
                                 : inner["state"].toString(inner["allocationState"].toString(type)),
                    .scaling = {scale["minNodeCount"].toInt(), scale["maxNodeCount"].toInt(1),
                                secondsIn(scale["nodeIdleTimeBeforeScaleDown"].toString())}};
    for (const QString state : {"idle", "running", "preparing", "unusable", "leaving", "preempted"}) {
        if (const int count = inner["nodeStateCounts"][state + "NodeCount"].toInt(); count > 0)
            compute.nodeStates.insert(state, count);
    }
    if (compute.kind == Compute::Kind::Instance && compute.state.endsWith("Running"))
        compute.nodeStates.insert(compute.state == "JobRunning" ? "running" : "idle", 1);
    for (const QJsonValue &errors : {outer["provisioningErrors"], inner["errors"]}) {
        for (const QJsonValue error : errors.toArray())
            compute.errors << messageIn(error);
    }
    return compute;
}

// The list mixes the region's rows with those of every workspace and cluster, and with a count of clusters.
std::optional<Quota> quotaFrom(const QJsonObject &usage, const WorkspaceAddress &address)
{
    const QString type = usage["type"].toString();
    const bool isOfWorkspace = type.contains("/workspace");
    const bool isOwn = usage["id"].toString().startsWith(address.resourceId() + "/usages/", Qt::CaseInsensitive);
    if (usage["limit"].toInteger() < 0 || type.contains("/totalCores/") || (isOfWorkspace && !isOwn))
        return std::nullopt;
    const QString name = usage["name"]["value"].toString();
    return Quota{isOfWorkspace ? Tr::tr("This workspace: %1").arg(name) : name, usage["currentValue"].toInteger(),
                 usage["limit"].toInteger()};
}

QJsonObject scaleSettings(const Scaling &scaling)
{
    return {{"minNodeCount", scaling.minNodes},
            {"maxNodeCount", scaling.maxNodes},
            {"nodeIdleTimeBeforeScaleDown", isoDuration(scaling.idleSeconds)}};
}

} // namespace

// Sizes and quota belong to the subscription, which someone with rights on the workspace alone may not read.
QList<QJsonObject> AzureCompute::regionalList(const QString &what, const std::stop_token &stop) const
{
    const QString path =
        QString("subscriptions/%1/providers/Microsoft.MachineLearningServices/locations/%2/%3")
            .arg(m_connection->address.subscription, m_connection->details(stop).value("location").toString(), what);
    try {
        return m_connection->arm.list({"GET", path}, stop);
    } catch (const Error &error) {
        if (error.kind != Error::Kind::Denied)
            throw;
        return {};
    }
}

ComputeCatalogue AzureCompute::fetch(const std::stop_token &stop)
{
    QList<QJsonObject> targets;
    QList<QJsonObject> sizes;
    QList<QJsonObject> usages;
    parallelFor(3, 3, stop, [&](qsizetype part, const std::stop_token &token) {
        if (part == 0)
            targets = m_connection->workspace.list({"GET", "computes"}, token);
        else if (part == 1)
            sizes = m_sizes.get({}, token, [&] { return regionalList("vmSizes", token); });
        else
            usages = regionalList("usages", token);
    });
    ComputeCatalogue result;
    std::ranges::transform(sizes, std::back_inserter(result.sizes), sizeFrom);
    for (const QJsonObject &usage : std::as_const(usages)) {
        if (const std::optional<Quota> quota = quotaFrom(usage, m_connection->address))
            result.quotas << *quota;
    }
    for (const QJsonObject &target : std::as_const(targets))
        result.targets << computeFrom(target, result);
    return result;
}

ComputeCatalogue AzureCompute::catalogue(const std::stop_token &stop)
{
    m_recent.clear();
    return catalogueWith({}, stop);
}

ComputeCatalogue AzureCompute::catalogueWith(const QString &name, const std::stop_token &stop)
{
    ComputeCatalogue recent = m_recent.get({}, stop, [&] { return fetch(stop); });
    if (!name.isEmpty() && !recent.target(name)) {
        if (const auto found = m_connection->lookUp("computes/" + name, stop))
            recent.targets << computeFrom(*found, recent);
    }
    return recent;
}

QList<ComputeNode> AzureCompute::nodes(const QString &name, const std::stop_token &stop)
{
    QList<ComputeNode> all;
    for (const QJsonObject &node :
         m_connection->workspace.list({"POST", "computes/" + name + "/listNodes"}, stop, "nodes")) {
        const QString outside = node["publicIpAddress"].toString();
        const QString address = node["privateIpAddress"].toString()
                                + (outside.isEmpty() ? "" : QString(" (%1:%2)").arg(outside).arg(node["port"].toInt()));
        all.append(
            {node["nodeId"].toString(), node["nodeState"].toString().toLower(), address, node["runId"].toString()});
    }
    return all;
}

void AzureCompute::change(const Service::Call &call, const std::stop_token &stop)
{
    const auto forget = qScopeGuard([this] {
        m_recent.clear();
        m_connection->forgetLookUps();
    });
    m_connection->workspace.complete(call, stop);
}

void AzureCompute::create(const NewCluster &cluster, const std::stop_token &stop)
{
    cluster.validate();
    const QString path = "computes/" + cluster.name;
    if (m_connection->workspace.find(path, stop))
        throw Error(Tr::tr("Compute named %1 exists already.").arg(cluster.name), Tr::tr("Choose another name."),
                    Error::Kind::Conflict);
    const bool hasKey = !cluster.sshPublicKey.isEmpty();
    QJsonObject settings{{"vmSize", cluster.size},
                         {"vmPriority", cluster.spot ? "LowPriority" : "Dedicated"},
                         {"scaleSettings", scaleSettings(cluster.scaling)},
                         {"remoteLoginPortPublicAccess", hasKey ? "Enabled" : "Disabled"}};
    if (hasKey)
        settings["userAccountCredentials"] =
            QJsonObject{{"adminUserName", "azureuser"}, {"adminUserSshPublicKey", cluster.sshPublicKey}};
    QJsonObject body = withProperties({{"computeType", "AmlCompute"}, {"properties", settings}});
    body["location"] = m_connection->details(stop).value("location");
    change({"PUT", path, body}, stop);
}

void AzureCompute::resize(const QString &name, const Scaling &scaling, const std::stop_token &stop)
{
    change({"PATCH", "computes/" + name, withProperties(withProperties({{"scaleSettings", scaleSettings(scaling)}}))},
           stop);
}

void AzureCompute::perform(const QString &name, Action action, const std::stop_token &stop)
{
    const QString path = "computes/" + name;
    if (action != Action::Delete)
        return change({"POST", path + (action == Action::Start ? "/start" : "/stop")}, stop);
    // Attached compute belongs to someone else, and is only let go of.
    const bool isAttached = computeFrom(m_connection->workspace.get(path, stop), {}).kind == Compute::Kind::Attached;
    change({"DELETE", path, {}, {{"underlyingResourceAction", isAttached ? "Detach" : "Delete"}}}, stop);
}

} // namespace trainyard::azure
