#pragma once

#include "job.h"

namespace trainyard {

struct Choice
{
    QString yaml;
    QString wire;
    QString label; ///< Empty for an alternative spelling that the form does not offer.
};

/// One key of an `az ml` job or pipeline step. Reading, writing, checks, the request body and the form all follow this.
struct Field
{
    enum class Type {
        Text,
        Value,    ///< Text, in which an unquoted true or false is spelled as `az ml` sends it.
        Location, ///< A URI, or a path from the job's folder.
        Integer,
        Number,
        Boolean,
        Duration,
        Any, ///< Passed on with whatever it holds.
    };

    KeyPath key;  ///< `*` stands for a name that the user chooses.
    KeyPath wire; ///< Its place in Azure's request; empty if it is not sent as it is.
    Type type = Type::Text;
    QList<Choice> choices;
    QString pattern;
    QString expectation; ///< Completes "It must be ...".
    int minimum = 0;
    QList<Job::Kind> kinds; ///< The kinds of job that have it; empty for all.

    const Choice *choice(const QString &yaml) const;
};

const QList<Field> &jobFields();
const Field *fieldAt(const KeyPath &path);
/// The keys allowed below a path; just `*` where any name is.
QStringList keysBelow(const KeyPath &path);

/// Calls `visit(path, node, field)` for every described node, parents first.
template <typename NodeType, typename Visit>
void visitFields(NodeType &node, const Visit &visit, const KeyPath &path = {})
{
    const Field *field = fieldAt(path);
    if (field)
        visit(path, node, *field);
    if (!node.isMap() || (field && field->type == Field::Type::Any))
        return;
    for (auto &child : node.children)
        visitFields(child, visit, path / child.key);
}

} // namespace trainyard
