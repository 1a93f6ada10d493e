#pragma once

#include "form_binder.h"

namespace trainyard {

/// What follows a row's name, and what goes below the row, if anything.
using RowFields = std::pair<QList<LayoutItem>, QWidget *>;

struct NamedRows
{
    KeyPath parent;
    QString noun;    ///< "input"
    QString addText; ///< "Add input"
    QString stem;    ///< A new row's name.
    std::function<RowFields(const Key &)> fields;
    /// Set where removing a row takes more than removing its key.
    std::function<void(Job &, const QString &name)> remove;
};
/// Renames the key as it is typed, unless the name is taken.
QLineEdit *nameField(FormBinder &form, const QString &label, const Key &key);
/// A row for each key of a map whose keys the user chooses.
QWidget *namedRows(FormBinder &form, const NamedRows &rows);

} // namespace trainyard
