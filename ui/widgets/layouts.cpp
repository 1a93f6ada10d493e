#include "layouts.h"

#include <QPainter>
#include <QScrollArea>

namespace trainyard {

static QBoxLayout *box(QBoxLayout::Direction direction, const QList<LayoutItem> &items, int spacing, QMargins margins)
{
    auto *layout = new QBoxLayout(direction);
    layout->setSpacing(spacing);
    layout->setContentsMargins(margins);
    for (const LayoutItem &item : items) {
        if (item.widget)
            layout->addWidget(item.widget, item.stretchFactor);
        else if (item.layout)
            layout->addLayout(item.layout, item.stretchFactor);
        else if (item.stretchFactor > 0)
            layout->addStretch(item.stretchFactor);
        else
            layout->addSpacing(item.space);
    }
    return layout;
}

QBoxLayout *row(const QList<LayoutItem> &items, int spacing, QMargins margins)
{
    return box(QBoxLayout::LeftToRight, items, spacing, margins);
}

QBoxLayout *column(const QList<LayoutItem> &items, int spacing, QMargins margins)
{
    return box(QBoxLayout::TopToBottom, items, spacing, margins);
}

QWidget *boxed(QLayout *layout)
{
    auto *widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QScrollArea *scrolling(QWidget *content)
{
    auto *area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(content);
    area->viewport()->setAutoFillBackground(false);
    content->setAutoFillBackground(false);
    return area;
}

QSplitter *split(Qt::Orientation orientation, const QList<LayoutItem> &parts)
{
    auto *splitter = new QSplitter(orientation);
    QList<int> sizes;
    for (const LayoutItem &part : parts) {
        splitter->addWidget(part.widget);
        sizes << part.stretchFactor;
    }
    splitter->setChildrenCollapsible(false);
    splitter->setSizes(sizes);
    return splitter;
}

void clearLayout(QLayout *layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (item->layout())
            clearLayout(item->layout());
        if (QWidget *widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
    }
}

Surface::Surface(Kind kind, QLayout *layout) : m_kind(kind)
{
    if (layout)
        setLayout(layout);
}

Surface *Surface::rule(Qt::Orientation orientation)
{
    auto *line = new Surface(Kind::Rule);
    orientation == Qt::Horizontal ? line->setFixedHeight(1) : line->setFixedWidth(1);
    return line;
}

void Surface::setTone(Tone tone)
{
    m_tone = tone;
    update();
}

void Surface::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const auto tint = [this](int alpha) {
        QColor colour = theme().of(m_tone);
        colour.setAlpha(alpha);
        return colour;
    };
    if (m_kind != Kind::Card)
        painter.fillRect(rect(), m_kind == Kind::Rule ? theme().border : theme().panel);
    else if (m_tone == Tone::Text)
        paintBox(painter, rect(), theme().card, theme().border, 8);
    else
        paintBox(painter, rect(), tint(14), tint(70), 8);
}

} // namespace trainyard
