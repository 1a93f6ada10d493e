#include "user.h"

#include "fake_azure.h"
#include "ui/widgets/button.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/table.h"

#include <QDesktopServices>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QTabBar>

namespace trainyard::test {

static QList<QWidget *> windowsFrontFirst()
{
    QList<QWidget *> windows = QApplication::topLevelWidgets();
    windows.removeIf([](const QWidget *window) { return !window->isVisible(); });
    std::ranges::stable_sort(windows, {}, [](const QWidget *window) {
        return window == QApplication::activePopupWidget() ? 0 : window == QApplication::activeModalWidget() ? 1 : 2;
    });
    return windows;
}

static QList<QWidget *> visibleIn(const QWidget *window)
{
    QList<QWidget *> widgets = window->findChildren<QWidget *>();
    widgets.removeIf([window](const QWidget *widget) { return !widget->isVisible() || widget->window() != window; });
    return widgets;
}

static QStringList rowsOf(const Table &table)
{
    QStringList rows;
    for (int row = 0; row < std::min(200, table.model()->rowCount()); ++row) {
        QStringList cells;
        for (int column = 0; column < table.model()->columnCount(); ++column) {
            const auto cell = table.model()->index(row, column).data(CellRole).value<Cell>();
            cells << QString(cell.text + ' ' + cell.detail).trimmed();
        }
        rows << cells.join(" | ");
    }
    return rows;
}

User::User(Profile profile) : m_profile(std::move(profile))
{
    QDesktopServices::setUrlHandler("https", this, "noteLink");
    restart();
}

User::~User()
{
    QDesktopServices::unsetUrlHandler("https");
}

void User::restart()
{
    m_desktop.reset();
    m_desktop = std::make_unique<Desktop>(m_profile, CLI_PROGRAM);
    window().resize(1388, 868);
    window().show();
    waitUntil([this] { return window().isActiveWindow(); });
}

void User::openAzure()
{
    WorkspaceAddress address = FakeAzure::address;
    address.accountId = Account::fromEnvironment()->id();
    session().open(address);
}

QWidget *User::lookFor(const QString &name, const QMetaObject &type) const
{
    for (const QWidget *window : windowsFrontFirst()) {
        QWidget *found = nullptr;
        for (QWidget *widget : visibleIn(window)) {
            const auto *button = qobject_cast<QAbstractButton *>(widget);
            const bool isNamed = widget->accessibleName() == name || (button && button->text() == menuText(name));
            found = isNamed && type.cast(widget) ? widget : found;
        }
        if (found)
            return found;
    }
    return nullptr;
}

bool User::sees(const QString &name) const
{
    return lookFor(name, QWidget::staticMetaObject);
}

QWidget *User::findWidget(const QString &name, const QMetaObject &type) const
{
    QCoreApplication::processEvents();
    waitUntil([&] { return lookFor(name, type) && lookFor(name, type)->isEnabled(); },
              [&] { return "No “" + name + "” on:\n" + screen(); });
    return lookFor(name, type);
}

void User::click(const QString &button)
{
    auto *found = find<QAbstractButton>(button);
    QTest::mouseClick(found, Qt::LeftButton, {}, {8, found->height() / 2});
}

void User::type(const QString &field, const QString &text)
{
    QWidget *editor = nullptr;
    waitUntil(
        [&] {
            for (const QMetaObject *kind :
                 {&QLineEdit::staticMetaObject, &QPlainTextEdit::staticMetaObject, &QComboBox::staticMetaObject})
                editor = editor ? editor : lookFor(field, *kind);
            return editor;
        },
        [&] { return "No field “" + field + "” on:\n" + screen(); });
    editor->setFocus();
    QTest::keySequence(editor, QKeySequence::SelectAll);
    if (text.isEmpty())
        QTest::keyClick(editor, Qt::Key_Delete);
    for (const QChar letter : text)
        letter == '\n' ? QTest::keyClick(editor, Qt::Key_Return)
                       : QTest::sendKeyEvent(QTest::Click, editor, Qt::Key_unknown, QString(letter), {});
    if (QWidget *suggestions = QApplication::activePopupWidget(); suggestions && qobject_cast<QComboBox *>(editor))
        suggestions->hide();
}

void User::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    QWidget *front = windowsFrontFirst().first();
    if (front != QApplication::activePopupWidget()) {
        front->activateWindow();
        waitUntil([front] { return front->isActiveWindow(); });
    }
    QTest::keyClick(front->focusWidget() ? front->focusWidget() : front, key, modifiers);
}

