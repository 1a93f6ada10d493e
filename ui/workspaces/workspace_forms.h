#pragma once

#include "ui/shell/shell.h"

class QLayout;

namespace trainyard {

/// Filled in from `known`, if that is an account whose sign-in has run out.
void openSignInForm(Shell &shell, QLayout *slot, const std::optional<Account> &known,
                    const std::function<void()> &onSignedIn);
/// By the workspace's three names, typed or read from a config.json.
void openByNameForm(Shell &shell, QLayout *slot);
void openNewWorkspaceForm(Shell &shell, QLayout *slot, const QList<WorkspaceAddress> &subscriptions);

} // namespace trainyard
