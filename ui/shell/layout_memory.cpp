#include "layout_memory.h"

#include "shell.h"
#include "ui/widgets/table.h"

#include <QJsonArray>
#include <QSplitter>

namespace trainyard {

static QList<int> storedSizes(Shell &shell, const QString &id)
{
    QList<int> sizes;
    for (const QJsonValue size : shell.session().settings().value("sizes")[id].toArray())
        sizes << size.toInt();
    return sizes;
}

static void storeSizes(Shell &shell, const QString &id, const QList<int> &sizes)
{
    QJsonArray array;
    std::ranges::copy(sizes, std::back_inserter(array));
    shell.session().settings().setEntry("sizes", id, array);
}

Table *remembered(Shell &shell, const QString &id, Table *table)
{
    if (const QList<int> widths = storedSizes(shell, id); widths.size() == table->model()->columnCount())
        table->setWidths(widths.first(), widths.mid(1));
    QObject::connect(table, &Table::widthsEdited, table,
                     [&shell, id](const QList<int> &widths) { storeSizes(shell, id, widths); });
    return table;
}

QSplitter *remembered(Shell &shell, const QString &id, QSplitter *splitter)
{
    if (const QList<int> sizes = storedSizes(shell, id); sizes.size() == splitter->count())
        splitter->setSizes(sizes);
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [&shell, id, splitter] { storeSizes(shell, id, splitter->sizes()); });
    return splitter;
}

} // namespace trainyard
