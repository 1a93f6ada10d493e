#pragma once

#include "app/core/live/session.h"
#include "ui/widgets/quick_pick.h"

namespace trainyard {

/// Offers the newest runs of the open workspace that match what is typed.
QuickPick::Finder runFinder(Session &session, const std::function<void(const Run &)> &onPick);

} // namespace trainyard
