#pragma once

#include "app/desktop/desktop.h"
#include "helpers.h"

#include <QApplication>

namespace trainyard {
class Table;
}

namespace trainyard::test {

/// Works the real window with mouse and keyboard, finding widgets by what a screen reader would call them.
/// Each step waits for its widget to be there, and ends the test program if it never is.
class User : public QObject
{
    Q_OBJECT

public:
    explicit User(Profile profile);
    ~User() override;

    void restart();
    MainWindow &window() const { return m_desktop->window(); }
    Session &session() const { return m_desktop->session(); }
    /// Opens the fake's workspace through the service principal in the environment.
    void openAzure();

    /// The last of that name and type, in the frontmost window that has one.
    template <typename Widget = QWidget>
    Widget *find(const QString &name) const
    {
        return static_cast<Widget *>(findWidget(name, Widget::staticMetaObject));
    }
    bool sees(const QString &name) const;

    void click(const QString &button);
    /// Replaces the field's text.
    void type(const QString &field, const QString &text);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void choose(const QString &combo, const QString &label);
    /// In the open menu. Several entries go through submenus.
    void pick(const QStringList &entries);
    void answerFileDialog(const QString &path);
    void clickRow(const QString &table, const QString &text, Qt::KeyboardModifiers modifiers = {});
    void openRow(const QString &table, const QString &text);
    void clickTab(const QString &title);

    /// Each row's cells, joined by " | ".
    QStringList rows(const QString &table) const;
    /// Every label, button and row on screen.
    QString screen() const;
    void waitFor(const QString &text) const;
    void waitWhile(const QString &text) const;
    /// The links that the window has asked the desktop to open.
    const QList<QUrl> &openedLinks() const { return m_links; }

    /// Saves the screen in both themes if TRAINYARD_SCREENSHOTS names a folder.
    void screenshot(const QString &name);

private slots:
    void noteLink(const QUrl &url) { m_links << url; }

private:
    QWidget *lookFor(const QString &name, const QMetaObject &type) const;
    QWidget *findWidget(const QString &name, const QMetaObject &type) const;

    const Profile m_profile;
    std::unique_ptr<Desktop> m_desktop;
    QList<QUrl> m_links;
};

} // namespace trainyard::test