void User::choose(const QString &combo, const QString &label)
{
    auto *box = find<Combo>(combo);
    waitUntil([&] { return box->findText(label) >= 0; }, [&] { return "No “" + label + "” in " + combo; });
    box->showPopup();
    box->view()->setCurrentIndex(box->model()->index(box->findText(label), 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
}

void User::pick(const QStringList &entries)
{
    for (const QString &entry : entries) {
        waitUntil([] { return qobject_cast<QMenu *>(QApplication::activePopupWidget()); },
                  [&] { return "No menu for " + entry; });
        auto *menu = static_cast<QMenu *>(QApplication::activePopupWidget());
        const QList<QAction *> actions = menu->actions();
        const auto action = std::ranges::find(actions, menuText(entry),
                                              [](const QAction *each) { return each->text().section('\t', 0, 0); });
        if (action == actions.end() || !(*action)->isEnabled())
            qFatal("The menu does not offer “%s”", qPrintable(entry));
        menu->setActiveAction(*action);
        if (QApplication::activePopupWidget() == menu)
            QTest::keyClick(menu, Qt::Key_Return);
    }
}

void User::answerFileDialog(const QString &path)
{
    waitUntil([] { return qobject_cast<QFileDialog *>(QApplication::activeModalWidget()); },
              [] { return "No file dialog"; });
    auto *dialog = static_cast<QFileDialog *>(QApplication::activeModalWidget());
    dialog->setDirectory(QFileInfo(path).path());
    dialog->findChild<QLineEdit *>("fileNameEdit")->setText(path);
    static_cast<QDialog *>(dialog)->accept();
}

void User::clickRow(const QString &table, const QString &text, Qt::KeyboardModifiers modifiers)
{
    const auto rowOf = [&] {
        return rows(table).indexOf(QRegularExpression(QRegularExpression::escape(text) + "( .*)?"));
    };
    waitUntil([&] { return rowOf() >= 0; }, [&] { return "No row “" + text + "” on:\n" + screen(); });
    auto *view = find<Table>(table);
    const QModelIndex index = view->model()->index(int(rowOf()), 0);
    view->scrollTo(index);
    view->setFocus();
    QTest::mouseClick(view->viewport(), Qt::LeftButton, modifiers, view->visualRect(index).center());
}

void User::openRow(const QString &table, const QString &text)
{
    clickRow(table, text);
    QTest::keyClick(find<Table>(table), Qt::Key_Return);
}

void User::clickTab(const QString &title)
{
    auto *tabs = find<QTabBar>("Run views");
    for (int i = 0; i < tabs->count(); ++i) {
        if (tabs->tabText(i) == title)
            QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(i).center());
    }
}

QStringList User::rows(const QString &table) const
{
    return rowsOf(*find<Table>(table));
}

QString User::screen() const
{
    QStringList lines;
    for (const QWidget *window : windowsFrontFirst()) {
        for (const QWidget *widget : visibleIn(window)) {
            if (const auto *table = qobject_cast<const Table *>(widget))
                lines += rowsOf(*table);
            if (const auto *box = qobject_cast<const QPlainTextEdit *>(widget))
                lines << box->toPlainText();
            if (!qobject_cast<const QLineEdit *>(widget))
                lines << widget->property("text").toString() << widget->accessibleDescription();
        }
    }
    lines.removeAll(QString());
    return lines.join('\n');
}

void User::waitFor(const QString &text) const
{
    waitUntil([&] { return screen().contains(text); }, [&] { return "No “" + text + "” on:\n" + screen(); });
}

void User::waitWhile(const QString &text) const
{
    waitUntil([&] { return !screen().contains(text); }, [&] { return "Still “" + text + "” on:\n" + screen(); });
}

void User::screenshot(const QString &name)
{
    const QString folder = qEnvironmentVariable("TRAINYARD_SCREENSHOTS");
    for (const bool dark : folder.isEmpty() ? QList<bool>() : QList{true, false}) {
        applyTheme(dark);
        QTest::qWait(250);
        QPixmap picture = window().grab();
        if (QWidget *front = windowsFrontFirst().first(); front != &window())
            QPainter(&picture).drawPixmap(front->pos() - window().pos(), front->grab());
        picture.save(folder + '/' + name + (dark ? "-dark.png" : "-light.png"));
    }
}

} // namespace trainyard::test
