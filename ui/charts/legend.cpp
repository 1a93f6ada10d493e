#include "legend.h"

#include "ui/theme/theme.h"

#include <QPainter>

namespace trainyard {

constexpr int longestTitle = 220;

void Legend::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    const QList<QRect> places = placesIn(width());
    for (qsizetype i = 0; i < places.size(); ++i) {
        paintBox(painter, QRect(places[i].x(), places[i].center().y(), 12, 3), theme().series(i), {}, 1);
        painter.drawText(places[i].adjusted(18, 0, 0, 0), Qt::AlignVCenter,
                         fontMetrics().elidedText(m_titles[i], Qt::ElideMiddle, longestTitle));
    }
}

QList<QRect> Legend::placesIn(int width) const
{
    QList<QRect> places;
    QPoint next;
    for (const QString &title : m_titles) {
        const QSize size(std::min(longestTitle, fontMetrics().horizontalAdvance(title)) + 34, 22);
        if (next.x() > 0 && next.x() + size.width() > width)
            next = {0, next.y() + size.height()};
        places << QRect(next, size);
        next.rx() += size.width();
    }
    return places;
}

} // namespace trainyard
