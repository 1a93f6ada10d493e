#pragma once

#include "app/core/progress.h"

#include <stop_token>

namespace trainyard {

/// Copies what a submit takes of a folder to below `store`, unless the same code is there, and returns the copy's path.
QString keepCopy(const QString &codeFolder, const QString &store, Progress &progress, const std::stop_token &stop);

} // namespace trainyard
