#pragma once

#include "app/core/workspace.h"
#include "models/run/log_set.h"
#include "poller.h"

namespace trainyard {

/// Follows one run's status and logs while it is active.
class LogWatcher : public QObject
{
    Q_OBJECT

public:
    LogWatcher(WorkspacePtr workspace, QString runName, QObject *parent = nullptr);

    const Run &run() const { return m_run; }
    const LogSet &logs() const { return m_logs; }
    bool isComplete() const { return m_isComplete; }

    void setActive(bool isActive);
    void includeSystemLogs();
    void hurry() { m_poller.hurry(); }

signals:
    void runChanged();
    void logsChanged();
    void failed(const trainyard::Error &error);

private:
    const WorkspacePtr m_workspace;
    const QString m_runName;
    LogFeed::Wishes m_wishes{.endFirst = true};
    Run m_run;
    LogSet m_logs;
    bool m_isComplete = false;
    Poller m_poller;
};

} // namespace trainyard
