#include "state_view.h"

#include "button.h"
#include "label.h"
#include "layouts.h"

#include <QStackedLayout>

namespace trainyard {

// The action is copied, since it may well replace the remedy that holds it.
static Button *remedyButton(const Remedy &remedy, Button::Look look)
{
    return (new Button({}, {}, look))->onClick([&remedy] { std::function(remedy.action)(); });
}

StateView::StateView(QWidget *content)
    : m_stack(new QStackedLayout(this))
    , m_icon(new IconLabel({}, Tone::Muted, 28))
    , m_sentence((new Label({}, Tone::Muted))->wrapping())
    , m_button(remedyButton(m_remedy, Button::Look::Normal))
{
    m_sentence->setAlignment(Qt::AlignCenter);
    m_sentence->setMaximumWidth(520);
    m_stack->addWidget(content);
    m_stack->addWidget(
        boxed(column({stretch, row({stretch, m_icon, stretch}), row({stretch, {m_sentence, 100}, stretch}, 0),
                      row({stretch, m_button, stretch}), stretch},
                     12, {12, 4, 12, 4})));
    showLoading();
}

void StateView::showContent()
{
    m_stack->setCurrentIndex(0);
}

void StateView::showLoading()
{
    showMessage("loader", tr("Loading…"));
}

void StateView::showMessage(const QString &icon, const QString &sentence, const Remedy &remedy, Tone tone)
{
    m_remedy = remedy;
    m_icon->setIcon(icon, tone);
    m_sentence->setText(sentence);
    m_button->setLabel(remedy.label);
    m_button->setVisible(bool(remedy.action));
    m_stack->setCurrentIndex(1);
}

void StateView::showError(const Error &error, std::function<void()> retry)
{
    showMessage("triangle-alert", error.text(), {tr("Try again"), std::move(retry)}, Tone::Danger);
}

Notice::Notice(Closing closing, QMargins margins)
    : m_icon(new IconLabel)
    , m_text((new Label)->wrapping())
    , m_excerpt((new Label({}, Tone::Text, Font::Mono))->wrapping())
    , m_button(remedyButton(m_remedy, Button::Look::Link))
{
    auto *close = Button::iconOnly(tr("Dismiss"), "x", Button::Look::Link)->onClick([this] {
        m_dismissed = m_text->text();
        hide();
    });
    close->setIconName("x", Tone::Muted);
    m_button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    m_text->setMinimumHeight(20);
    m_card = new Surface(Surface::Kind::Card,
                         row({m_icon, {column({m_text, m_excerpt}, 6), 1}, m_button, close}, 10, {12, 8, 12, 8}));
    m_icon->setFixedHeight(20);
    for (QWidget *besideText : QList<QWidget *>{m_icon, m_button, close})
        m_card->layout()->setAlignment(besideText, Qt::AlignTop);
    setLayout(column({m_card}, 0, margins));

    close->setVisible(closing == Closing::ByUser);
    m_excerpt->hide();
    hide();
}

void Notice::say(Tone tone, const QString &text, const Remedy &remedy)
{
    m_remedy = remedy;
    m_card->setTone(tone);
    m_icon->setIcon(tone == Tone::Danger ? "circle-x" : tone == Tone::Warning ? "triangle-alert" : "info", tone);
    m_text->setText(text.size() > 900 ? text.left(900) + QChar(u'…') : text);
    m_button->setLabel(remedy.label);
    m_button->setVisible(bool(remedy.action));
    setVisible(!text.isEmpty());
}

void Notice::keepSaying(Tone tone, const QString &text, const Remedy &remedy)
{
    if (m_dismissed.isEmpty() || !text.startsWith(m_dismissed.chopped(1)))
        say(tone, text, remedy);
}

void Notice::setExcerpt(const QString &text)
{
    m_excerpt->say(text);
}

QString Notice::text() const
{
    return isHidden() ? QString() : m_text->text();
}

} // namespace trainyard
