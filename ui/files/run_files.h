#pragma once

#include "ui/shell/shell.h"

class QMenu;

namespace trainyard {

class FilePreview;
class FileTreeModel;
class Table;

/// A run's logs, outputs and named outputs as a tree.
class RunFiles : public QWidget
{
    Q_OBJECT

public:
    RunFiles(Shell &shell, QString runName);
    void refresh();

protected:
    void showEvent(QShowEvent *event) override;

private:
    QString selectedPath() const;
    void fillMenu(QMenu &menu);
    void download(const QString &path);

    Shell &m_shell;
    const WorkspacePtr m_workspace;
    const QString m_runName;
    Existing m_existing = Existing::Keep;
    FileTreeModel *m_model;
    Table *m_table;
    FilePreview *m_preview;
    StateView *m_state;
    Task m_task;
};

} // namespace trainyard
