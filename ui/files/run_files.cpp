#include "run_files.h"

#include "file_actions.h"
#include "file_preview.h"
#include "file_tree_model.h"
#include "models/job/reference.h"
#include "ui/shell/layout_memory.h"
#include "ui/widgets/button.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table.h"

#include <QMenu>

namespace trainyard {

// From a path as `filesForDownload` lays it out. The folder of all named outputs has no URI.
static QString uriOf(const QString &runName, const QString &path)
{
    const QString below = path.startsWith("named-outputs/") ? path.section('/', 1) : path;
    return below.isEmpty() ? QString() : runOutputUri(runName, below.section('/', 0, 0), below.section('/', 1));
}

RunFiles::RunFiles(Shell &shell, QString runName)
    : m_shell(shell)
    , m_workspace(shell.session().workspace())
    , m_runName(std::move(runName))
    , m_model(new FileTreeModel(this))
    , m_table(remembered(shell, "run_files", new Table(tr("Run files"), m_model, {90})))
    , m_preview(new FilePreview)
{
    QSplitter *splitter =
        remembered(shell, "run_file_preview", split(Qt::Horizontal, {{m_table, 420}, {m_preview, 580}}));
    Button *selected = (new Button(tr("Download…"), "download"))->onClick([this] { download(selectedPath()); });
    Button *more = Button::iconOnly(tr("More"), "ellipsis", Button::Look::Normal)->withMenu([this](QMenu &menu) {
        fillMenu(menu);
    });
    m_state = new StateView(boxed(
        column({row({selected, (new Button(tr("Download all…")))->onClick([this] { download({}); }), more, stretch}),
                {splitter, 1}},
               12)));
    setLayout(column({m_state}));
    selected->setEnabled(false);

    m_table->setSortingEnabled(false);
    m_table->setContextMenu([this](QMenu &menu) { fillMenu(menu); });
    connect(m_table, &Table::toggled, m_model, &FileTreeModel::toggle);
    connect(m_table, &Table::activated, this, [this](const QModelIndex &index) { m_model->toggle(index.row()); });
    connect(m_table, &Table::selectionEdited, this, [this, selected] {
        const QList<int> rows = m_table->selectedRowNumbers();
        selected->setEnabled(!rows.isEmpty());
        if (rows.isEmpty() || m_model->at(rows.first()).isFolder())
            return m_preview->showNothing();
        const StoredFile &file = m_model->at(rows.first());
        m_preview->showFile(file.name(), [file](const std::stop_token &) { return file; });
    });
}

void RunFiles::showEvent(QShowEvent *)
{
    refresh();
}

void RunFiles::refresh()
{
    if (!isVisible())
        return;
    m_task.start(
        [workspace = m_workspace, name = m_runName](const std::stop_token &stop) {
            RunService &runs = workspace->runs();
            return filesForDownload(runs, name, QStringList{QString()} + runs.outputNames(name, stop), stop);
        },
        [this](const QList<StoredFile> &files) {
            m_model->setFiles(files);
            const bool hasChildren = !m_shell.session().runs().childrenOf(m_runName).isEmpty();
            files.isEmpty()
                ? m_state->showMessage("folder",
                                       hasChildren
                                           ? tr("This run has no files of its own. The runs below it have theirs.")
                                           : tr("The run has no files yet."),
                                       {tr("Look again"), [this] { refresh(); }})
                : m_state->showContent();
        },
        [this](const Error &error) { m_state->showError(error, [this] { refresh(); }); });
}

QString RunFiles::selectedPath() const
{
    const QList<int> rows = m_table->selectedRowNumbers();
    return rows.isEmpty() ? QString() : m_model->keyAt(rows.first());
}

void RunFiles::fillMenu(QMenu &menu)
{
    addFileActions(menu, m_shell, uriOf(m_runName, selectedPath()), [this] { download(selectedPath()); });
    addOverwriteChoice(menu, m_existing);
}

void RunFiles::download(const QString &path)
{
    choosePath(this, PathKind::Folder, tr("Download to"), {}, [this, path](const QString &folder) {
        QList<StoredFile> files = m_model->filesAt(path);
        for (StoredFile &file : files)
            file.path = path.isEmpty() ? m_runName + '/' + file.path : file.path.mid(path.lastIndexOf('/', -2) + 1);
        m_shell.download(path.isEmpty() ? m_runName : StoredFile{path}.name(), folder, m_existing,
                         [files](const std::stop_token &) { return files; });
    });
}

} // namespace trainyard
