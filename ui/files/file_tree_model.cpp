#include "file_tree_model.h"

#include "models/base/text.h"

namespace trainyard {

void FileTreeModel::setFiles(QList<StoredFile> files)
{
    rearrange([&] {
        m_files = std::move(files);
        std::ranges::sort(m_files, {}, &StoredFile::path);
        buildRows();
    });
}

void FileTreeModel::toggle(int row)
{
    rearrange([&] {
        if (const QString folder = keyAt(row); !m_toggled.remove(folder))
            m_toggled.insert(folder);
        buildRows();
    });
}

QList<StoredFile> FileTreeModel::filesAt(const QString &path) const
{
    QList<StoredFile> found;
    std::ranges::copy_if(m_files, std::back_inserter(found), [&path](const StoredFile &file) {
        return path.isEmpty() || path.endsWith('/') ? file.path.startsWith(path) : file.path == path;
    });
    return found;
}

bool FileTreeModel::isExpanded(const QString &folder) const
{
    const bool startsOpen = folder.count('/') <= 2 && !folder.endsWith("logs/");
    return startsOpen != m_toggled.contains(folder);
}

void FileTreeModel::buildRows()
{
    m_rows.clear();
    QString previous;
    for (const StoredFile &file : std::as_const(m_files)) {
        bool isShown = true;
        for (qsizetype slash = -1; isShown && (slash = file.path.indexOf('/', slash + 1)) >= 0;) {
            const QString folder = file.path.left(slash + 1);
            if (!previous.startsWith(folder))
                m_rows.append({folder});
            isShown = isExpanded(folder);
        }
        if (isShown)
            m_rows << file;
        previous = file.path;
    }
}

Cell FileTreeModel::cellAt(int row, int column) const
{
    const StoredFile &file = m_rows[row];
    if (column == 1)
        return {.text = file.size < 0 ? QString() : formatBytes(file.size), .tone = Tone::Muted, .alignRight = true};
    const int depth = int(file.path.count('/'));
    if (file.isFolder())
        return {.text = file.name(),
                .icon = "folder",
                .iconTone = Tone::Accent,
                .depth = depth - 1,
                .expanded = isExpanded(file.path)};
    return {.text = file.name(), .icon = "file", .depth = depth + 1};
}

} // namespace trainyard
