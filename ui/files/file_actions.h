#pragma once

#include "app/core/stored_file.h"

class QMenu;

namespace trainyard {

class Shell;

/// What can be done with a file or folder in a datastore or a run. Without a URI it can only be downloaded.
void addFileActions(QMenu &menu, Shell &shell, const QString &uri, const std::function<void()> &download);
/// Offers the choice between keeping and replacing files that exist.
void addOverwriteChoice(QMenu &menu, Existing &existing);
QString dataTypeOf(const QString &uri);

} // namespace trainyard
