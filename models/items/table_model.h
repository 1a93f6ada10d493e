#pragma once

#include <QAbstractTableModel>

#include <functional>

namespace trainyard {

/// What a colour means. The theme says which colour that is.
enum class Tone { Text, Muted, Accent, Success, Warning, Danger, OnAccent };

/// What one cell shows.
struct Cell
{
    QString text;
    QString detail; ///< Muted, after or below the text.
    QString icon;
    Tone iconTone = Tone::Muted;
    Tone tone = Tone::Text;
    bool alignRight = false;
    bool isHeading = false;
    int depth = 0;
    std::optional<bool> expanded; ///< Set if the row has children.
};

constexpr int CellRole = Qt::UserRole;

/// A flat table whose rows have keys, so that the selection and the scroll position survive a refresh.
class TableModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    virtual QString keyAt(int row) const = 0;
    int rowOf(const QString &key) const;
    QVariant data(const QModelIndex &index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

protected:
    /// For a model that can tell it without fetching the key.
    virtual size_t keyHashAt(int row) const { return qHash(keyAt(row)); }
    virtual Cell cellAt(int row, int column) const = 0;
    virtual Cell header(int column) const = 0;
    /// Tells views that `change` adds, removes and reorders rows.
    void rearrange(const std::function<void()> &change);
};

/// Escapes text for a tool tip, which would otherwise guess that it may be markup.
QString plainToolTip(const QString &text);

} // namespace trainyard

Q_DECLARE_METATYPE(trainyard::Cell)
