#include "notifier.h"

#include <QDBusConnection>
#include <QDBusPendingReply>

namespace trainyard {

void Notifier::show(const QString &title, const QString &text, std::function<void()> onClick)
{
    const QString name = "org.freedesktop.Notifications";
    const QString path = "/org/freedesktop/Notifications";
    QDBusConnection bus = QDBusConnection::sessionBus();
    if (!std::exchange(m_isListening, true))
        bus.connect({}, path, name, "ActionInvoked", this, SLOT(activate(uint)));

    QDBusMessage call = QDBusMessage::createMethodCall(name, path, name, "Notify");
    // The body is read as markup, the title as text.
    call.setArguments({"Trainyard", 0U, "trainyard", title, text.toHtmlEscaped(), QStringList{"default", tr("Open")},
                       QVariantMap(), -1});
    auto *watcher = new QDBusPendingCallWatcher(bus.asyncCall(call), this);
    connect(watcher, &QDBusPendingCallWatcher::finished, this, [this, watcher, onClick = std::move(onClick)] {
        if (const QDBusPendingReply<uint> reply = *watcher; reply.isValid())
            m_clicks.insert(reply.value(), onClick);
        watcher->deleteLater();
    });
}

void Notifier::activate(uint id)
{
    if (const auto onClick = m_clicks.take(id))
        onClick();
}

} // namespace trainyard
