#pragma once

#include "finding.h"
#include "job.h"
#include "models/workspace/compute.h"

namespace trainyard {

/// The machines that a job asks for.
struct Placement
{
    static Placement of(const Job &job, const ComputeCatalogue &catalogue);

    /// 0 if the price is not known.
    double hourlyCost() const { return nodes * size.hourlyPrice(spot); }

    VmSize size;
    bool spot = false;
    int nodes = 1;
};

/// Whether the compute exists, and has the nodes, GPUs and quota that the job needs.
Findings checkCompute(const Job &job, const ComputeCatalogue &catalogue);

} // namespace trainyard
