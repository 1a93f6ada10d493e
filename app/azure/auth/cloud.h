#pragma once

#include <QString>

namespace trainyard::azure {

/// The addresses of one of Azure's clouds.
struct Cloud
{
    /// Throws for a name other than AzureCloud, AzureUSGovernment and AzureChinaCloud.
    static const Cloud &named(const QString &name);

    QString name;
    QString login;
    QString resourceManager;
    QString machineLearning; ///< Both the studio and the resource that ML tokens are for.
    QString storageSuffix;
    QString registryDiscovery;
};

} // namespace trainyard::azure
