#pragma once

#include "app/core/stored_file.h"
#include "models/items/table_model.h"

#include <QSet>

namespace trainyard {

/// Files, given by their whole paths, as a flattened tree. A row's key is its path.
class FileTreeModel : public TableModel
{
    Q_OBJECT

public:
    using TableModel::TableModel;

    void setFiles(QList<StoredFile> files);
    void toggle(int row);
    const StoredFile &at(int row) const { return m_rows[row]; }
    /// The file itself, or all that is in the folder.
    QList<StoredFile> filesAt(const QString &path) const;

    int rowCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : int(m_rows.size()); }
    int columnCount(const QModelIndex &parent = {}) const override { return parent.isValid() ? 0 : 2; }
    QString keyAt(int row) const override { return m_rows[row].path; }

protected:
    Cell cellAt(int row, int column) const override;
    Cell header(int column) const override
    {
        return {.text = column == 0 ? tr("Name") : tr("Size"), .alignRight = column == 1};
    }

private:
    bool isExpanded(const QString &folder) const;
    void buildRows();

    QList<StoredFile> m_files;
    QList<StoredFile> m_rows;
    QSet<QString> m_toggled;
};

} // namespace trainyard
