#pragma once

#include "app/core/live/session.h"
#include "job_draft.h"

namespace trainyard {

/// Checks and submits one job at a time, whatever page is open meanwhile.
class Submitter : public QObject
{
    Q_OBJECT

public:
    Submitter(Session &session, JobDraft &draft);
    ~Submitter() override { cancel(); }

    bool isBusy() const { return m_task.isRunning(); }
    const Progress &progress() const { return *m_progress; }

    /// Does nothing while a submit is in progress.
    void submit(const Job &job, const WorkspacePtr &workspace);
    /// Has no effect once the job is being created, and then the run is still reported.
    void cancel() { m_cancellation.request_stop(); }
    /// Goes on with a submit that needed a new sign-in, unless the draft or the workspace has changed since.
    void resume();
    /// Whether the last window with this draft ended in the middle of a submit. Tells only once.
    bool takeInterruption();

signals:
    void busyChanged();
    void blocked(const trainyard::Findings &findings);
    void failed(const trainyard::Error &error);
    void submitted(const QString &workspaceId, const trainyard::Run &run, bool existedAlready);

private:
    void keepId(const QString &workspaceId, const QJsonValue &id);

    Session &m_session;
    JobDraft &m_draft;
    std::shared_ptr<Progress> m_progress = std::make_shared<Progress>();
    std::stop_source m_cancellation;
    std::optional<Job> m_awaitingSignIn;
    Task m_task;
};

} // namespace trainyard
