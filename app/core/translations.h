#pragma once

#include <QLocale>

namespace trainyard {

/// Installs Trainyard's and Qt's texts for that language, if `trainyard/translations` in an XDG data folder has it.
void installTranslations(const QLocale &locale = {});

} // namespace trainyard
