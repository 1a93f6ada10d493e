#pragma once

#include "form_binder.h"

// The parts of the job form, from top to bottom.
namespace trainyard {

QWidget *codeSection(FormBinder &form);
QWidget *computeSection(FormBinder &form);
QWidget *environmentSection(FormBinder &form);
QWidget *inputsSection(FormBinder &form);
QWidget *foldedSections(FormBinder &form);

QWidget *section(const QString &title, const QList<LayoutItem> &rows);

struct NamedRows
{
    KeyPath parent;
    QString noun;    ///< "input"
    QString addText; ///< "Add input"
    QString stem;    ///< A new row's name.
    /// What follows the row's name, and what goes below the row, if anything.
    std::function<std::pair<QList<LayoutItem>, QWidget *>(const Key &)> fields;
};
/// A row for each key of a map whose keys the user chooses.
QWidget *namedRows(FormBinder &form, const NamedRows &rows);

/// Every file that a field uploads, and the rule behind each that it leaves out.
void openUploadPreview(FormBinder &form, QWidget *parent, const KeyPath &field);
/// Carries out a fix of any kind.
void carryOut(FormBinder &form, QWidget *parent, const KeyPath &field, const Fix &fix);

} // namespace trainyard
