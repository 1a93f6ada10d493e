#include "file_browser.h"

#include "file_actions.h"
#include "file_preview.h"
#include "models/base/text.h"
#include "ui/shell/layout_memory.h"
#include "ui/shell/listing.h"
#include "ui/widgets/button.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table.h"

#include <QDropEvent>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QShortcut>

namespace trainyard {

static QList<ListModel<StoredFile>::Column> fileColumns()
{
    return {{FileBrowser::tr("Name"),
             [](const StoredFile &file) {
                 return Cell{file.name(),
                             {},
                             file.isFolder() ? "folder" : "file",
                             file.isFolder() ? Tone::Accent : Tone::Muted};
             }},
            {FileBrowser::tr("Size"),
             [](const StoredFile &file) {
                 return Cell{.text = file.size < 0 ? QString() : formatBytes(file.size), .tone = Tone::Muted};
             },
             [](const StoredFile &file) { return double(file.size); }},
            {FileBrowser::tr("Modified"),
             [](const StoredFile &file) { return Cell{.text = formatMoment(file.modified), .tone = Tone::Muted}; },
             [](const StoredFile &file) { return double(file.modified.toMSecsSinceEpoch()); }}};
}

static QString describe(const QStringList &paths, const QString &whole)
{
    const QString name = StoredFile{paths.first()}.name();
    return paths.size() > 1 ? FileBrowser::tr("%1 items").arg(paths.size()) : name.isEmpty() ? whole : name;
}

FileBrowser::FileBrowser(Shell &shell)
    : m_shell(shell)
    , m_workspace(shell.session().workspace())
    , m_model(new ListModel<StoredFile>(fileColumns(), &StoredFile::path, this, &StoredFile::name))
    , m_table(remembered(shell, "files", new Table(tr("Files"), m_model, {84, 96})))
    , m_listing(new Listing(shell, m_table, m_model, tr("Filter this folder")))
    , m_breadcrumbs(row({}, 4))
    , m_preview(new FilePreview)
{
    const auto chooseUpload = [this](PathKind kind) {
        return [this, kind] {
            choosePaths(this, kind, tr("Upload"), {}, [this](const QStringList &paths) { upload(paths); });
        };
    };
    Button *uploadButton = (new Button(tr("Upload"), "upload"))->withMenu([this, chooseUpload](QMenu &menu) {
        menu.addAction(tr("Files…"), this, chooseUpload(PathKind::Files));
        menu.addAction(tr("Folder…"), this, chooseUpload(PathKind::Folder));
        addOverwriteChoice(menu, m_existing);
    });
    QSplitter *splitter =
        remembered(shell, "file_preview", split(Qt::Horizontal, {{m_listing, 550}, {m_preview, 450}}));
    setLayout(
        column({row({m_breadcrumbs, 4, {m_listing->ageLabel(), 1}}),
                row({{m_listing->filterField(), 4},
                     stretch,
                     uploadButton,
                     (new Button(tr("Download…"), "download"))->onClick([this] { download(); }),
                     Button::iconOnly(tr("More"), "ellipsis", Button::Look::Normal)->withMenu([this](QMenu &menu) {
                         fillMenu(menu);
                     })}),
                {splitter, 1}},
               10));
    setAcceptDrops(true);
    m_listing->setEmptyState("folder", tr("This folder is empty. Drop files here to upload them."),
                             {tr("Upload files…"), chooseUpload(PathKind::Files)});
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setContextMenu([this](QMenu &menu) { fillMenu(menu); });
    connect(m_table, &Table::selectionEdited, this, &FileBrowser::showSelection);
    connect(m_table, &Table::activated, this, [this](const QModelIndex &index) {
        if (const StoredFile *file = m_model->at(index); file && file->isFolder())
            open(m_datastore, QString(file->path));
    });
    const auto goUp = [this] { open(m_datastore, m_folder.left(m_folder.lastIndexOf('/', -2) + 1)); };
    new QShortcut(Qt::ALT | Qt::Key_Up, this, goUp, Qt::WidgetWithChildrenShortcut);
    connect(&shell.session().activities(), &Activities::ended, this, &FileBrowser::refresh);
}

void FileBrowser::open(const Datastore &datastore, const QString &folder)
{
    m_datastore = datastore;
    m_folder = folder;
    m_model->setItems({});
    m_listing->reset();
    m_preview->showNothing();
    showBreadcrumbs();
    refresh();
}

void FileBrowser::refresh()
{
    if (m_datastore.name.isEmpty())
        return;
    const QString cache =
        m_workspace->info().cacheFolder + "/folders/" + shortHash(m_datastore.location + m_datastore.uri(m_folder));
    const auto list = [this, workspace = m_workspace, name = m_datastore.name,
                       folder = m_folder](const std::stop_token &stop) {
        QList<StoredFile> folders;
        QList<StoredFile> files;
        workspace->data().list(
            name, folder, DataService::Depth::OneLevel,
            [&](const QList<StoredFile> &page) {
                for (const StoredFile &file : page)
                    (file.isFolder() ? folders : files).append({file.path, file.size, file.modified});
                Task::post(stop, [this, soFar = folders + files] {
                    if (m_listing->hasLoaded())
                        return;
                    m_model->setItems(soFar);
                    m_listing->showPartial();
                });
            },
            stop);
        return folders + files;
    };
    m_listing->load(cache, list, [this](const QList<StoredFile> &files) { m_model->setItems(files); });
}

void FileBrowser::focusSearch()
{
    m_listing->filterField()->setFocus();
}

QStringList FileBrowser::selectedPaths() const
{
    QStringList paths;
    for (const int row : m_table->selectedRowNumbers())
        paths << m_model->at(row).path;
    return paths.isEmpty() ? QStringList{m_folder} : paths;
}

void FileBrowser::showBreadcrumbs()
{
    clearLayout(m_breadcrumbs);
    const QStringList parts = m_folder.split('/');
    const auto opener = [this, parts](qsizetype depth) {
        return
            [this, folder = depth == 0 ? QString() : parts.first(depth).join('/') + '/'] { open(m_datastore, folder); };
    };
    const auto add = [this](Button *crumb) {
        if (m_breadcrumbs->count() > 0)
            m_breadcrumbs->addWidget(new IconLabel("chevron-right", Tone::Muted, 12));
        m_breadcrumbs->addWidget(crumb);
    };
    constexpr qsizetype mostShown = 3;
    const qsizetype firstShown = std::max<qsizetype>(1, parts.size() - mostShown);
    add((new Button(m_datastore.name, {}, Button::Look::Link))->onClick(opener(0)));
    if (firstShown > 1)
        add(Button::iconOnly(tr("Folders above"), "ellipsis", Button::Look::Link)->withMenu([=](QMenu &menu) {
            for (qsizetype depth = 1; depth < firstShown; ++depth)
                menu.addAction(menuText(parts[depth - 1]), &menu, opener(depth));
        }));
    for (qsizetype depth = firstShown; depth < parts.size(); ++depth)
        add((new Button(parts[depth - 1], {}, Button::Look::Link))->onClick(opener(depth)));
}

void FileBrowser::showSelection()
{
    const QStringList paths = selectedPaths();
    if (paths.size() != 1 || paths.first() == m_folder || paths.first().endsWith('/'))
        return m_preview->showNothing();
    m_preview->showFile(describe(paths, {}),
                        [workspace = m_workspace, name = m_datastore.name, path = paths.first()](
                            const std::stop_token &stop) { return workspace->data().file(name, path, stop); });
}

void FileBrowser::fillMenu(QMenu &menu)
{
    addFileActions(menu, m_shell, currentUri(), [this] { download(); });
    addOverwriteChoice(menu, m_existing);
}

void FileBrowser::upload(const QStringList &localPaths)
{
    m_shell.session().activities().addTransfer(
        tr("Upload %1").arg(describe(localPaths, {})), m_datastore.name + '/' + m_folder, m_existing,
        [workspace = m_workspace, name = m_datastore.name, folder = m_folder,
         localPaths](Existing existing, Progress &progress, const std::stop_token &stop) {
            return uploadPaths(workspace->data(), name, folder, localPaths, existing, progress, stop);
        });
}

void FileBrowser::download()
{
    choosePath(this, PathKind::Folder, tr("Download to"), {}, [this, paths = selectedPaths()](const QString &folder) {
        m_shell.download(describe(paths, m_datastore.name), folder, m_existing,
                         [workspace = m_workspace, name = m_datastore.name, paths](const std::stop_token &stop) {
                             return filesAt(workspace->data(), name, paths, stop);
                         });
    });
}

static QStringList localPathsIn(const QMimeData &data)
{
    QStringList paths;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

void FileBrowser::dragEnterEvent(QDragEnterEvent *event)
{
    // Always a copy: after a move, the source would delete its files.
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(!localPathsIn(*event->mimeData()).isEmpty());
}

void FileBrowser::dropEvent(QDropEvent *event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    upload(localPathsIn(*event->mimeData()));
}

} // namespace trainyard
