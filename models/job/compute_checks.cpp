#include "compute_checks.h"

#include "models/base/text.h"
#include "models/base/tr.h"
#include "sweep.h"

namespace trainyard {
namespace {

using enum Finding::Severity;

Fix useNumber(int number)
{
    return {Tr::tr("Use %1").arg(number), QString::number(number)};
}

Finding unknownName(const KeyPath &field, const QString &message, const QString &guess, const QString &prefix)
{
    Finding finding{Error, field, message};
    if (!guess.isEmpty()) {
        finding.detail = Tr::tr("Did you mean %1?").arg(guess);
        finding.fixes.append({Tr::tr("Use %1").arg(guess), prefix + guess});
    }
    return finding;
}

template <typename Item>
QStringList namesOf(const QList<Item> &items)
{
    QStringList names;
    std::ranges::transform(items, std::back_inserter(names), &Item::name);
    return names;
}

Finding checkQuota(const Placement &placement, const Compute *target, const ComputeCatalogue &catalogue)
{
    const Quota *quota = catalogue.quotaFor(placement.size, placement.spot);
    if (!quota)
        return {Unchecked, "compute", Tr::tr("Quota not checked"), Tr::tr("Azure lists none for this VM size.")};
    const qint64 all = qint64(placement.nodes) * placement.size.cores;
    const qint64 more =
        qint64(std::max(0, placement.nodes - (target ? target->nodeCount() : 0))) * placement.size.cores;
    if (more > 0 && all > quota->limit)
        return {Warning, "resources.instance_count",
                Tr::tr("Quota: needs %1 cores, but the limit is %2").arg(all).arg(quota->limit),
                Tr::tr("The job cannot start until the quota is raised.")};
    if (more > quota->free())
        return {Warning, "resources.instance_count",
                Tr::tr("Quota: needs %1 cores, but %2 are free").arg(more).arg(quota->free()),
                Tr::tr("The job waits until others finish.")};
    return {Passed, "compute", Tr::tr("Quota: needs %1 of %2 free cores").arg(more).arg(quota->free())};
}

} // namespace

Placement Placement::of(const Job &job, const ComputeCatalogue &catalogue)
{
    const int nodes = job.distribution().nodes;
    if (const Compute *target = catalogue.target(job.computeName()))
        return {target->size, target->spot, nodes};
    return {catalogue.size(job.text("resources.instance_type")),
            job.text("queue_settings.job_tier").toLower() == "spot", nodes};
}

Findings checkCompute(const Job &job, const ComputeCatalogue &catalogue)
{
    const QString name = job.computeName();
    const Compute *target = catalogue.target(name);
    if (!name.isEmpty() && !target)
        return {unknownName("compute", Tr::tr("This workspace has no compute named %1").arg(name),
                            nearestWord(name, namesOf(catalogue.targets)), "azureml:")};
    const Placement placement = Placement::of(job, catalogue);
    if (!target && !placement.size.name.isEmpty() && placement.size.cores == 0 && !catalogue.sizes.isEmpty())
        return {unknownName("resources.instance_type", Tr::tr("This region has no VM size %1").arg(placement.size.name),
                            nearestWord(placement.size.name, namesOf(catalogue.sizes)), {})};

    Findings findings;
    if (target && target->kind != Compute::Kind::Attached && placement.nodes > target->scaling.maxNodes)
        findings.append(
            {Error,
             "resources.instance_count",
             Tr::tr("%1 nodes, but %2 has at most %3").arg(placement.nodes).arg(name).arg(target->scaling.maxNodes),
             {},
             {useNumber(target->scaling.maxNodes)}});
    if (target && target->state == "Stopped")
        findings.append(
            {Warning, "compute", Tr::tr("%1 is stopped").arg(name), Tr::tr("The job waits until it is started.")});
    const int processes = job.distribution().processesPerNode;
    if (const int gpus = placement.size.gpus; gpus > 0 && processes > gpus)
        findings.append({Warning,
                         "distribution.process_count_per_instance",
                         Tr::tr("%1 processes a node, but a node has %2").arg(processes).arg(countOf(gpus, Noun::Gpu)),
                         {},
                         {useNumber(gpus)}});
    Placement atOnce = placement;
    if (job.kind() == Job::Kind::Sweep) {
        const qint64 nodes = placement.nodes * concurrentTrials(job);
        atOnce.nodes = int(std::min<qint64>(nodes, target ? target->scaling.maxNodes : INT_MAX));
    }
    if (placement.size.cores > 0)
        findings << checkQuota(atOnce, target, catalogue);
    return findings;
}

} // namespace trainyard
