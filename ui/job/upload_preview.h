#pragma once

#include "form_binder.h"

namespace trainyard {

/// Every file that a field uploads, and the rule behind each that it leaves out.
void openUploadPreview(FormBinder &form, QWidget *parent, const KeyPath &field);

} // namespace trainyard
