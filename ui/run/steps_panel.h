#pragma once

class QWidget;
class QString;

namespace trainyard {

class Job;
class Shell;

/// A running pipeline's graph. A click on a step opens its run.
QWidget *stepsPanel(Shell &shell, const QString &runName, const Job &pipeline);

} // namespace trainyard
