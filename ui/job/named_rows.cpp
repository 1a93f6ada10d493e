#include "sections.h"

#include "models/base/tr.h"
#include "models/job/command.h"
#include "ui/theme/style.h"
#include "ui/widgets/button.h"
#include "ui/widgets/label.h"

namespace trainyard {
namespace {

void rename(Job &job, const KeyPath &key, const QString &name)
{
    job.root.ensure(key).key = name;
    QString command = job.text("command");
    const QList<Placeholder> placeholders = placeholdersIn(command);
    for (auto each = placeholders.crbegin(); each != placeholders.crend(); ++each) {
        if (each->expression == key.toString())
            command.replace(each->start, each->length, placeholderFor((key.parent() / name).toString()));
    }
    job.setText("command", command);
}

QWidget *rowAt(FormBinder &form, const NamedRows &rows, int index)
{
    const Key key(
        [&form, parent = rows.parent, index] { return parent / form.job().root.at(parent).keys().value(index); });
    QLineEdit *name = lineEdit(Tr::tr("Name of %1").arg(rows.noun), {}, Font::Mono);
    name->installEventFilter(&form);
    name->setFixedWidth(rows.parent == "inputs" || rows.parent == "outputs" ? 102 : 180);
    const auto showName = [name, key] {
        showText(*name, key.get().keys.last());
        Style::setFieldTone(name, Tone::Text);
    };
    form.watch(name, showName);
    QObject::connect(name, &QLineEdit::editingFinished, name, showName);
    QObject::connect(name, &QLineEdit::textEdited, name, [&form, name, key, index](const QString &text) {
        const KeyPath current = key.get();
        // A name that is empty or taken waits in the field until it is neither.
        const bool isFree = !text.isEmpty() && !form.job().root.at(current.parent()).find(text);
        Style::setFieldTone(name, isFree || text == current.keys.last() ? Tone::Text : Tone::Danger);
        if (isFree)
            form.edit([&](Job &job) { rename(job, current, text); },
                      current.parent().toString() + QString::number(index));
    });
    const auto [fields, below] = rows.fields(key);
    Button *remove = Button::iconOnly(Tr::tr("Remove %1").arg(rows.noun), "x")->onClick([&form, key] {
        form.edit([path = key.get()](Job &job) { job.root.remove(path); });
    });
    QLayout *line = row(QList<LayoutItem>{name} + fields << remove);
    return form.withMessage(boxed(below ? column({line, below}, 6) : line), {key}, name->minimumWidth() + 8);
}

} // namespace

QWidget *section(const QString &title, const QList<LayoutItem> &rows)
{
    return boxed(column(QList<LayoutItem>{new Label(title, Tone::Text, Font::Heading), 2} + rows, 6));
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
    form.watch(all, [&form, rows, list, add] {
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
            placeInTabOrder(added, add);
        }
    });
    return all;
}

} // namespace trainyard
