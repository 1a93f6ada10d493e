#include "editors.h"

#include "layouts.h"
#include "table.h"

#include <QAbstractTextDocumentLayout>
#include <QCompleter>
#include <QListView>
#include <QRegularExpressionValidator>
#include <QStylePainter>
#include <QWheelEvent>

namespace trainyard {

constexpr int valueRole = CellRole + 1;

QLineEdit *lineEdit(const QString &name, const QString &placeholder, Font font)
{
    auto *edit = named(name, new QLineEdit);
    edit->setPlaceholderText(placeholder);
    edit->setFont(fontFor(font));
    return edit;
}

QLineEdit *searchField(const QString &name, const QString &placeholder)
{
    QLineEdit *edit = lineEdit(name, placeholder);
    edit->addAction(iconFor("search", Tone::Muted), QLineEdit::LeadingPosition);
    edit->setTextMargins(-8, 0, 0, 0);
    edit->setClearButtonEnabled(true);
    return edit;
}

QLineEdit *passwordField(const QString &name)
{
    QLineEdit *edit = lineEdit(name);
    edit->setEchoMode(QLineEdit::Password);
    return edit;
}

QLineEdit *numberField(const QString &name, int value)
{
    QLineEdit *edit = lineEdit(name, "0");
    edit->setText(QString::number(value));
    edit->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,4}"), edit));
    edit->setFixedWidth(64);
    return edit;
}

void showText(QLineEdit &edit, const QString &text)
{
    if (edit.text() == text)
        return;
    edit.setText(text);
    edit.setCursorPosition(0);
}

Combo::Combo(const QString &name, const QList<Option> &options, Typing typing)
{
    setAccessibleName(name);
    setItemDelegate(new CellDelegate(this));
    setMaxVisibleItems(14);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(6);
    if (typing == Typing::On) {
        setEditable(true);
        setInsertPolicy(NoInsert);
        completer()->setCompletionMode(QCompleter::PopupCompletion);
        completer()->setFilterMode(Qt::MatchContains);
        completer()->popup()->setItemDelegate(new CellDelegate(this));
        connect(lineEdit(), &QLineEdit::textEdited, this, &Combo::edited);
    }
    setFocusPolicy(Qt::StrongFocus);
    connect(this, &QComboBox::activated, this, [this] { emit edited(value()); });
    setOptions(options);
}

void Combo::wheelEvent(QWheelEvent *event)
{
    event->ignore();
}

void Combo::add(const Option &option)
{
    const QString label = option.label.isEmpty() ? option.value : option.label;
    addItem(label, QVariant::fromValue(Cell{label, option.detail}));
    setItemData(count() - 1, option.value, valueRole);
}

void Combo::setOptions(const QList<Option> &options)
{
    if (std::exchange(m_options, options) == options)
        return;
    const bool hadValue = isEditable() || count() > 0;
    const QString before = value();
    const int cursor = isEditable() ? lineEdit()->cursorPosition() : 0;
    clear();
    for (const Option &option : options)
        add(option);
    if (isEditable())
        setCurrentIndex(-1);
    if (hadValue)
        setValue(before);
    if (isEditable())
        lineEdit()->setCursorPosition(cursor);
}

QString Combo::value() const
{
    return isEditable() ? currentText() : currentData(valueRole).toString();
}

void Combo::setValue(const QString &value)
{
    if (isEditable())
        return showText(*lineEdit(), value);
    if (findData(value, valueRole) < 0)
        add({value});
    setCurrentIndex(findData(value, valueRole));
}

void Combo::paintEvent(QPaintEvent *)
{
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);
    auto cell = currentData(CellRole).value<Cell>();
    cell.tone = isEnabled() ? Tone::Text : Tone::Muted;
    if (!isEditable())
        paintCell(painter, rect().adjusted(0, 0, -18, 0), cell);
}

TextBox::TextBox(const QString &name, int leastLines, int mostLines)
{
    setAccessibleName(name);
    setFont(fontFor(Font::Mono));
    setTabChangesFocus(true);
    document()->setDocumentMargin(6);
    setViewportMargins(3, 0, 3, 0);
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        setFont(monoFontFor(text()));
        // A change of colours counts as a change of text, too.
        if (std::exchange(m_text, text()) != text())
            emit edited(m_text);
    });
    if (mostLines == 0)
        return;
    const auto fit = [this, leastLines, mostLines] {
        const int lines = int(document()->documentLayout()->documentSize().height());
        setVerticalScrollBarPolicy(lines > mostLines ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
        setFixedHeight(std::max(
            30, qCeil(std::clamp(lines, leastLines, mostLines) * std::ceil(QFontMetricsF(font()).lineSpacing())) + 15));
    };
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this, fit);
    fit();
}

void TextBox::showText(const QString &shown)
{
    if (text() == shown)
        return;
    const QSignalBlocker notAnEdit(this);
    // After an undo, the cursor belongs where the text has changed.
    const qsizetype same = std::ranges::mismatch(std::as_const(m_text), shown).in2 - shown.begin();
    setFont(monoFontFor(shown));
    setPlainText(shown);
    m_text = text();
    if (hasFocus()) {
        QTextCursor cursor = textCursor();
        cursor.setPosition(int(std::min(same, m_text.size())));
        setTextCursor(cursor);
    }
}

QString TextBox::text() const
{
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n').replace(QChar::LineSeparator, '\n');
}

} // namespace trainyard
