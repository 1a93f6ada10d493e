#pragma once

#include "app/core/directory.h"
#include "app/core/profile.h"

namespace trainyard::azure {

/// Without a secret store, only the Azure CLI and the environment's service principal can sign in.
std::shared_ptr<Directory> openDirectory(const Profile &profile, std::shared_ptr<SecretStore> secrets);

} // namespace trainyard::azure
