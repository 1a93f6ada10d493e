#include "sections.h"

#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/job/command.h"
#include "named_rows.h"
#include "ui/runs/run_finder.h"
#include "ui/widgets/button.h"
#include "ui/widgets/label.h"

#include <QMenu>

namespace trainyard {
namespace {

QWidget *fold(FormBinder &form, const QString &title, const std::function<QString(const Job &)> &summary,
              const QList<LayoutItem> &rows)
{
    auto *heading = new Button(title, "chevron-right", Button::Look::Fold);
    QWidget *body = boxed(column(rows, 6, {0, 0, 0, 14}));
    QWidget *all = boxed(column({Surface::rule(Qt::Horizontal), heading, body}, 0));
    const auto setOpen = [heading, body](bool isOpen) {
        body->setVisible(isOpen);
        heading->setIconName(isOpen ? "chevron-down" : "chevron-right");
    };
    setOpen(false);
    heading->onClick([setOpen, body] { setOpen(body->isHidden()); });
    form.watch(heading, [&form, heading, summary] { heading->setDetail(summary(form.job())); });
    QObject::connect(&form, &FormBinder::attentionWanted, all, [body, setOpen](const QWidget *field) {
        if (body->isAncestorOf(field))
            setOpen(true);
    });
    return all;
}

QWidget *outputs(FormBinder &form)
{
    const auto fields = [&form](const Key &key) -> RowFields {
        Combo *type = form.choice(Tr::tr("Type of output"), key / "type");
        Combo *mode = form.choice(Tr::tr("Mode of output"), key / "mode");
        type->setFixedWidth(104);
        mode->setFixedWidth(116);
        Button *menu =
            Button::iconOnly(Tr::tr("Output options"), "ellipsis", Button::Look::Normal)
                ->withMenu([&form, key](QMenu &options) {
                    options.addAction(Tr::tr("Add to the command"), &form, [&form, key] {
                        form.edit([path = key.get()](Job &job) {
                            job.setText("command", withArgument(job.text("command"), path.toString(), "path"));
                        });
                    });
                });
        return {
            {type, {form.line(Tr::tr("Path of output"), key / "path", Tr::tr("The default datastore")), 1}, mode, menu},
            nullptr};
    };
    return fold(form, Tr::tr("Outputs"),
                [](const Job &job) { return job.outputNames().isEmpty() ? "./outputs" : job.outputNames().join(", "); },
                {namedRows(form, {"outputs", Tr::tr("output"), Tr::tr("Add output"), "model", fields})});
}

QLineEdit *dockerArguments(FormBinder &form)
{
    const KeyPath key = "resources.docker_args";
    QLineEdit *edit = form.adopt(lineEdit(Tr::tr("Docker arguments"), "--ipc=host", Font::Mono), key);
    QObject::connect(edit, &QLineEdit::textEdited, edit,
                     [&form, key](const QString &text) { form.setText(key, text); });
    form.watch(edit, [&form, edit, key] {
        QStringList listed;
        std::ranges::transform(form.job().root.at(key).children, std::back_inserter(listed), &Node::text);
        showText(*edit, form.job().text(key) + listed.join(' '));
    });
    return edit;
}

QWidget *limits(FormBinder &form)
{
    const Key timeLimit([&form] { return form.job().timeLimitKey(); });
    QLineEdit *memory = form.line(Tr::tr("Shared memory"), "resources.shm_size", "2g");
    memory->setFixedWidth(140);
    Combo *identity = form.adopt(new Combo(Tr::tr("Identity"), choicesOf("identity.type", Tr::tr("Azure's default"))),
                                 "identity.type");
    identity->setFixedWidth(180);
    QObject::connect(identity, &Combo::edited, identity, [&form](const QString &type) {
        form.edit([&type](Job &job) {
            job.root.remove("identity"); // A client id belongs to a managed identity alone.
            job.setText("identity.type", type);
        });
    });
    form.watch(identity, [&form, identity] {
        identity->setValue(form.job().text("identity.type").toLower().replace("managed_identity", "managed"));
    });
    QLineEdit *client =
        form.line(Tr::tr("Identity client id"), "identity.client_id", Tr::tr("Client id; empty for the compute's own"));
    QWidget *identityRow = form.row(Tr::tr("Identity"), {identity, {client, 100}, stretch}, {"identity"});
    form.showIf(client, [identity] { return identity->value() == "managed"; });

    const auto summary = [identity](const Job &job) {
        const QString shared = job.text("resources.shm_size");
        return dotted({job.timeLimitSeconds() ? formatDuration(*job.timeLimitSeconds()) : Tr::tr("No time limit"),
                       shared.isEmpty() ? shared : Tr::tr("shared memory %1").arg(shared),
                       identity->value().isEmpty() ? QString() : identity->currentText()});
    };
    return fold(
        form, Tr::tr("Limits and resources"), summary,
        {form.row(Tr::tr("Time limit"), {durationField(form, Tr::tr("Time limit"), timeLimit), stretch}, {timeLimit}),
         form.row(Tr::tr("Shared memory"), {memory, stretch}, {"resources.shm_size"}),
         form.row(Tr::tr("Docker args"), {dockerArguments(form)}, {"resources.docker_args"}), identityRow});
}

QWidget *pairs(FormBinder &form, const KeyPath &parent, const QString &noun, const QString &addText,
               const QString &stem)
{
    return namedRows(
        form,
        {parent, noun, addText, stem, [&form, noun](const Key &key) -> RowFields {
             QLineEdit *value = form.adopt(lineEdit(Tr::tr("Value of %1").arg(noun)), key);
             // An empty value keeps its row.
             QObject::connect(value, &QLineEdit::textEdited, value, [&form, key](const QString &text) {
                 form.edit([&text, path = key.get()](Job &job) { job.root.ensure(path).assign(Node::scalar(text)); },
                           key.get().toString());
             });
             form.watch(value, [&form, value, key] { showText(*value, form.job().text(key.get())); });
             return {{{value, 1}}, nullptr};
         }});
}

QWidget *variablesAndTags(FormBinder &form)
{
    const auto summary = [](const Job &job) {
        const auto count = [&job](const KeyPath &key, Noun noun) {
            const qsizetype size = job.root.at(key).keys().size();
            return size == 0 ? QString() : countOf(size, noun);
        };
        return dotted({count("environment_variables", Noun::Variable), count("tags", Noun::Tag)});
    };
    return fold(form, Tr::tr("Variables and tags"), summary,
                {pairs(form, "environment_variables", Tr::tr("variable"), Tr::tr("Add variable"), "NAME"),
                 pairs(form, "tags", Tr::tr("tag"), Tr::tr("Add tag"), "tag")});
}

QWidget *services(FormBinder &form)
{
    const auto fields = [&form](const Key &key) -> RowFields {
        Combo *type = form.adopt(new Combo(Tr::tr("Type of service"), choicesOf("services.*.type", Tr::tr("Choose"))),
                                 key / "type");
        type->setFixedWidth(140);
        QObject::connect(type, &Combo::edited, type, [&form, key](const QString &chosen) {
            form.edit([&, path = key.get()](Job &job) {
                job.root.ensure(path).assign({}); // Each type has settings of its own.
                if (!chosen.isEmpty())
                    job.setText(path / "type", chosen);
            });
        });
        form.watch(type, [&form, type, key] { type->setValue(form.job().text(key.get() / "type")); });
        const auto setting = [&](const QString &only, const QString &name, const QString &field, const QString &hint) {
            QLineEdit *edit = form.line(name, key / field, hint);
            form.showIf(edit, [type, only] { return type->value() == only; });
            return LayoutItem(edit, 100);
        };
        return {{type,
                 setting("tensor_board", Tr::tr("Log folder"), "log_dir", Tr::tr("Log folder, such as outputs/tb")),
                 setting("ssh", Tr::tr("Public key"), "ssh_public_keys", "ssh-ed25519 AAAA…"),
                 setting("custom", Tr::tr("Port"), "port", Tr::tr("Port, such as 8787")), stretch},
                nullptr};
    };
    return fold(form, Tr::tr("Interactive services"),
                [](const Job &job) { return job.root.at("services").keys().join(", "); },
                {namedRows(form, {"services", Tr::tr("service"), Tr::tr("Add service"), "service", fields})});
}

QWidget *description(FormBinder &form)
{
    TextBox *text = form.text(Tr::tr("Description"), "description", 2, 8);
    QLineEdit *parent =
        form.line(Tr::tr("Parent run"), "parent_job_name", Tr::tr("Optional: the id of a run to nest under"));
    Button *pickParent =
        named(Tr::tr("Choose the parent run"), new Button(Tr::tr("Choose…")))->onClick([&form, parent] {
            new QuickPick(parent, Tr::tr("Choose a run"), {},
                          runFinder(form.shell().session(),
                                    [&form](const Run &run) { form.setText("parent_job_name", run.name); }));
        });
    return fold(
        form, Tr::tr("Id and description"),
        [](const Job &job) { return dotted({job.text("name"), job.text("description")}); },
        {form.row(Tr::tr("Id"),
                  {form.line(Tr::tr("Run id"), "name", Tr::tr("Chosen on submit; unique in the workspace"))}, {"name"}),
         form.row(Tr::tr("Parent run"), {{parent, 1}, pickParent}, {"parent_job_name"}),
         form.row(Tr::tr("Description"), {{text, 1}}, {"description"})});
}

} // namespace

QLineEdit *durationField(FormBinder &form, const QString &name, const Key &key)
{
    QLineEdit *edit = form.adopt(lineEdit(name, Tr::tr("90m, 1.5h, 2d")), key);
    edit->setFixedWidth(140);
    QObject::connect(edit, &QLineEdit::textEdited, edit,
                     [&form, key](const QString &text) { form.setText(key.get(), text); });
    // A job file has seconds.
    form.watch(edit, [&form, edit, key] {
        const QString written = form.job().text(key.get());
        const std::optional<qint64> seconds = parseDuration(written);
        if (edit->text() != written)
            showText(*edit, seconds ? editableDuration(*seconds) : written);
    });
    return edit;
}

QWidget *foldedSections(StepBinder &form)
{
    QWidget *outputsFold = outputs(form);
    QWidget *limitsFold = limits(form);
    QWidget *servicesFold = services(form);
    QWidget *all =
        boxed(column({outputsFold, limitsFold, variablesAndTags(form), servicesFold, description(form.whole())}, 0));
    form.showIf(limitsFold, [&form] { return form.job().kind() != Job::Kind::Pipeline; });
    form.showIf(servicesFold, [&form] { return form.job().kind() == Job::Kind::Command; });
    return all;
}

} // namespace trainyard
