#include "sections.h"

#include "models/base/tr.h"
#include "models/job/command.h"
#include "models/job/pipeline.h"
#include "models/job/reference.h"
#include "models/job/sweep.h"
#include "named_rows.h"
#include "ui/datastores/datastores_page.h"
#include "ui/files/file_actions.h"
#include "ui/runs/run_finder.h"
#include "ui/widgets/button.h"
#include "ui/widgets/form.h"
#include "ui/widgets/label.h"

#include <QApplication>
#include <QMenu>

namespace trainyard {
namespace {

JobInput inputAt(const Job &job, const KeyPath &key)
{
    const QList<JobInput> inputs = job.inputs();
    const auto found = std::ranges::find(inputs, key.keys.last(), &JobInput::name);
    return found == inputs.end() ? JobInput() : *found;
}

void setValue(Job &job, const KeyPath &key, const QString &text)
{
    if (job.root.at(key).isMap())
        job.setText(key / (inputAt(job, key).isData ? "path" : "default"), text);
    else
        job.root.ensure(key).assign(text.isEmpty() ? Node() : Node::scalar(text));
}

// An empty type is a plain value.
void setType(Job &job, const KeyPath &key, const QString &type)
{
    const JobInput before = inputAt(job, key);
    if (type.isEmpty() == before.isData)
        job.root.ensure(key).assign({});
    if (!type.isEmpty())
        job.setText(key / "type", type);
    setValue(job, key, before.text());
}

/// Where an input's data can be picked from, and what else can be done with it.
class InputMenu : public Button
{
public:
    InputMenu(FormBinder &form, Key key, QWidget *fixedPathRow)
        : Button({}, "ellipsis")
        , m_form(form)
        , m_key(std::move(key))
    {
        setAccessibleName(Tr::tr("Input options"));
        setToolTip(Tr::tr("Browse for data, add to the command, and more"));
        withMenu([this, fixedPathRow](QMenu &menu) {
            addBindings(menu);
            addSources(menu);
            menu.addSeparator();
            const JobInput input = inputAt(m_form.job(), m_key.get());
            menu.addAction(Tr::tr("Add to the command"), this,
                           [this, input] {
                               m_form.edit([&](Job &job) {
                                   job.setText("command", withArgument(job.text("command"), input.key().toString(),
                                                                       input.value.value_or("path")));
                               });
                           })
                ->setVisible(!m_form.job().text("command").isEmpty());
            menu.addAction(Tr::tr("Sweep over this value"), this,
                           [this, input] {
                               m_form.edit([&input](Job &job) { sweepOver(job, input.name); });
                               m_form.reveal(KeyPath("search_space") / input.name);
                           })
                ->setVisible(!input.isData && !input.text().startsWith("${{")
                             && !m_form.job().text("command").isEmpty());
            menu.addAction(Tr::tr("Put at a fixed path on the node"), this,
                           [fixedPathRow] {
                               fixedPathRow->show();
                               fixedPathRow->findChild<QLineEdit *>()->setFocus();
                           })
                ->setEnabled(input.isData);
        });
    }

private:
    void use(const QString &uri, const QString &type)
    {
        m_form.edit([&, key = m_key.get()](Job &job) {
            const QString before = inputAt(job, key).type;
            setType(job, key, before.startsWith("uri_") || !inputAt(job, key).isData ? type : before);
            setValue(job, key, uri);
        });
    }

    void addBindings(QMenu &menu)
    {
        if (!m_form.job().isStep)
            return;
        const Job &pipeline = m_form.shell().draft().job();
        const auto offer = [&](const QString &label, const QString &binding) {
            menu.addAction(menuText(label), this, [this, binding] {
                m_form.edit([&, key = m_key.get()](Job &job) { job.root.ensure(key).assign(Node::scalar(binding)); });
            });
        };
        for (const QString &name : pipeline.root.at("inputs").keys())
            offer(Tr::tr("The pipeline's %1").arg(name), placeholderFor("parent.inputs." + name));
        for (const QString &step : stepNames(pipeline)) {
            const Job other = stepOf(pipeline, step);
            for (const QString &output : other == m_form.job() ? QStringList() : other.outputNames())
                offer(Tr::tr("%1 from %2").arg(output, step), Binding::toOutputOf(step, output));
        }
        menu.addSeparator();
    }

