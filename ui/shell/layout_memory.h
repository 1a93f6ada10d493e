#pragma once

class QSplitter;
class QString;

// Keeps the sizes that the user has dragged things to, under an id. Both return the widget.
namespace trainyard {

class Shell;
class Table;

Table *remembered(Shell &shell, const QString &id, Table *table);
QSplitter *remembered(Shell &shell, const QString &id, QSplitter *splitter);

} // namespace trainyard
