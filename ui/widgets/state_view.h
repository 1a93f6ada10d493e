#pragma once

#include "models/base/error.h"
#include "ui/theme/theme.h"

#include <QWidget>

class QStackedLayout;

namespace trainyard {

class Button;
class IconLabel;
class Label;

/// One thing that the user can do about a message.
struct Remedy
{
    QString label;
    std::function<void()> action;
};

/// Shows its content, or in its place one sentence and one action.
class StateView : public QWidget
{
    Q_OBJECT

public:
    explicit StateView(QWidget *content);

    void showContent();
    void showLoading();
    void showMessage(const QString &icon, const QString &sentence, const Remedy &remedy = {}, Tone tone = Tone::Muted);
    void showError(const Error &error, std::function<void()> retry);

private:
    QStackedLayout *m_stack;
    IconLabel *m_icon;
    Label *m_sentence;
    Button *m_button;
    Remedy m_remedy;
};

/// A tinted strip with a message, hidden while it has none.
class Notice : public QWidget
{
    Q_OBJECT

public:
    enum class Closing { Never, ByUser };

    explicit Notice(Closing closing = Closing::Never, QMargins margins = {});

    void say(Tone tone, const QString &text, const Remedy &remedy = {});
    /// For a message that is repeated on a schedule: does not bring back one that the user has dismissed.
    void keepSaying(Tone tone, const QString &text, const Remedy &remedy = {});
    /// Monospaced lines below the message.
    void setExcerpt(const QString &text);
    QString text() const;

private:
    class Surface *m_card;
    IconLabel *m_icon;
    Label *m_text;
    Label *m_excerpt;
    QString m_dismissed;
    Button *m_button;
    Remedy m_remedy;
};

} // namespace trainyard
