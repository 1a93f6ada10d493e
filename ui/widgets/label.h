#pragma once

#include "ui/theme/theme.h"

#include <QLabel>

namespace trainyard {

/// Plain text, always: nothing from a user or a service is ever read as markup.
class Label : public QLabel
{
    Q_OBJECT

public:
    explicit Label(const QString &text = {}, Tone tone = Tone::Text, Font font = Font::Body);

    /// Both return the label, for use inside a layout expression.
    Label *wrapping();
    Label *eliding();

    void setTone(Tone tone);
    /// Hides the label while there is nothing to say.
    void say(const QString &text);
    QSize minimumSizeHint() const override;
    int heightForWidth(int width) const override;

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    /// Returns whether that changes anything.
    bool breakLongWords() const;

    Tone m_tone;
    bool m_elides = false;
};

class IconLabel : public QWidget
{
public:
    explicit IconLabel(const QString &name = {}, Tone tone = Tone::Muted, int side = 16);
    void setIcon(const QString &name, Tone tone);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QIcon m_icon;
};

} // namespace trainyard
