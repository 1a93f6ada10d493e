#pragma once

#include <QHash>
#include <QObject>

#include <functional>

namespace trainyard {

/// Desktop notifications, through the freedesktop.org service.
class Notifier : public QObject
{
    Q_OBJECT

public:
    void show(const QString &title, const QString &text, std::function<void()> onClick);

private slots:
    void activate(uint id);

private:
    QHash<uint, std::function<void()>> m_clicks;
    bool m_isListening = false;
};

} // namespace trainyard
