#include "button.h"

#include "layouts.h"

#include <QButtonGroup>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>

namespace trainyard {

constexpr int iconSide = 16;

Button::Button(const QString &text, const QString &icon, Look look) : m_look(look), m_icon(icon)
{
    setLabel(text);
    setAutoDefault(false);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setFont(fontFor(look == Look::Primary || look == Look::Fold ? Font::Strong : Font::Body));
    const bool fills = look == Look::Navigation || look == Look::Fold;
    setSizePolicy(fills || look == Look::Primary ? QSizePolicy::Preferred : QSizePolicy::Maximum, QSizePolicy::Fixed);
    if (look == Look::Link || look == Look::Fold)
        setCursor(Qt::PointingHandCursor);
}

Button *Button::iconOnly(const QString &text, const QString &icon, Look look)
{
    auto *button = new Button({}, icon, look);
    button->setAccessibleName(text);
    button->setToolTip(text);
    return button;
}

Button *Button::onClick(std::function<void()> action)
{
    connect(this, &QAbstractButton::clicked, this, std::move(action));
    return this;
}

Button *Button::toggling(std::function<void(bool)> action)
{
    setCheckable(true);
    connect(this, &QAbstractButton::clicked, this, std::move(action));
    return this;
}

Button *Button::withMenu(FillMenu fill)
{
    m_hasMenu = true;
    return onClick([this, fill = std::move(fill)] {
        popUpMenu(this, mapToGlobal(QPoint(0, height() + 2)), [&](QMenu &menu) {
            menu.setMinimumWidth(width());
            fill(menu);
        });
    });
}

void Button::setLabel(const QString &text)
{
    m_label = text.simplified();
    setText(menuText(text));
}

void Button::setIconName(const QString &icon, std::optional<Tone> tone)
{
    m_icon = icon;
    m_iconTone = tone;
    update();
}

void Button::setDetail(const QString &detail)
{
    m_detail = detail.simplified();
    updateGeometry();
    update();
}

int Button::padding() const
{
    return m_look == Look::Link || m_look == Look::Fold ? 0
           : m_label.isEmpty()                          ? 7
           : m_look == Look::Navigation                 ? 10
                                                        : 12;
}

QSize Button::sizeHint() const
{

    const int icons = (m_icon.isEmpty() ? 0 : iconSide + (m_label.isEmpty() ? 0 : 6)) + (hasArrow() ? 18 : 0);
    const int height = m_look == Look::Link         ? 20
                       : m_look == Look::Fold       ? 40
                       : m_look == Look::Navigation ? standardRowHeight
                       : m_look == Look::Segment    ? 28
                                                    : 30;
    return {2 * padding() + icons + fontMetrics().horizontalAdvance(m_label) + !m_label.isEmpty(), height};
}

QSize Button::minimumSizeHint() const
{
    const bool mayElide = m_look == Look::Link || m_look == Look::Navigation || m_look == Look::Fold;
    return mayElide ? sizeHint().boundedTo({80, 100}) : sizeHint();
}

Tone Button::tone() const
{
    if (!isEnabled())
        return Tone::Muted;
    if (m_look == Look::Flat)
        return isChecked() ? Tone::Accent : underMouse() ? Tone::Text : Tone::Muted;
    return m_look == Look::Primary  ? Tone::OnAccent
           : m_look == Look::Danger ? Tone::Danger
           : m_look == Look::Link   ? Tone::Accent
                                    : Tone::Text;
}

void Button::paintBackground(QPainter &painter) const
{
    const bool isHot = isEnabled() && (underMouse() || isDown());
    const bool isFramed = m_look == Look::Normal || m_look == Look::Danger;
    if (m_look == Look::Primary)
        paintBox(painter, rect(), !isEnabled() ? theme().border : isHot ? theme().accent.lighter(112) : theme().accent);
    else if (m_look != Look::Link && m_look != Look::Fold)
        paintBox(painter, rect(),
                 isChecked() ? theme().selected
                 : isHot     ? theme().hover
                 : isFramed  ? theme().window
                             : QColor(),
                 isFramed ? theme().border : QColor(), m_look == Look::Segment ? cornerRadius - 1 : cornerRadius);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        paintBox(painter, m_look == Look::Primary ? rect().adjusted(2, 2, -2, -2) : rect(), {},
                 m_look == Look::Primary ? theme().onAccent : theme().accent);
}

void Button::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintBackground(painter);
    painter.setOpacity(isEnabled() ? 1 : disabledOpacity);
    const bool startsLeft = m_look == Look::Navigation || m_look == Look::Fold || m_look == Look::Link;
    const int inset = padding() + (startsLeft ? 0 : std::max(0, width() - sizeHint().width()) / 2);
    QRect area = rect().adjusted(inset, 0, -inset, 0);
    if (!m_icon.isEmpty()) {
        iconFor(m_icon, m_iconTone.value_or(tone())).paint(&painter, {area.x(), 0, iconSide, height()});
        area.setLeft(area.x() + iconSide + (m_look == Look::Navigation ? 8 : 6));
    }
    if (hasArrow())
        iconFor("chevron-down", Tone::Muted).paint(&painter, {area.right() - 11, 0, 14, height()});
    QRect used;
    painter.setPen(theme().of(tone()));
    painter.drawText(area, Qt::AlignVCenter, fontMetrics().elidedText(m_label, Qt::ElideRight, area.width() + 1),
                     &used);
    area.setLeft(used.right() + 8);
    painter.setFont(fontFor(Font::Body));
    painter.setPen(theme().muted);
    painter.drawText(area, Qt::AlignVCenter | (m_look == Look::Navigation ? Qt::AlignRight : Qt::AlignLeft),
                     painter.fontMetrics().elidedText(m_detail, Qt::ElideRight, area.width()));
}

void Button::keyPressEvent(QKeyEvent *event)
{
    event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter ? click() : QPushButton::keyPressEvent(event);
}

Segmented::Segmented(const QStringList &labels) : m_group(new QButtonGroup(this))
{
    setLayout(row({}, 0, {1, 1, 1, 1}));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    for (const QString &label : labels) {
        auto *button = new Button(label, {}, Button::Look::Segment);
        button->setCheckable(true);
        button->setAutoExclusive(true);
        button->setFocusPolicy(Qt::NoFocus);
        m_group->addButton(button, layout()->count());
        layout()->addWidget(button);
    }
    // Tab stops at the choice that is on, and the arrow keys change it, which is no click.
    connect(m_group, &QButtonGroup::idToggled, this, [this](int index, bool isOn) {
        m_group->button(index)->setFocusPolicy(isOn ? Qt::TabFocus : Qt::NoFocus);
        if (isOn && !m_isChoosingItself)
            emit chosen(index);
    });
    setCurrent(0);
}

int Segmented::current() const
{
    return m_group->checkedId();
}

void Segmented::setCurrent(int index)
{
    const QScopedValueRollback itself(m_isChoosingItself, true);
    m_group->button(index)->setChecked(true);
}

void Segmented::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    paintBox(painter, rect(), theme().window, theme().border);
}

} // namespace trainyard
