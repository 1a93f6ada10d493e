#pragma once

#include "connection.h"
#include "models/job/snapshot.h"

// What a submit takes from this disk to Azure. Content that is there already is not sent again.
namespace trainyard::azure {

/// Returns the code asset's id.
QString uploadCode(Connection &connection, const Snapshot &code, Progress &progress, const std::stop_token &stop);

struct UploadedData
{
    QString uri; ///< azureml://datastores/...
    QString url; ///< https://...
};
/// To the default datastore if none is named.
UploadedData uploadData(Connection &connection, const Snapshot &data, QString datastore, Progress &progress,
                        const std::stop_token &stop);

/// Uploads a typed Dockerfile as a build folder of its own, and returns that folder's URL.
QString uploadDockerfile(Connection &connection, const QString &text, Progress &progress, const std::stop_token &stop);

} // namespace trainyard::azure
