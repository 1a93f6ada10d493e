#pragma once

#include "menus.h"
#include "ui/theme/theme.h"

#include <QPushButton>

class QButtonGroup;

namespace trainyard {

class Button : public QPushButton
{
    Q_OBJECT

public:
    enum class Look { Normal, Primary, Danger, Flat, Link, Navigation, Segment, Fold };

    explicit Button(const QString &text, const QString &icon = {}, Look look = Look::Normal);
    /// Shows the icon alone; the text is its tool tip and its accessible name.
    static Button *iconOnly(const QString &text, const QString &icon, Look look = Look::Flat);

    /// These return the button, for use inside a layout expression.
    Button *onClick(std::function<void()> action);
    Button *toggling(std::function<void(bool)> action);
    /// `fill` builds the menu afresh each time it opens.
    Button *withMenu(FillMenu fill);

    void setLabel(const QString &text);
    QString label() const { return m_label; }
    void setIconName(const QString &icon, std::optional<Tone> tone = {});
    /// Muted text: a shortcut at the far end of a navigation button, or a summary after any other.
    void setDetail(const QString &detail);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    bool hitButton(const QPoint &position) const override { return rect().contains(position); }

private:
    bool hasArrow() const { return m_hasMenu && m_look == Look::Normal && !m_label.isEmpty(); }
    int padding() const;
    Tone tone() const;
    void paintBackground(QPainter &painter) const;

    const Look m_look;
    QString m_label;
    QString m_icon;
    std::optional<Tone> m_iconTone;
    QString m_detail;
    bool m_hasMenu = false;
};

/// A row of choices of which one is on.
class Segmented : public QWidget
{
    Q_OBJECT

public:
    explicit Segmented(const QStringList &labels);

    int current() const;
    void setCurrent(int index);

signals:
    /// By the user.
    void chosen(int index);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QButtonGroup *m_group;
    bool m_isChoosingItself = false;
};

} // namespace trainyard
