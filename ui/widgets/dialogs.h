#pragma once

#include <QDialog>

#include <functional>

class QLineEdit;

// Dialogs that call back, so that no event loop is nested.
namespace trainyard {

/// Deletes itself once closed.
QDialog *openDialog(QWidget *parent, const QString &title, QLayout *content, QSize size = {});

/// For what costs money or cannot be undone.
void confirm(QWidget *parent, const QString &question, const QString &consequence, const QString &action,
             std::function<void()> onYes);

enum class PathKind { File, Files, Folder, NewFile };
void choosePaths(QWidget *parent, PathKind kind, const QString &title, const QString &start,
                 std::function<void(const QStringList &)> onChosen);
void choosePath(QWidget *parent, PathKind kind, const QString &title, const QString &start,
                std::function<void(const QString &)> onChosen);

/// A Choose button that fills a field.
QWidget *pathChooser(QLineEdit *field, PathKind kind);

enum class Loopback { Refused, Allowed };
/// An https link; or an http one to this computer, where that is allowed.
bool isSafeLink(const QUrl &url, Loopback loopback);
/// Opens a safe link in the browser, and refuses any other.
void openLink(const QUrl &url, Loopback loopback = Loopback::Refused);

} // namespace trainyard
