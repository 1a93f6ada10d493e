#include "label.h"

#include <QHelpEvent>
#include <QPainter>
#include <QTextDocument>
#include <QToolTip>

namespace trainyard {

Label::Label(const QString &text, Tone tone, Font font) : m_tone(tone)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    setFont(fontFor(font));
    setTone(tone);
}

Label *Label::wrapping()
{
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    return this;
}

Label *Label::eliding()
{
    m_elides = true;
    return this;
}

void Label::setTone(Tone tone)
{
    m_tone = tone;
    QPalette colours;
    colours.setColor(QPalette::WindowText, theme().of(tone));
    colours.setColor(QPalette::Text, theme().of(tone));
    setPalette(colours);
}

void Label::say(const QString &text)
{
    setText(text);
    // Showing a widget that has no parent yet would open a window.
    if (parentWidget() || text.isEmpty())
        setVisible(!text.isEmpty());
}

QSize Label::minimumSizeHint() const
{
    const QSize usual = QLabel::minimumSizeHint();
    return {m_elides || wordWrap() ? std::min(usual.width(), 40) : usual.width(), usual.height()};
}

int Label::heightForWidth(int width) const
{
    const int height = QLabel::heightForWidth(width);
    return breakLongWords() ? QLabel::heightForWidth(width) : height;
}

// QLabel would cut off a URL or a path that is wider than a line. It resets this option whenever it lays out its text.
bool Label::breakLongWords() const
{
    auto *document = wordWrap() ? findChild<QTextDocument *>() : nullptr;
    if (!document || document->defaultTextOption().wrapMode() != QTextOption::WordWrap)
        return false;
    QTextOption option = document->defaultTextOption();
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    document->setDefaultTextOption(option);
    return true;
}

bool Label::event(QEvent *event)
{
    if (event->type() == QEvent::ToolTip && m_elides && sizeHint().width() > width()) {
        QToolTip::showText(static_cast<QHelpEvent *>(event)->globalPos(), plainToolTip(text()), this);
        return true;
    }
    return QLabel::event(event);
}

void Label::paintEvent(QPaintEvent *event)
{
    if (palette().color(QPalette::WindowText) != theme().of(m_tone))
        setTone(m_tone);
    if (!m_elides) {
        QLabel::paintEvent(event);
        if (breakLongWords())
            update();
        return;
    }
    QPainter painter(this);
    painter.drawText(contentsRect(), int(alignment()),
                     fontMetrics().elidedText(text().simplified(), Qt::ElideRight, contentsRect().width() + 1));
}

IconLabel::IconLabel(const QString &name, Tone tone, int side) : m_icon(iconFor(name, tone))
{
    setFixedSize(side, side);
}

void IconLabel::setIcon(const QString &name, Tone tone)
{
    m_icon = iconFor(name, tone);
    update();
}

void IconLabel::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

} // namespace trainyard
