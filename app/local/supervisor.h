#pragma once

#include <QString>

namespace trainyard {

/// Runs the job in a run folder to its end, and records how it went. The whole work of a detached process.
void supervise(const QString &runFolder);

} // namespace trainyard
