#pragma once

#include "app/core/live/poller.h"
#include "ui/shell/shell.h"

namespace trainyard {

/// What a running job offers: the services that Azure starts, and what the job announces in `service.NAME` tags.
class ServicesStrip : public QWidget
{
    Q_OBJECT

public:
    explicit ServicesStrip(Shell &shell);

    void follow(const Run &run, bool hasServices);

private:
    void showAll();

    Shell &m_shell;
    const WorkspacePtr m_workspace;
    QList<RunEndpoint> m_announced;
    QList<RunEndpoint> m_started;
    bool m_isPolling = false;
    Poller m_poller;
};

} // namespace trainyard
