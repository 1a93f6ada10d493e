#include "fixes.h"

#include "models/base/tr.h"
#include "models/job/checks.h"
#include "models/job/ignore_rules.h"

#include <QPointer>

namespace trainyard {

// The draft stays the same, so the checks have to be told to look again.
static void changeOnDisk(FormBinder &form, std::function<void()> change)
{
    Task::inOrder(
        [change = std::move(change), guard = QPointer(&form)] {
            change();
            Task::post({}, [guard] {
                if (guard)
                    emit guard->diskChanged();
            });
        },
        [guard = QPointer(&form)](const Error &error) {
            if (guard)
                guard->shell().report(error);
        });
}

void carryOut(FormBinder &form, QWidget *parent, const KeyPath &field, const Fix &fix)
{
    if (fix.kind == Fix::Kind::IgnoreRule)
        return changeOnDisk(form, [folder = fix.folder, line = fix.value] { IgnoreRules::append(folder, line); });
    if (fix.kind != Fix::Kind::UseLocalData)
        return form.edit([&](Job &job) { applyFix(job, field, fix); });
    const bool isFile = form.job().text(field.parent() / "type") == "uri_file";
    choosePath(parent, isFile ? PathKind::File : PathKind::Folder, Tr::tr("Choose what stands in for it here"), {},
               [&form, uri = fix.value](const QString &path) {
                   changeOnDisk(form, [local = form.shell().session().localWorkspace(), uri, path] {
                       local->localData()->setStandIn(uri, path);
                   });
               });
}

} // namespace trainyard
