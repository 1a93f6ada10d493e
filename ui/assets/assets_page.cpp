#include "assets_page.h"

#include "app/core/live/asset_cache.h"
#include "models/base/text.h"
#include "ui/job/form_binder.h"
#include "ui/shell/layout_memory.h"
#include "ui/shell/listing.h"
#include "ui/widgets/button.h"
#include "ui/widgets/facts.h"
#include "ui/widgets/form.h"
#include "ui/widgets/label.h"
#include "ui/widgets/table.h"

#include <QScrollArea>

namespace trainyard {

static QList<ListModel<Asset>::Column> assetColumns()
{
    return {{AssetsPage::tr("Name"), [](const Asset &asset) { return Cell{asset.name, asset.description}; }},
            {AssetsPage::tr("Latest"),
             [](const Asset &asset) { return Cell{.text = asset.latestVersion, .tone = Tone::Muted}; }},
            {AssetsPage::tr("Modified"),
             [](const Asset &asset) { return Cell{.text = formatMoment(asset.modified), .tone = Tone::Muted}; },
             [](const Asset &asset) { return double(asset.modified.toMSecsSinceEpoch()); }}};
}

AssetsPage::AssetsPage(Shell &shell, AssetKind kind)
    : Page(shell)
    , m_workspace(workspace())
    , m_kind(kind)
    , m_model(new ListModel<Asset>(assetColumns(), &Asset::name, this))
    , m_table(remembered(shell, "assets", new Table(tr("Assets"), m_model, {80, 110})))
    , m_listing(new Listing(shell, m_table, m_model, tr("Filter by name")))
    , m_forms(column({}))
{
    const bool isData = kind == AssetKind::Data;
    const Remedy add{isData ? tr("Register data…") : tr("New environment…"), [this, isData] {
                         openForm(isData ? tr("Register a data asset") : tr("New environment"),
                                  {.dataType = "uri_folder"});
                     }};
    QBoxLayout *header = row({new Label(isData ? tr("Data assets") : tr("Environments"), Tone::Text, Font::Title),
                              {m_listing->ageLabel(), 1},
                              m_listing->filterField(),
                              (new Button(add.label, "plus"))->onClick(add.action)},
                             12);
    if (!isData) {
        auto *source = new Segmented({tr("This workspace"), tr("Curated")});
        header->insertWidget(2, source);
        connect(source, &Segmented::chosen, this, [this](int index) {
            m_kind = index == 0 ? AssetKind::Environment : AssetKind::CuratedEnvironment;
            m_model->setItems({});
            m_listing->reset();
            loadVersions();
            refresh();
        });
    }
    setLayout(column({header, m_forms, {row({{m_listing, 1}, {detailsCard(), 1}}, 12), 1}}, 12, pageMargins));
    m_listing->setEmptyState(
        isData ? "folder-kanban" : "package",
        isData ? tr("No data is registered here yet.") : tr("No environment is registered here yet."), add);
    m_table->setContextMenu([this](QMenu &menu) {
        menu.addAction(tr("Use the latest in a job"), this,
                       [this] { useInJob(m_asset.reference(), m_asset.dataType); });
        addCopy(menu, tr("Copy the reference"), m_asset.reference());
    });
    setFocusProxy(m_table);
    connect(m_table, &Table::selectionEdited, this, &AssetsPage::loadVersions);
    connect(&session().activities(), &Activities::ended, this, &AssetsPage::refresh);
    loadVersions();
    refresh();
}

QWidget *AssetsPage::detailsCard()
{
    m_name = (new Label({}, Tone::Text, Font::Heading))->eliding();
    m_version = new Combo(tr("Version"));
    m_version->setFixedWidth(140);
    m_facts = new Facts;
    m_conda = new TextBox(tr("Conda file of this version"), 1, 200);
    m_conda->setReadOnly(true);
    QBoxLayout *actions = row({(new Button(tr("Use in a job")))->onClick([this] {
                                   useInJob(m_asset.reference(currentVersion().version), currentVersion().dataType);
                               }),
                               stretch});
    if (m_kind != AssetKind::Data)
        actions->insertWidget(1, (new Button(tr("Clone…"), "copy"))->onClick([this] {
            openForm(tr("Clone %1 under a new name").arg(m_asset.name), currentVersion());
        }));
    connect(m_version, &Combo::edited, this, &AssetsPage::showVersion);
    m_details = new StateView(boxed(column(
        {row({{m_name, 1}, m_version}), {scrolling(boxed(column({m_facts, m_conda, stretch}, 12))), 1}, actions}, 12)));
    return new Surface(Surface::Kind::Card, column({m_details}, 0, {16, 12, 16, 12}));
}

void AssetsPage::refresh()
{
    m_listing->load(
        assetCachePath(*m_workspace, m_kind),
        [workspace = m_workspace, kind = m_kind](const std::stop_token &stop) {
            return workspace->assets()->list(kind, stop);
        },
        [this](const QList<Asset> &assets) {
            m_model->setItems(assets);
            if (!m_table->selectFirstIfNone())
                loadVersions();
        });
}

void AssetsPage::focusSearch()
{
    m_listing->filterField()->setFocus();
}

void AssetsPage::loadVersions()
{
    const QList<int> rows = m_table->selectedRowNumbers();
    m_details->parentWidget()->setVisible(!rows.isEmpty());
    if (rows.isEmpty()) {
        m_loading.stop();
        m_asset = {};
        return;
    }
    if (std::exchange(m_asset, m_model->at(rows.first())).name != m_model->at(rows.first()).name)
        m_details->showLoading();
    fetchThroughCache(
        m_loading, assetCachePath(*m_workspace, m_kind) + '-' + shortHash(m_asset.name),
        [workspace = m_workspace, asset = m_asset](const std::stop_token &stop) {
            return workspace->assets()->versions(asset, stop);
        },
        [this](const Dated<QList<AssetVersion>> &versions) {
            m_versions = versions.value;
            m_version->clear();
            m_version->setOptions({});
            QList<Combo::Option> options;
            for (const AssetVersion &each : std::as_const(m_versions))
                options.append({each.version, tr("Version %1").arg(each.version)});
            m_version->setOptions(options);
            showVersion();
        },
        [this](const Error &error) { m_details->showError(error, [this] { loadVersions(); }); });
}

AssetVersion AssetsPage::currentVersion() const
{
    return m_versions.value(m_version->currentIndex());
}

void AssetsPage::showVersion()
{
    if (m_versions.isEmpty())
        return m_details->showMessage("info", tr("It has no versions."));
    const AssetVersion version = currentVersion();
    m_name->setText(m_asset.name);
    m_facts->setPairs({{tr("In a job file"), m_asset.reference(version.version)},
                       {tr("Description"), version.description},
                       {tr("Created"), formatMoment(version.created)},
                       {tr("Type"), version.dataType},
                       {m_kind == AssetKind::Data ? tr("Path") : tr("Build folder"), version.uri},
                       {tr("Image"), version.image}});
    m_conda->showText(version.condaText);
    m_conda->setVisible(!version.condaText.isEmpty());
    m_details->showContent();
}

void AssetsPage::useInJob(const QString &reference, const QString &dataType)
{
    if (m_kind == AssetKind::Data)
        return shell().useAsInput(reference, dataType);
    shell().draft().edit([&reference](Job &job) { job.setText("environment", reference); });
    shell().showPage(PageId::Job);
}

void AssetsPage::openForm(const QString &title, const AssetVersion &start)
{
    const bool isData = m_kind == AssetKind::Data;
    auto *card = new FormCard(title, isData ? tr("Register") : tr("Create"));
    QLineEdit *name = lineEdit(tr("Asset name"), tr("A name that exists gets a new version"));
    QLineEdit *description = lineEdit(tr("Asset description"));
    QLineEdit *path = lineEdit(tr("Asset path"), isData ? tr("An azureml:// URI, a URL, or a local path to upload")
                                                        : tr("In place of an image: a folder with a Dockerfile"));
    auto *type = new Combo(tr("Asset type"), choicesOf("inputs.*.type").first(3));
    QLineEdit *image = lineEdit(tr("Asset image"), "mcr.microsoft.com/azureml/openmpi4.1.0-ubuntu22.04");
    auto *conda = new TextBox(tr("Asset conda file"), 3, 8);
    path->setText(start.uri);
    image->setText(start.uri.isEmpty() ? start.image : QString());
    conda->showText(start.condaText);
    card->addRow(tr("Name"), {name});
    card->addRow(tr("Description"), {description});
    card->addRow(tr("Type"), {type, stretch})->setVisible(isData);
    card->addRow(tr("Image"), {image})->setVisible(!isData);
    card->addRow(tr("Conda file"), {conda})->setVisible(!isData);
    card->addRow(isData ? tr("Path") : tr("Build folder"), {{path, 1}, pathChooser(path, PathKind::Folder)});
    connect(card, &FormCard::submitted, this, [=, this] {
        const Asset asset{isData ? AssetKind::Data : AssetKind::Environment, name->text().trimmed()};
        const AssetVersion content{{},
                                   description->text(),
                                   {},
                                   type->value(),
                                   path->text().trimmed(),
                                   image->text().trimmed(),
                                   conda->text(),
                                   start.dockerfilePath};
        card->run(
            [workspace = m_workspace, asset, content](const std::stop_token &stop) {
                Progress progress;
                return workspace->assets()->add(asset, content, progress, stop);
            },
            [this, asset](const QString &version) {
                shell().notify(tr("Registered as %1.").arg(asset.reference(version)));
                refresh();
            });
    });
    card->openIn(m_forms);
}

} // namespace trainyard
