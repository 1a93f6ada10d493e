#include "compute.h"

#include "models/base/error.h"
#include "models/base/text.h"
#include "models/base/tr.h"

#include <QRegularExpression>

#include <numeric>

namespace trainyard {

QString VmSize::summary() const
{
    if (cores == 0)
        return {};
    return dotted({gpus > 0 ? countOf(gpus, Noun::Gpu) : QString(), countOf(cores, Noun::Core),
                   Tr::tr("%1 GB").arg(qRound(memoryGb))});
}

void Scaling::validate() const
{
    if (maxNodes < std::max(1, minNodes))
        throw Error(Tr::tr("The maximum number of nodes must be at least 1, and at least the minimum."));
}

int Compute::nodeCount() const
{
    return std::accumulate(nodeStates.begin(), nodeStates.end(), 0);
}

std::optional<double> Compute::idleCost() const
{
    const int kept = kind == Kind::Cluster ? scaling.minNodes : kind == Kind::Instance && state.endsWith("Running");
    return kept > 0 ? std::optional(kept * size.hourlyPrice(spot)) : std::nullopt;
}

const Compute *ComputeCatalogue::target(const QString &name) const
{
    const auto found =
        std::ranges::find(targets, name.toLower(), [](const Compute &each) { return each.name.toLower(); });
    return found == targets.end() ? nullptr : &*found;
}

VmSize ComputeCatalogue::size(const QString &name) const
{
    const auto found = std::ranges::find(sizes, name.toLower(), [](const VmSize &each) { return each.name.toLower(); });
    return found == sizes.end() ? VmSize{name} : *found;
}

double ComputeCatalogue::hourlyCost(const QString &targetName, int nodes) const
{
    const Compute *found = target(targetName);
    return found ? nodes * found->size.hourlyPrice(found->spot) : 0;
}

const Quota *ComputeCatalogue::quotaFor(const VmSize &size, bool spot) const
{
    // A size says "standardDSv2Family" where a quota may say "Standard DSv2 Family Cluster Dedicated vCPUs".
    const auto squeezed = [](QString text) { return text.remove(' ').remove('_').toLower(); };
    const QString family = squeezed(size.family);
    const Quota *tightest = nullptr;
    for (const Quota &quota : quotas) {
        const QString name = squeezed(quota.name);
        const bool applies = name.contains("lowpriority") == spot
                             && (name.startsWith("total") || (!family.isEmpty() && name.contains(family)));
        if (applies && (!tightest || quota.free() < tightest->free()))
            tightest = &quota;
    }
    return tightest;
}

void NewCluster::validate() const
{
    static const QRegularExpression validName(R"(^[a-zA-Z](?![a-zA-Z0-9-]*-\d+$)[a-zA-Z0-9-]{2,23}$)");
    static const QRegularExpression publicKey(R"(^(ssh|ecdsa)-\S+ [\w+/=]+)");
    if (!name.contains(validName))
        throw Error(Tr::tr("“%1” cannot name a cluster.").arg(name),
                    Tr::tr("Use 3 to 24 letters, digits and -; start with a letter, and do not end in - and digits."));
    if (size.isEmpty())
        throw Error(Tr::tr("Choose a VM size."));
    scaling.validate();
    if (!sshPublicKey.isEmpty() && !sshPublicKey.contains(publicKey))
        throw Error(Tr::tr("That is not an SSH public key."), Tr::tr("Paste the line from a .pub file."));
}

} // namespace trainyard
