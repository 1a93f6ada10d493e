#pragma once

#include "app/core/stored_file.h"
#include "models/items/list_model.h"
#include "ui/shell/shell.h"

class QBoxLayout;
class QMenu;

namespace trainyard {

class Button;
class FilePreview;
class Listing;
class Table;

/// One datastore, a folder at a time: preview, upload, download, and use in a job.
class FileBrowser : public QWidget
{
    Q_OBJECT

public:
    explicit FileBrowser(Shell &shell);

    void open(const Datastore &datastore, const QString &folder = {});
    void refresh();
    void focusSearch();
    /// The selected file or folder, or else the open folder.
    QString currentUri() const { return m_datastore.uri(selectedPaths().first()); }
    void upload(const QStringList &localPaths);

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    QStringList selectedPaths() const;
    void showBreadcrumbs();
    void showSelection();
    void fillMenu(QMenu &menu);
    void download();

    Shell &m_shell;
    const WorkspacePtr m_workspace;
    Datastore m_datastore;
    QString m_folder;
    Existing m_existing = Existing::Keep;
    ListModel<StoredFile> *m_model;
    Table *m_table;
    Listing *m_listing;
    QBoxLayout *m_breadcrumbs;
    FilePreview *m_preview;
};

} // namespace trainyard
