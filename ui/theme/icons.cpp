#include "theme.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QResource>
#include <QSvgRenderer>

namespace trainyard {
namespace {

class ThemedIcon : public QIconEngine
{
public:
    ThemedIcon(QString name, Tone tone) : m_name(std::move(name)), m_tone(tone) {}

    QIconEngine *clone() const override { return new ThemedIcon(m_name, m_tone); }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode mode, QIcon::State state) override
    {
        const int side = std::min(rect.width(), rect.height());
        const QRect square(rect.x() + (rect.width() - side) / 2, rect.y() + (rect.height() - side) / 2, side, side);
        painter->drawPixmap(square, pixmap(square.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State) override
    {
        const QString colour = theme().of(mode == QIcon::Disabled ? Tone::Muted : m_tone).name();
        const QString key = m_name + colour + QString::number(size.width());
        QPixmap result;
        if (QPixmapCache::find(key, &result))
            return result;
        result = QPixmap(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        QSvgRenderer(
            QResource(":/icons/" + m_name + ".svg").uncompressedData().replace("currentColor", colour.toLatin1()))
            .render(&painter);
        painter.end();
        QPixmapCache::insert(key, result);
        return result;
    }

private:
    const QString m_name;
    const Tone m_tone;
};

} // namespace

QIcon iconFor(const QString &name, Tone tone)
{
    return name.isEmpty() ? QIcon() : QIcon(new ThemedIcon(name, tone));
}

} // namespace trainyard
