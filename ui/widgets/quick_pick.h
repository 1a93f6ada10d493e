#pragma once

#include "models/items/list_model.h"

#include <QDialog>

class QLineEdit;

namespace trainyard {

class StateView;
class Table;

/// A list to type into and pick from, over the top of the window.
class QuickPick : public QDialog
{
    Q_OBJECT

public:
    struct Entry
    {
        Cell cell;
        std::function<void()> action;
    };
    /// Gives more entries for what has been typed, where there are too many to list them all.
    using Finder = std::function<QList<Entry>(const QString &)>;

    QuickPick(QWidget *parent, const QString &placeholder, const QList<Entry> &entries, Finder finder = {});

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void refill();
    void pick(const QModelIndex &index);

    const QList<Entry> m_entries;
    const Finder m_finder;
    QLineEdit *m_search;
    ListModel<Entry> *m_model;
    Table *m_table;
    StateView *m_state;
};

} // namespace trainyard
