#pragma once

#include "form_binder.h"

namespace trainyard {

/// Carries out a fix of any kind.
void carryOut(FormBinder &form, QWidget *parent, const KeyPath &field, const Fix &fix);

} // namespace trainyard
