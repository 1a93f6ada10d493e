#pragma once

#include "models/yaml/node.h"

namespace trainyard {

/// The package lists of an inline conda file, as the form shows them.
struct CondaPackages
{
    static CondaPackages of(const Node &conda);
    /// Splits at spaces and commas, but keeps `numpy >=1.2,<2` and `--index-url URL` together.
    static QStringList split(const QString &typed);

    /// `file` with these lists as its dependencies and all else kept; null if there are no packages.
    Node appliedTo(Node file) const;

    QStringList conda;
    QStringList pip;
};

} // namespace trainyard
