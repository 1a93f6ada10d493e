#pragma once

#include "models/yaml/node.h"

namespace trainyard {

struct Fix
{
    enum class Kind {
        SetField,    ///< Sets the finding's field to `value`.
        RenameKey,   ///< Gives the finding's field the key `value`.
        AddSibling,  ///< Adds the empty key `value`, a dotted path, beside the finding's field.
        MakeData,    ///< Turns the finding's value input into data of the type `value`.
        IgnoreRule,  ///< Adds the line `value` to the ignore file of `folder`.
        UseLocalData ///< Asks for something on this disk to stand in for the URI `value`.
    };

    QString label;
    QString value;
    Kind kind = Kind::SetField;
    QString folder;
};

/// What one check has to say about one field.
struct Finding
{
    /// Most pressing first. Only what is certain to fail is an Error, and only an Error blocks.
    enum class Severity { Error, Warning, Unchecked, Passed };

    Severity severity = Severity::Error;
    KeyPath field;
    QString message;
    QString detail;
    QList<Fix> fixes;

    bool blocks() const { return severity == Severity::Error; }
};

using Findings = QList<Finding>;

} // namespace trainyard
