#include "sections.h"

#include "app/core/live/asset_cache.h"
#include "models/base/tr.h"
#include "models/job/conda_packages.h"
#include "ui/widgets/button.h"
#include "ui/widgets/form.h"
#include "ui/widgets/label.h"

#include <QCheckBox>

namespace trainyard {
namespace {

enum Source { Registered, Image, Dockerfile };

const KeyPath condaKey = "environment.conda_file";

class RegisteredRow : public QWidget
{
public:
    explicit RegisteredRow(FormBinder &form)
        : m_form(form)
        , m_name(form.adopt(new Combo(Tr::tr("Environment"), {}, Combo::Typing::On), "environment"))
        , m_version(form.adopt(new Combo(Tr::tr("Version"), {}, Combo::Typing::On), "environment.version"))
    {
        m_version->setFixedWidth(120);
        m_version->lineEdit()->setPlaceholderText(Tr::tr("Latest"));
        setLayout(column({form.row(Tr::tr("Name"), {{m_name, 1}, m_version}, {"environment"})}));
        connect(m_name, &Combo::edited, this, [this] { write({}); });
        connect(m_version, &Combo::edited, this, [this](const QString &version) { write(version); });
        form.watch(this, [this] { read(); });
    }

protected:
    void showEvent(QShowEvent *) override
    {
        for (const AssetKind kind : {AssetKind::Environment, AssetKind::CuratedEnvironment}) {
            fetchAssets(m_loading[kind == AssetKind::Environment], m_form.shell().session().workspace(), kind,
                        [this, kind](const QList<Asset> &assets) {
                            m_assets[kind] = assets;
                            QList<Combo::Option> options;
                            for (const Asset &asset :
                                 m_assets[AssetKind::Environment] + m_assets[AssetKind::CuratedEnvironment])
                                options.append({asset.name,
                                                {},
                                                asset.kind == AssetKind::Environment ? QString() : Tr::tr("Curated")});
                            m_name->setOptions(options);
                        });
        }
    }

private:
    void read()
    {
        const QString text = m_form.job().text("environment");
        const auto [asset, version] = Asset::environmentIn(text);
        m_name->setValue(asset.name.isEmpty() ? text : asset.name);
        m_version->setValue(version);
        m_version->setEnabled(!asset.name.isEmpty());
        if (std::exchange(m_current, asset).name == asset.name)
            return;
        m_version->setOptions({});
        const auto isListed = [&asset](const Asset &each) { return each.name == asset.name; };
        if (std::ranges::none_of(m_assets[asset.kind], isListed))
            return m_loadingVersions.stop();
        m_loadingVersions.start(
            [workspace = m_form.shell().session().workspace(), wanted = asset](const std::stop_token &stop) {
                return workspace->assets()->versions(wanted, stop);
            },
            [this](const QList<AssetVersion> &versions) {
                QList<Combo::Option> options;
                for (const AssetVersion &each : versions)
                    options.append({each.version});
                m_version->setOptions(options);
            },
            [](const Error &) {}); // A version can still be typed, and is then checked.
    }

    void write(const QString &version)
    {
        const QString name = m_name->value().trimmed();
        const auto lists = [&](AssetKind kind) { return std::ranges::count(m_assets[kind], name, &Asset::name) > 0; };
        const bool isCurated = name == m_current.name
                                   ? m_current.kind == AssetKind::CuratedEnvironment
                                   : lists(AssetKind::CuratedEnvironment) && !lists(AssetKind::Environment);
        const Asset asset{isCurated ? AssetKind::CuratedEnvironment : AssetKind::Environment, name};
        m_form.setText("environment", name.isEmpty() || name.contains(':') ? name : asset.reference(version.trimmed()));
    }

