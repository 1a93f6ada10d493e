#include "editors.h"

#include "layouts.h"
#include "table.h"

#include <QAbstractTextDocumentLayout>
#include <QCompleter>
#include <QListView>
#include <QRegularExpressionValidator>
#include <QStylePainter>
#include <QTextBlock>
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

void Combo::showPopup()
{
    view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0), 600));
    QComboBox::showPopup();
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

TextBox::TextBox(const QString &name, int leastLines, int mostLines) : m_leastLines(leastLines), m_mostLines(mostLines)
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
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this, &TextBox::fitText);
    connect(document(), &QTextDocument::contentsChanged, this, &TextBox::fitText);
    fitText();
}

// In pixels, since a line with letters from another font is taller.
void TextBox::fitText()
{
    if (m_mostLines == 0)
        return;
    const qreal line = std::ceil(QFontMetricsF(font()).lineSpacing());
    const qreal most = m_mostLines * line;
    qreal needed = -document()->documentMargin(); // The last block's height includes it.
    for (QTextBlock block = document()->begin(); block.isValid() && needed <= most; block = block.next())
        needed += blockBoundingRect(block).height();
    setVerticalScrollBarPolicy(needed > most ? Qt::ScrollBarAsNeeded : Qt::ScrollBarAlwaysOff);
    setFixedHeight(std::max(30, qCeil(std::clamp(needed, m_leastLines * line, most)) + 15));
}

// Qt does not signal the lines that a new width wraps.
void TextBox::resizeEvent(QResizeEvent *event)
{
    QPlainTextEdit::resizeEvent(event);
    fitText();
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
