#include "form.h"

#include "button.h"
#include "label.h"

#include <QKeyEvent>
#include <QLineEdit>

namespace trainyard {

QWidget *formRow(const QString &label, const QList<LayoutItem> &fields)
{
    auto *caption = new Label(label, Tone::Muted);
    caption->setFixedSize(102, 30);
    QBoxLayout *layout = row(QList<LayoutItem>{caption} + fields);
    layout->setAlignment(caption, Qt::AlignTop);
    return boxed(layout);
}

QWidget *section(const QString &title, const QList<LayoutItem> &rows)
{
    return boxed(column(QList<LayoutItem>{new Label(title, Tone::Text, Font::Heading), 2} + rows, 6));
}

FormCard::FormCard(const QString &title, const QString &action)
    : Surface(Kind::Card)
    , m_rows(column({}, 6))
    , m_status((new Label)->wrapping())
    , m_action(new Button(action, {}, Button::Look::Primary))
{
    setAccessibleName(title);
    m_action->onClick([this] {
        m_status->clear();
        emit submitted();
    });
    Button *cancel = (new Button(tr("Cancel")))->onClick([this] { dismiss(); });
    setLayout(column({(new Label(title, Tone::Text, Font::Heading))->eliding(), boxed(m_rows),
                      row({{m_status, 1}, cancel, m_action})},
                     10, {16, 12, 16, 12}));
}

QWidget *FormCard::addRow(const QString &label, const QList<LayoutItem> &fields)
{
    QWidget *added = formRow(label, fields);
    m_rows->addWidget(added);
    return added;
}

void FormCard::openIn(QLayout *slot)
{
    clearLayout(slot);
    slot->addWidget(this);
    m_earlierFocus = window()->focusWidget();
    show();
    if (auto *first = findChild<QLineEdit *>(); first && first->isVisible())
        first->setFocus();
}

void FormCard::showError(const Error &error)
{
    setBusy(false);
    m_status->setTone(Tone::Danger);
    m_status->setText(error.text());
}

void FormCard::showStatus(const QString &text)
{
    m_status->setTone(Tone::Muted);
    m_status->setText(text);
}

void FormCard::reset(const QString &status)
{
    m_task.stop();
    setBusy(false);
    showStatus(status);
}

void FormCard::setBusy(bool isBusy)
{
    m_action->setEnabled(!isBusy);
    showStatus(isBusy ? tr("Working…") : QString());
}

void FormCard::dismiss()
{
    m_task.stop();
    if (m_earlierFocus && m_earlierFocus->isVisible() && isAncestorOf(window()->focusWidget()))
        m_earlierFocus->setFocus();
    hide();
    deleteLater();
}

void FormCard::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape)
        dismiss();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        m_action->click();
    else
        Surface::keyPressEvent(event);
}

} // namespace trainyard
