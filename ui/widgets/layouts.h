#pragma once

#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QWidget>

class QScrollArea;

// Layouts that read like the screen: column({title, row({field, button}), stretch}).
namespace trainyard {

struct LayoutItem
{
    LayoutItem(QWidget *child, int factor = 0) : widget(child), stretchFactor(factor) {}
    LayoutItem(QLayout *child, int factor = 0) : layout(child), stretchFactor(factor) {}
    LayoutItem(int pixels, int factor = 0) : space(pixels), stretchFactor(factor) {}

    QWidget *widget = nullptr;
    QLayout *layout = nullptr;
    int space = 0;
    int stretchFactor = 0;
};

inline const LayoutItem stretch(0, 1);
constexpr QMargins pageMargins(20, 16, 20, 16);

QBoxLayout *row(const QList<LayoutItem> &items, int spacing = 8, QMargins margins = {});
QBoxLayout *column(const QList<LayoutItem> &items, int spacing = 8, QMargins margins = {});
/// A widget that only holds a layout, to be shown and hidden as one.
QWidget *boxed(QLayout *layout);
QScrollArea *scrolling(QWidget *content);
/// Each widget starts with the share that its stretch factor says.
QSplitter *split(Qt::Orientation orientation, const QList<LayoutItem> &parts);
/// Safe to call from a signal of one of the widgets.
void clearLayout(QLayout *layout);

/// A widget with a themed background.
class Surface : public QWidget
{
public:
    enum class Kind { Card, Panel, Rule };

    explicit Surface(Kind kind, QLayout *layout = nullptr);
    static Surface *rule(Qt::Orientation orientation);

    /// Tints a card.
    void setTone(Tone tone);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    const Kind m_kind;
    Tone m_tone = Tone::Text;
};

/// Names a widget for screen readers, which is also how tests find it.
template <typename Widget>
Widget *named(const QString &name, Widget *widget)
{
    widget->setAccessibleName(name);
    return widget;
}

} // namespace trainyard
