#pragma once

#include "step_binder.h"

// The parts of the job form, from top to bottom.
namespace trainyard {

QWidget *pipelineSection(StepBinder &form);
QWidget *codeSection(StepBinder &form);
QWidget *computeSection(FormBinder &form);
QWidget *environmentSection(FormBinder &form);
QWidget *inputsSection(StepBinder &form);
QWidget *sweepSection(FormBinder &form);
QWidget *parallelSection(FormBinder &form);
QWidget *foldedSections(StepBinder &form);

// What several of them show.
QWidget *runNamesRow(FormBinder &form);
QWidget *pipelineInputs(FormBinder &whole);
QLineEdit *durationField(FormBinder &form, const QString &name, const Key &key);
QList<Combo::Option> targetOptions(FormBinder &form);

} // namespace trainyard
