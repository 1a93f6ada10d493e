#pragma once

#include "ui/shell/shell.h"
#include "ui/widgets/editors.h"

class QLayout;

namespace trainyard {

/// The VM sizes, each with its GPUs, price and free quota.
QList<Combo::Option> sizeOptions(const ComputeCatalogue &catalogue, bool spot);

/// `onStarted` gets the name once the user has agreed to create the cluster.
void openClusterForm(Shell &shell, QLayout *slot, const ComputeCatalogue &catalogue,
                     const std::function<void(const QString &)> &onStarted = {});
void openResizeForm(Shell &shell, QLayout *slot, const Compute &cluster);

/// Starts a change to compute, and follows it to its end under Activity.
void changeCompute(Shell &shell, const QString &title,
                   const std::function<void(ComputeManager &, const std::stop_token &)> &change);

} // namespace trainyard
