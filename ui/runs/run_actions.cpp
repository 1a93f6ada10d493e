#include "run_actions.h"

#include "models/base/tr.h"
#include "ui/widgets/button.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/form.h"

#include <QMenu>

namespace trainyard {
namespace {

QString describe(const QList<Run> &runs)
{
    return runs.size() == 1 ? "“" + runs.first().title() + "”" : Tr::tr("%1 runs").arg(runs.size());
}

void edit(Shell &shell, const QList<Run> &runs, const RunEdit &change)
{
    shell.session().runs().apply(
        runs,
        [change](RunService &service, const QString &name, const std::stop_token &stop) {
            return std::optional(service.edit(name, change, stop));
        },
        shell.reporter());
}

void openRename(Shell &shell, QLayout *slot, const Run &run)
{
    auto *card = new FormCard(Tr::tr("Rename %1").arg(describe({run})), Tr::tr("Rename"));
    QLineEdit *name = lineEdit(Tr::tr("New name"));
    name->setText(run.title());
    name->selectAll();
    card->addRow(Tr::tr("Name"), {name});
    QObject::connect(card, &FormCard::submitted, card, [&shell, card, name, run] {
        edit(shell, {run}, {.displayName = name->text().trimmed()});
        card->dismiss();
    });
    card->openIn(slot);
}

void openTagging(Shell &shell, QLayout *slot, const QList<Run> &runs)
{
    auto *card = new FormCard(Tr::tr("Tag %1").arg(describe(runs)), Tr::tr("Set tag"));
    QLineEdit *key = lineEdit(Tr::tr("Tag"), Tr::tr("best"));
    QLineEdit *value = lineEdit(Tr::tr("Tag value"), Tr::tr("yes"));
    card->addRow(Tr::tr("Tag and value"), {key, value});
    QObject::connect(card, &FormCard::submitted, card, [&shell, card, key, value, runs] {
        if (key->text().trimmed().isEmpty())
            return card->showError(Error(Tr::tr("The tag needs a name.")));
        edit(shell, runs, {.setTags = {{key->text().trimmed(), value->text()}}});
        shell.notify(Tr::tr("Tagged %1. The filter tag:%2 finds it.").arg(describe(runs), key->text().trimmed()));
        card->dismiss();
    });
    card->openIn(slot);
}

void deleteRuns(Shell &shell, QWidget *parent, const QList<Run> &runs)
{
    confirm(parent, Tr::tr("Delete %1?").arg(describe(runs)), Tr::tr("Logs, metrics and outputs are removed for good."),
            Tr::tr("Delete"), [&shell, runs] {
                shell.session().runs().apply(
                    runs,
                    [](RunService &service, const QString &name, const std::stop_token &) {
                        service.remove(name);
                        return std::optional<Run>();
                    },
                    shell.reporter());
            });
}

} // namespace

void cancelRuns(Shell &shell, QWidget *parent, QList<Run> runs)
{
    runs.removeIf([](const Run &run) { return run.isFinished(); });
    confirm(parent, Tr::tr("Cancel %1?").arg(describe(runs)),
            Tr::tr("Child runs are canceled too, and none can be resumed. What they have written is kept."),
            runs.size() == 1 ? Tr::tr("Cancel the run") : Tr::tr("Cancel the runs"), [&shell, runs] {
                shell.session().runs().apply(
                    runs,
                    [](RunService &service, const QString &name, const std::stop_token &stop) {
                        cancelWithChildren(service, name, stop);
                        return std::optional(service.get(name, stop));
                    },
                    shell.reporter());
            });
}

void addRunActions(QMenu &menu, Shell &shell, QLayout *formSlot, const QList<Run> &runs)
{
    QWidget *page = formSlot->parentWidget();
    const bool archives = !std::ranges::all_of(runs, &Run::archived);
    menu.addAction(Tr::tr("Rename…"), page, [&shell, formSlot, runs] { openRename(shell, formSlot, runs.first()); })
        ->setEnabled(runs.size() == 1);
    menu.addAction(Tr::tr("Tag…"), page, [&shell, formSlot, runs] { openTagging(shell, formSlot, runs); });
    QMap<QString, QString> tags;
    for (const Run &run : runs)
        tags.insert(run.tags);
    QMenu *untag = menu.addMenu(Tr::tr("Remove tag"));
    untag->setEnabled(!tags.isEmpty());
    for (const QString &tag : tags.keys())
        untag->addAction(menuText(tag), page, [&shell, runs, tag] { edit(shell, runs, {.removeTags = {tag}}); });
    menu.addAction(archives ? Tr::tr("Archive") : Tr::tr("Restore"), page, [&shell, runs, archives] {
        edit(shell, runs, {.archived = archives});
        if (archives)
            shell.notify(Tr::tr("Archived %1. The filter is:archived finds archived runs.").arg(describe(runs)));
    });
    QStringList names;
    std::ranges::transform(runs, std::back_inserter(names), &Run::name);
    addCopy(menu, Tr::tr("Copy id"), names.join('\n'));
    menu.addSeparator();
    const bool areOver = std::ranges::all_of(runs, &Run::isFinished);
    menu.addAction(Tr::tr("Cancel…"), page, [&shell, page, runs] { cancelRuns(shell, page, runs); })
        ->setEnabled(!areOver);
    if (shell.session().workspace()->can(Workspace::Ability::DeleteRuns))
        menu.addAction(Tr::tr("Delete…"), page, [&shell, page, runs] { deleteRuns(shell, page, runs); })
            ->setEnabled(areOver);
}

} // namespace trainyard
