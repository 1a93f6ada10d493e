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

QWidget *section(const QString &title, const QList<LayoutItem> &rows);
QWidget *runNamesRow(FormBinder &form);
QWidget *pipelineInputs(FormBinder &whole);
QLineEdit *durationField(FormBinder &form, const QString &name, const Key &key);
QList<Combo::Option> targetOptions(FormBinder &form);
/// False for a pipeline, and for a step whose component says what runs.
bool hasOwnCode(const Job &job);

struct NamedRows
{
    KeyPath parent;
    QString noun;    ///< "input"
    QString addText; ///< "Add input"
    QString stem;    ///< A new row's name.
    /// What follows the row's name, and what goes below the row, if anything.
    std::function<std::pair<QList<LayoutItem>, QWidget *>(const Key &)> fields;
    /// Set where removing a row takes more than removing its key.
    std::function<void(Job &, const QString &name)> remove;
};
/// A row for each key of a map whose keys the user chooses.
QWidget *namedRows(FormBinder &form, const NamedRows &rows);

/// Every file that a field uploads, and the rule behind each that it leaves out.
void openUploadPreview(FormBinder &form, QWidget *parent, const KeyPath &field);
/// Carries out a fix of any kind.
void carryOut(FormBinder &form, QWidget *parent, const KeyPath &field, const Fix &fix);

} // namespace trainyard
