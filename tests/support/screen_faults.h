#pragma once

#include <QStringList>

namespace trainyard::test {

/// What is cut off, has no name for a screen reader, lacks a tool tip, or is out of Tab's reach, in the open windows.
QStringList screenFaults();

} // namespace trainyard::test
