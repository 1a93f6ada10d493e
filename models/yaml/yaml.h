#pragma once

#include "node.h"

namespace trainyard {

/// Expands aliases and merge keys, and keeps comments with their keys. Errors name `source` and the line.
Node parseYaml(const QString &text, const QString &source = {});

/// Block-style YAML in which text that looks like a number, boolean or date is quoted unless it is `bare`.
QString writeYaml(const Node &root);

} // namespace trainyard
