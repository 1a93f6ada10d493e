#pragma once

class QWidget;

namespace trainyard {

void openAboutDialog(QWidget *parent);

} // namespace trainyard
