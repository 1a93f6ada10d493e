#include "services_strip.h"

#include "models/base/text.h"
#include "ui/widgets/button.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QClipboard>
#include <QGuiApplication>

namespace trainyard {

ServicesStrip::ServicesStrip(Shell &shell) : m_shell(shell), m_workspace(shell.session().workspace())
{
    setAccessibleName(tr("Services"));
    setLayout(column({}, 2));
    hide();
}

void ServicesStrip::follow(const Run &run, bool hasServices)
{
    const QString prefix = "service.";
    QList<RunEndpoint> announced;
    for (const auto [tag, address] : run.tags.asKeyValueRange()) {
        if (tag.startsWith(prefix) && !run.isFinished())
            announced.append({tag.mid(prefix.size()), {}, address, address});
    }
    if (std::exchange(m_announced, announced) != announced)
        showAll();

    const bool polls = hasServices && !run.isFinished();
    if (std::exchange(m_isPolling, polls) == polls)
        return;
    const auto take = [this](const QList<RunEndpoint> &started) {
        if (std::exchange(m_started, started) != started)
            showAll();
        return Backlog::CaughtUp;
    };
    if (!polls) {
        m_poller.stop();
        take({});
        return;
    }
    const auto makeWork = [workspace = m_workspace, name = run.name] {
        return [=](const std::stop_token &stop) { return workspace->runs().endpoints(name, stop); };
    };
    m_poller.start(m_workspace->runs().pollInterval() * 3, makeWork, take,
                   [take](const Error &error) { take({{tr("Services"), error.message}}); });
}

void ServicesStrip::showAll()
{
    const Loopback loopback = m_workspace == m_shell.session().localWorkspace() ? Loopback::Allowed : Loopback::Refused;
    const QList<RunEndpoint> all = m_started + m_announced;
    clearLayout(layout());
    for (const RunEndpoint &service : all) {
        QList<LayoutItem> items{new IconLabel("server"), (new Label(service.name, Tone::Text, Font::Strong))->eliding(),
                                (new Label(dotted({service.status, service.details}), Tone::Muted))->eliding()};
        if (isSafeLink(service.link, loopback))
            items << named(tr("Open %1").arg(service.name), new Button(tr("Open"), {}, Button::Look::Link))
                         ->onClick([link = service.link, loopback] { openLink(link, loopback); });
        if (!service.details.isEmpty())
            items << named(tr("Copy %1").arg(service.name), new Button(tr("Copy"), {}, Button::Look::Link))
                         ->onClick([text = service.details] { QGuiApplication::clipboard()->setText(text); });
        layout()->addWidget(boxed(row(items << stretch)));
    }
    setVisible(!all.isEmpty());
}

} // namespace trainyard