    void addSources(QMenu &menu)
    {
        menu.addAction(Tr::tr("Datastore…"), this, [this] {
            pickFromDatastore(m_form.shell(), this, [this](const QString &uri) { use(uri, dataTypeOf(uri)); });
        });
        if (m_form.workspace().assets())
            menu.addAction(Tr::tr("Data asset…"), this, [this] { pickAsset(); });
        menu.addAction(Tr::tr("An earlier run's output…"), this, [this] {
            new QuickPick(this, Tr::tr("Choose a run"), {},
                          runFinder(m_form.shell().session(), [this](const Run &run) { pickOutput(run); }));
        });
        for (const bool isFile : {false, true}) {
            menu.addAction(
                isFile ? Tr::tr("File on this computer…") : Tr::tr("Folder on this computer…"), this, [this, isFile] {
                    use(inputAt(m_form.job(), m_key.get()).text(), isFile ? "uri_file" : "uri_folder");
                    m_form.choosePathFor(this, m_key.get() / "path", isFile ? PathKind::File : PathKind::Folder,
                                         Tr::tr("Choose the data"));
                });
        }
    }

    void pickAsset()
    {
        m_loading.start([workspace = m_form.shell().session().workspace()](
                            const std::stop_token &stop) { return workspace->assets()->list(AssetKind::Data, stop); },
                        [this](const QList<Asset> &assets) {
                            QList<QuickPick::Entry> entries;
                            for (const Asset &asset : assets)
                                entries.append({{asset.name, asset.description, "folder-kanban"},
                                                [this, asset] { use(asset.reference(), asset.dataType); }});
                            new QuickPick(this, Tr::tr("Choose a data asset"), entries);
                        },
                        m_form.shell().reporter());
    }

    void pickOutput(const Run &run)
    {
        m_loading.start([workspace = m_form.shell().session().workspace(), name = run.name](
                            const std::stop_token &stop) { return workspace->runs().outputNames(name, stop); },
                        [this, name = run.name](const QStringList &outputs) {
                            const auto entry = [this](const Cell &cell, const QString &uri) {
                                return QuickPick::Entry{cell, [this, uri] { use(uri, "uri_folder"); }};
                            };
                            QList<QuickPick::Entry> entries;
                            for (const QString &output : outputs)
                                entries << entry({output, Tr::tr("Named output"), "folder"},
                                                 runOutputUri(name, output));
                            entries << entry({"outputs", Tr::tr("What the script wrote to ./outputs"), "folder"},
                                             runOutputUri(name, "artifacts", "outputs/"));
                            new QuickPick(this, Tr::tr("Choose an output"), entries);
                        },
                        m_form.shell().reporter());
    }

    FormBinder &m_form;
    const Key m_key;
    Task m_loading;
};

RowFields inputFields(FormBinder &form, const Key &key)
{
    Combo *type =
        form.adopt(new Combo(Tr::tr("Type of input"), choicesOf("inputs.*.type", Tr::tr("Value"))), key / "type");
    type->setFixedWidth(104);
    QObject::connect(type, &Combo::edited, type, [&form, key](const QString &chosen) {
        form.edit([&, path = key.get()](Job &job) { setType(job, path, chosen); });
    });

    const auto input = [&form, key] { return inputAt(form.job(), key.get()); };
    const Key valueKey([key, input] { return input().isData && input().isSet() ? key.get() / "path" : key.get(); });
    QLineEdit *value = form.adopt(lineEdit(Tr::tr("Value of input")), valueKey);
    QObject::connect(value, &QLineEdit::textEdited, value, [&form, key](const QString &text) {
        form.edit([&, path = key.get()](Job &job) { setValue(job, path, text); }, key.get().toString());
    });
    Combo *mode = form.choice(Tr::tr("Mode of input"), key / "mode");
    mode->setFixedWidth(116);
    QWidget *fixedPath = formRow({}, {new Label(Tr::tr("On the node at"), Tone::Muted),
                                      {form.line(Tr::tr("Fixed path"), key / "path_on_compute", "/mnt/data"), 1},
                                      30});

    form.showIf(mode, [input] { return input().isData; });
    form.watch(value, [type, value, input] {
        const JobInput now = input();
        const bool isBound = !now.isData && Binding::parse(now.text());
        type->setValue(isBound ? Tr::tr("Bound") : now.isData ? now.type : QString());
        type->setEnabled(!isBound);
        value->setPlaceholderText(now.isData ? Tr::tr("A local path, azureml:// URI, asset or URL") : QString());
        showText(*value, now.text());
    });
    form.showIf(fixedPath, [fixedPath, input] {
        return !input().pathOnCompute.isEmpty() || fixedPath->isAncestorOf(QApplication::focusWidget());
    });
    return {{type, {value, 1}, mode, new InputMenu(form, key, fixedPath)}, fixedPath};
}

} // namespace

QWidget *pipelineInputs(FormBinder &whole)
{
    return namedRows(whole, {"inputs", Tr::tr("pipeline input"), Tr::tr("Add pipeline input"), "input",
                             [&whole](const Key &key) { return inputFields(whole, key); }});
}

QWidget *inputsSection(StepBinder &form)
{
    return section(Tr::tr("Inputs"), {namedRows(form, {"inputs", Tr::tr("input"), Tr::tr("Add input"), "input",
                                                       [&form](const Key &key) { return inputFields(form, key); }})});
}

} // namespace trainyard
