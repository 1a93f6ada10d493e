#include "named_rows.h"

#include "models/base/tr.h"
#include "models/job/pipeline.h"
#include "ui/theme/style.h"
#include "ui/widgets/button.h"
#include "ui/widgets/label.h"

namespace trainyard {
namespace {

QWidget *rowAt(FormBinder &form, const NamedRows &rows, int index)
{
    const Key key(
        [&form, parent = rows.parent, index] { return parent / form.job().root.at(parent).keys().value(index); });
    QLineEdit *name = nameField(form, Tr::tr("Name of %1").arg(rows.noun), key);
    const int least = rows.parent == "tags" || rows.parent == "environment_variables" ? 180 : 102;
    form.watch(name, [name, least] {
        name->setFixedWidth(std::clamp(name->fontMetrics().horizontalAdvance(name->text()) + 28, least, 220));
    });
    const auto [fields, below] = rows.fields(key);
    Button *remove =
        Button::iconOnly(Tr::tr("Remove %1").arg(rows.noun), "x")->onClick([&form, key, custom = rows.remove] {
            form.edit(
                [&, path = key.get()](Job &job) { custom ? custom(job, path.keys.last()) : job.root.remove(path); });
        });
    QLayout *line = row(QList<LayoutItem>{name} + fields << remove);
    return form.withMessage(boxed(below ? column({line, below}, 6) : line), {key}, least + 8);
}

} // namespace

QLineEdit *nameField(FormBinder &form, const QString &label, const Key &key)
{
    QLineEdit *name = lineEdit(label, {}, Font::Mono);
    name->installEventFilter(&form);
    const auto showName = [name, key] {
        showText(*name, key.get().keys.last());
        Style::setFieldTone(name, Tone::Text);
    };
    form.watch(name, showName);
    // The name is applied key by key, so a refused one goes back to what it was before the first.
    const auto original = std::make_shared<QString>();
    QObject::connect(name, &QLineEdit::textChanged, name, [name, original] {
        if (!name->isModified())
            original->clear(); // The field has come to show another key.
    });
    QObject::connect(name, &QLineEdit::editingFinished, name, [&form, name, key, original, showName] {
        const QString before = std::exchange(*original, {});
        if (const KeyPath current = key.get(); !before.isEmpty() && name->text() != current.keys.last()) {
            if (!name->text().isEmpty())
                form.shell().notify(Tr::tr("The name “%1” is taken.").arg(name->text()));
            form.edit([&](Job &job) { renameKey(job, current, before); });
        }
        showName();
    });
    QObject::connect(name, &QLineEdit::textEdited, name, [&form, name, key, original](const QString &text) {
        const KeyPath current = key.get();
        if (original->isEmpty())
            *original = current.keys.last();
        // A name that is empty or taken waits in the field until it is neither.
        const bool isFree = !text.isEmpty() && !form.job().root.at(current.parent()).find(text);
        Style::setFieldTone(name, isFree || text == current.keys.last() ? Tone::Text : Tone::Danger);
        if (isFree)
            form.edit([&](Job &job) { renameKey(job, current, text); },
                      "name of " + (current.parent() / *original).toString());
    });
    return name;
}

QWidget *namedRows(FormBinder &form, const NamedRows &rows)
{
    QBoxLayout *list = column({}, 6);
    auto *add = new Button(rows.addText, "plus", Button::Look::Link);
    QWidget *all = boxed(column({list, add}, 6));
    add->onClick([&form, rows, list] {
        form.edit([&rows](Job &job) { job.root.ensure(job.unusedKey(rows.parent, rows.stem)); });
        auto *name = list->itemAt(list->count() - 1)->widget()->findChild<QLineEdit *>();
        name->setFocus();
        name->selectAll();
    });
    form.watch(all, [&form, rows, list] {
        const int wanted = int(form.job().root.at(rows.parent).keys().size());
        while (list->count() > wanted) {
            const std::unique_ptr<QLayoutItem> last(list->takeAt(list->count() - 1));
            last->widget()->hide();
            last->widget()->deleteLater();
        }
        while (list->count() < wanted) {
            QWidget *added = rowAt(form, rows, list->count());
            list->addWidget(added);
            added->show();
        }
    });
    return all;
}

} // namespace trainyard
