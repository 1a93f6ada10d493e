#pragma once

#include <QStringList>

namespace trainyard::cli {

/// Carries out `trainyard-cli job ...` and returns the exit code. Throws Error.
int runCommandLine(const QStringList &arguments);

} // namespace trainyard::cli
