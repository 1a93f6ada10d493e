#pragma once

#include "ui/theme/theme.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace trainyard {

QLineEdit *lineEdit(const QString &name, const QString &placeholder = {}, Font font = Font::Body);
QLineEdit *searchField(const QString &name, const QString &placeholder);
QLineEdit *passwordField(const QString &name);
QLineEdit *numberField(const QString &name, int value);
/// Leaves the cursor alone if the text is the same.
void showText(QLineEdit &edit, const QString &text);

/// A choice among values, each with a label and muted detail.
class Combo : public QComboBox
{
    Q_OBJECT

public:
    struct Option
    {
        QString value;
        QString label; ///< The value itself if empty.
        QString detail;
        bool operator==(const Option &) const = default;
    };
    enum class Typing { Off, On };

    explicit Combo(const QString &name, const QList<Option> &options = {}, Typing typing = Typing::Off);

    /// Keeps the current value, also if it is not among them.
    void setOptions(const QList<Option> &options);
    QString value() const;
    void setValue(const QString &value);
    /// Wider than the box where the labels need it.
    void showPopup() override;

signals:
    /// By the user.
    void edited(const QString &value);

protected:
    void paintEvent(QPaintEvent *event) override;
    /// Leaves the wheel to the form around it.
    void wheelEvent(QWheelEvent *event) override;

private:
    void add(const Option &option);

    QList<Option> m_options;
};

/// Monospaced text that grows with its lines, between two limits.
class TextBox : public QPlainTextEdit
{
    Q_OBJECT

public:
    /// With `mostLines` 0 it fills the room that it is given.
    explicit TextBox(const QString &name, int leastLines = 1, int mostLines = 0);

    /// Leaves the cursor alone if the text is the same, and does not count as an edit.
    void showText(const QString &text);
    /// Unlike `toPlainText`, keeps non-breaking spaces.
    QString text() const;

signals:
    void edited(const QString &text);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void fitText();

    const int m_leastLines;
    const int m_mostLines;
    QString m_text;
};

} // namespace trainyard
