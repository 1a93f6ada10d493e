#include "file_actions.h"

#include "models/base/tr.h"
#include "ui/shell/shell.h"
#include "ui/widgets/menus.h"

namespace trainyard {

void addFileActions(QMenu &menu, Shell &shell, const QString &uri, const std::function<void()> &download)
{
    menu.addAction(Tr::tr("Use in a job"), &menu, [&shell, uri] { shell.useAsInput(uri, dataTypeOf(uri)); })
        ->setEnabled(!uri.isEmpty());
    addCopy(menu, Tr::tr("Copy the URI"), uri);
    menu.addAction(Tr::tr("Download…"), &menu, download);
}

void addOverwriteChoice(QMenu &menu, Existing &existing)
{
    menu.addSeparator();
    addCheckable(menu, Tr::tr("Overwrite files that exist"), existing == Existing::Overwrite,
                 [&existing](bool isOn) { existing = isOn ? Existing::Overwrite : Existing::Keep; });
}

QString dataTypeOf(const QString &uri)
{
    return uri.endsWith('/') ? "uri_folder" : "uri_file";
}

} // namespace trainyard
