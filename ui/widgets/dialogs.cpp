#include "dialogs.h"

#include "button.h"
#include "label.h"
#include "layouts.h"
#include "models/base/tr.h"
#include "tab_order.h"

#include <QDesktopServices>
#include <QFileDialog>
#include <QLineEdit>

namespace trainyard {

namespace {

class Dialog : public QDialog
{
public:
    using QDialog::QDialog;

protected:
    bool focusNextPrevChild(bool next) override { return moveFocus(this, next); }
};

} // namespace

QDialog *openDialog(QWidget *parent, const QString &title, QLayout *content, QSize size)
{
    auto *dialog = new Dialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    content->setContentsMargins(pageMargins);
    dialog->setLayout(content);
    if (size.isValid())
        dialog->resize(size.boundedTo(parent->window()->size() - QSize(32, 32)));
    dialog->open();
    return dialog;
}

void confirm(QWidget *parent, const QString &question, const QString &consequence, const QString &action,
             std::function<void()> onYes)
{
    auto *no = new Button(Tr::tr("Not now"));
    auto *yes = new Button(action, {}, Button::Look::Primary);
    Label *heading = (new Label(question, Tone::Text, Font::Heading))->wrapping();
    heading->setMinimumWidth(400);
    QDialog *dialog =
        openDialog(parent, action,
                   column({heading, (new Label(consequence, Tone::Muted))->wrapping(), 8, row({stretch, no, yes})}));
    no->onClick([dialog] { dialog->reject(); })->setFocus();
    yes->onClick([dialog] { dialog->accept(); });
    QObject::connect(dialog, &QDialog::accepted, parent, std::move(onYes));
}

void choosePaths(QWidget *parent, PathKind kind, const QString &title, const QString &start,
                 std::function<void(const QStringList &)> onChosen)
{
    static QDir lastFolder;
    auto *dialog = new QFileDialog(parent, title, lastFolder.filePath(start));
    dialog->setViewMode(QFileDialog::List);
    dialog->resize(800, 500);
    QObject::connect(dialog, &QFileDialog::fileSelected, dialog, [kind](const QString &path) {
        lastFolder = kind == PathKind::Folder ? QDir(path) : QFileInfo(path).dir();
    });
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(std::array{QFileDialog::ExistingFile, QFileDialog::ExistingFiles, QFileDialog::Directory,
                                   QFileDialog::AnyFile}[size_t(kind)]);
    dialog->setOption(QFileDialog::ShowDirsOnly, kind == PathKind::Folder);
    if (kind == PathKind::NewFile) {
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setDefaultSuffix(QFileInfo(start).suffix());
    }
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, std::move(onChosen));
    dialog->open();
}

void choosePath(QWidget *parent, PathKind kind, const QString &title, const QString &start,
                std::function<void(const QString &)> onChosen)
{
    choosePaths(parent, kind, title, start,
                [onChosen = std::move(onChosen)](const QStringList &paths) { onChosen(paths.first()); });
}

QWidget *pathChooser(QLineEdit *field, PathKind kind)
{
    return (new Button(Tr::tr("Choose…")))->onClick([field, kind] {
        choosePath(field, kind, field->accessibleName(), {}, [field](const QString &path) { field->setText(path); });
    });
}

bool isSafeLink(const QUrl &url, Loopback loopback)
{
    const bool isLoopback = url.host() == "localhost" || url.host() == "127.0.0.1";
    return url.scheme() == "https" || (url.scheme() == "http" && isLoopback && loopback == Loopback::Allowed);
}

void openLink(const QUrl &url, Loopback loopback)
{
    if (isSafeLink(url, loopback))
        QDesktopServices::openUrl(url);
}

} // namespace trainyard