    FormBinder &m_form;
    Combo *m_name;
    Combo *m_version;
    Asset m_current;
    QMap<AssetKind, QList<Asset>> m_assets;
    std::array<Task, 2> m_loading;
    Task m_loadingVersions;
};

QLineEdit *packagesField(FormBinder &form, const QString &name, const QString &example,
                         QStringList CondaPackages::*list)
{
    QLineEdit *edit = form.adopt(lineEdit(name, example, Font::Mono), condaKey / name);
    QObject::connect(edit, &QLineEdit::textEdited, edit, [&form, list, name](const QString &text) {
        form.edit(
            [&](Job &job) {
                CondaPackages packages = CondaPackages::of(job.root.at(condaKey));
                packages.*list = CondaPackages::split(text);
                const Node file = packages.appliedTo(job.root.at(condaKey));
                file.isNull() ? job.root.remove(condaKey) : job.root.ensure(condaKey).assign(file);
            },
            name);
    });
    form.watch(edit, [&form, edit, list] {
        const QStringList packages = CondaPackages::of(form.job().root.at(condaKey)).*list;
        QStringList typed = CondaPackages::split(edit->text());
        if (list == &CondaPackages::conda)
            typed.removeAll("pip");
        if (typed != packages)
            showText(*edit, packages.join(", "));
    });
    return edit;
}

void openRegistryForm(FormBinder &form, QLayout *slot)
{
    auto *card = new FormCard(Tr::tr("Let the workspace pull from a private registry"), Tr::tr("Connect"));
    QLineEdit *host = lineEdit(Tr::tr("Registry"), "team.azurecr.io");
    QLineEdit *user = lineEdit(Tr::tr("Registry user"), Tr::tr("Empty to look it up in an Azure Container Registry"));
    QLineEdit *password = passwordField(Tr::tr("Registry password"));
    const QString image = form.job().text("environment.image");
    host->setText(image.contains('/') ? image.section('/', 0, 0) : QString());
    card->addRow(Tr::tr("Registry"), {host});
    card->addRow(Tr::tr("User"), {user});
    card->addRow(Tr::tr("Password"), {password});
    card->showStatus(Tr::tr("The password is stored in the workspace, never in the job."));
    QObject::connect(card, &FormCard::submitted, card, [=, &form] {
        const RegistryLogin login{host->text().trimmed(), user->text().trimmed(), password->text()};
        card->run([workspace = form.shell().session().workspace(),
                   login](const std::stop_token &stop) { workspace->assets()->connectRegistry(login, stop); },
                  [&form, name = login.host] {
                      form.shell().notify(Tr::tr("The workspace can now pull images from %1.").arg(name));
                  });
    });
    card->openIn(slot);
}

QWidget *imageRows(FormBinder &form)
{
    const QList<Combo::Option> images{
        {"mcr.microsoft.com/azureml/openmpi4.1.0-ubuntu22.04", {}, Tr::tr("CPU, with Open MPI")},
        {"mcr.microsoft.com/azureml/openmpi4.1.0-cuda11.8-cudnn8-ubuntu22.04", {}, Tr::tr("GPU, with Open MPI")},
        {"library/python:3.12", {}, Tr::tr("Python alone")}};
    QBoxLayout *registrySlot = column({});
    QList<LayoutItem> imageFields{{form.combo(Tr::tr("Image"), "environment.image", images, Combo::Typing::On), 1}};
    if (form.workspace().assets())
        imageFields << (new Button(Tr::tr("Private…")))->onClick([&form, registrySlot] {
            openRegistryForm(form, registrySlot);
        });

    QWidget *file = formRow(Tr::tr("Conda file"),
                            {{form.line(Tr::tr("Conda file"), condaKey, Tr::tr("Optional; or type packages below")), 1},
                             form.chooser(condaKey, PathKind::File, Tr::tr("Choose the conda file"))});
    QWidget *packages = formRow(
        Tr::tr("Packages"), {{packagesField(form, Tr::tr("Conda packages"), "python=3.12", &CondaPackages::conda), 2},
                             new Label("pip", Tone::Muted),
                             {packagesField(form, Tr::tr("Pip packages"), "torch mlflow", &CondaPackages::pip), 3}});
    auto *build = new QCheckBox(Tr::tr("Build these packages on this computer, once, and run with them"));
    QObject::connect(build, &QCheckBox::clicked, build,
                     [&form](bool isOn) { form.setText(Job::buildCondaLocallyKey(), isOn ? "true" : ""); });
    form.watch(build,
               [&form, build] { build->setChecked(form.job().text(Job::buildCondaLocallyKey()).toLower() == "true"); });
    QWidget *local = form.row({}, {build}, {Job::buildCondaLocallyKey()});

    QWidget *all = boxed(column({form.row(Tr::tr("Image"), imageFields, {"environment.image"}), registrySlot,
                                 form.withMessage(boxed(column({file, packages}, 6)), {condaKey}, 110), local},
                                6));
    form.showIf(file, [&form] { return !form.job().root.at(condaKey).isMap(); });
    form.showIf(packages, [&form] { return !form.job().root.at(condaKey).isScalar(); });
    form.showIf(local, [&form] {
        return !form.workspace().can(Workspace::Ability::RunImages) && !form.job().root.at(condaKey).isNull();
    });
    return all;
}

QWidget *dockerfileRows(FormBinder &form)
{
    const KeyPath folderKey = "environment.build.path";
    const KeyPath typedKey = "environment.build.dockerfile";
    QLineEdit *name = form.line(Tr::tr("Dockerfile name"), "environment.build.dockerfile_path", "Dockerfile");
    name->setFixedWidth(120);
    QWidget *folder = form.row(
        Tr::tr("Build folder"),
        {{form.line(Tr::tr("Build folder"), folderKey, Tr::tr("A folder with a Dockerfile; or type one below")), 1},
         name,
         form.chooser(folderKey, PathKind::Folder, Tr::tr("Choose the build folder"))},
        {"environment.build"});
    TextBox *text = form.text(Tr::tr("Dockerfile text"), typedKey, 3, 12);
    text->setPlaceholderText("FROM python:3.12");
    QWidget *typed = form.row(Tr::tr("Dockerfile"), {{text, 1}});
    QWidget *all = boxed(column({folder, typed}, 6));
    form.showIf(folder, [&form, typedKey] { return form.job().text(typedKey).isEmpty(); });
    form.showIf(typed, [&form, folderKey, typedKey] {
        return form.job().text(folderKey).isEmpty() || !form.job().text(typedKey).isEmpty();
    });
    return all;
}

} // namespace

QWidget *environmentSection(FormBinder &form)
{
    auto *source = new Segmented({Tr::tr("Registered"), Tr::tr("Image and conda"), Tr::tr("Dockerfile")});
    source->setCurrent(Image);
    const std::array<QWidget *, 3> panes{new RegisteredRow(form), imageRows(form), dockerfileRows(form)};
    QList<LayoutItem> sourceFields{source};
    sourceFields << (form.workspace().can(Workspace::Ability::RunImages)
                         ? stretch
                         : LayoutItem(
                               (new Label(Tr::tr("Images are not used on this computer"), Tone::Muted))->eliding(), 1));
    QWidget *all = section(Tr::tr("Environment"), {form.row(Tr::tr("Source"), sourceFields), panes[Registered],
                                                   panes[Image], panes[Dockerfile]});

    // What was typed for one source comes back when the user returns to it.
    const auto kept = std::make_shared<std::array<Node, 3>>();
    const auto show = [&form, source, panes, kept] {
        const Node &environment = form.job().root.at("environment");
        if (!environment.isNull())
            source->setCurrent(environment.isScalar() ? Registered : environment.find("build") ? Dockerfile : Image);
        (*kept)[source->current()] = environment;
        for (int i = 0; i < int(panes.size()); ++i)
            panes[i]->setVisible(i == source->current());
    };
    form.watch(all, show);
    QObject::connect(source, &Segmented::chosen, all, [&form, kept, show](int index) {
        form.edit([earlier = (*kept)[index]](Job &job) {
            earlier.isNull() ? job.root.remove("environment") : job.root.ensure("environment").assign(earlier);
        });
        show();
    });
    return all;
}

} // namespace trainyard
