#pragma once

class QWidget;

namespace trainyard {

/// The pages of docs/, which are built into the program.
void openManual(QWidget *parent);

} // namespace trainyard
