#pragma once

#include "profile.h"

#include <QList>

namespace trainyard {

/// Copies the built-in example to the profile's data folder, keeping any changes made there, and returns its job file.
QString unpackExample(const Profile &profile);

} // namespace trainyard
