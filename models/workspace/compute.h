#pragma once

#include <QMap>
#include <QStringList>

#include <optional>

namespace trainyard {

struct VmSize
{
    double hourlyPrice(bool spot) const { return spot ? spotPrice : price; }
    /// "4 GPUs · 96 cores · 880 GB"
    QString summary() const;
    static auto members(auto &v)
    {
        return std::tie(v.name, v.family, v.cores, v.gpus, v.memoryGb, v.price, v.spotPrice);
    }

    QString name;
    QString family;
    int cores = 0; ///< 0 if the size is not known.
    int gpus = 0;
    double memoryGb = 0;
    double price = 0; ///< Dollars an hour; 0 if not known.
    double spotPrice = 0;
};

struct Scaling
{
    /// Throws for what Azure would refuse.
    void validate() const;
    static auto members(auto &s) { return std::tie(s.minNodes, s.maxNodes, s.idleSeconds); }

    int minNodes = 0;
    int maxNodes = 1;
    qint64 idleSeconds = 120;
};

struct Compute
{
    enum class Kind { Cluster, Instance, Attached, Local };

    int nodeCount() const;
    int busyNodes() const { return nodeStates.value("running") + nodeStates.value("preparing"); }
    /// Dollars an hour that it goes on costing with no job to run; nothing if it then costs nothing.
    std::optional<double> idleCost() const;
    static auto members(auto &c)
    {
        return std::tie(c.name, c.kind, c.size, c.spot, c.state, c.scaling, c.nodeStates, c.errors);
    }

    QString name;
    Kind kind = Kind::Cluster;
    VmSize size;
    bool spot = false;
    QString state;
    Scaling scaling;
    QMap<QString, int>
        nodeStates; ///< By Azure's lower-case word: idle, running, preparing, unusable, leaving, preempted.
    QStringList errors;
};

struct ComputeNode
{
    QString id;
    QString state;
    QString address;
    QString run;
};

struct Quota
{
    qint64 free() const { return std::max<qint64>(0, limit - used); }
    static auto members(auto &q) { return std::tie(q.name, q.used, q.limit); }

    QString name;
    qint64 used = 0; ///< In cores.
    qint64 limit = 0;
};

/// What a workspace has, and could have, to run jobs on.
struct ComputeCatalogue
{
    const Compute *target(const QString &name) const;
    VmSize size(const QString &name) const;
    /// 0 if it is not known.
    double hourlyCost(const QString &targetName, int nodes) const;
    /// Of those for the size's family and for the whole region, the one with the fewest free cores.
    const Quota *quotaFor(const VmSize &size, bool spot) const;
    static auto members(auto &c) { return std::tie(c.targets, c.sizes, c.quotas); }

    QList<Compute> targets;
    QList<VmSize> sizes;
    QList<Quota> quotas;
};

struct NewCluster
{
    /// Throws for what Azure would refuse.
    void validate() const;

    QString name;
    QString size;
    bool spot = false;
    Scaling scaling;
    QString sshPublicKey; ///< Without one, the SSH port stays closed.
};

} // namespace trainyard
