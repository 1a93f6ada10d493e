#include "submitter.h"

#include "app/core/submitting.h"
#include "models/job/checks.h"

namespace trainyard {

Submitter::Submitter(Session &session, JobDraft &draft) : m_session(session), m_draft(draft)
{
    connect(&draft, &JobDraft::changed, this, [this] { m_awaitingSignIn.reset(); });
    connect(&session, &Session::workspaceChanged, this, [this] { m_awaitingSignIn.reset(); });
    connect(this, &Submitter::busyChanged, this, [this] {
        if (!isBusy())
            takeInterruption();
    });
}

bool Submitter::takeInterruption()
{
    const bool wasSubmitting = m_draft.store().value("submitting").toBool();
    m_draft.store().setValue("submitting", QJsonValue::Undefined);
    return wasSubmitting;
}

void Submitter::resume()
{
    if (const std::optional<Job> job = m_awaitingSignIn)
        submit(*job, m_session.workspace());
}

void Submitter::keepId(const QString &workspaceId, const QJsonValue &id)
{
    m_draft.store().setValue("submission " + workspaceId, id);
}

void Submitter::submit(const Job &job, const WorkspacePtr &workspace)
{
    if (isBusy())
        return;
    // The id outlives a failure and a restart, since the attempt may have created the run all the same.
    const QString workspaceId = workspace->info().id;
    const Submission submission{withProvenanceOf(m_draft.state().original.value_or(Job()), job),
                                m_draft.store().value("submission " + workspaceId).toString(Submission::newId())};
    m_draft.save();
    m_draft.store().setValue("submitting", true);
    keepId(workspaceId, submission.id);
    m_progress = std::make_shared<Progress>();
    m_progress->setStage(tr("Checking"));
    m_cancellation = {};
    m_awaitingSignIn.reset();

    struct Outcome
    {
        Findings findings;
        Run run;
    };
    m_task.start(
        [workspace, submission, progress = m_progress, stop = m_cancellation.get_token()](const std::stop_token &) {
            Outcome outcome{runChecks(workspace->jobs(), submission.job, stop)};
            Task::waitForSaves(); // No run may exist whose id or draft a crash would lose.
            if (!anyBlocks(outcome.findings))
                outcome.run = submitJob(workspace->jobs(), submission, *progress, stop);
            return outcome;
        },
        [this, workspaceId](const Outcome &outcome) {
            emit busyChanged();
            if (anyBlocks(outcome.findings)) {
                emit blocked(outcome.findings);
                const Finding &first = outcome.findings.first();
                return emit failed(Error(tr("Not submitted: %1.").arg(first.message)));
            }
            keepId(workspaceId, QJsonValue::Undefined);
            m_session.noteSubmitted(workspaceId, outcome.run);
            emit submitted(workspaceId, outcome.run, m_progress->stage() == tr("Checking"));
        },
        [this, job, workspace](Error error) {
            if (error.kind == Error::Kind::Stopped)
                error.message = tr("Canceled. No job was created.");
            if (error.kind == Error::Kind::SignIn && workspace == m_session.workspace() && job == m_draft.job()) {
                m_awaitingSignIn = job;
                error.advice = (error.advice + ' ' + tr("The submit goes on once you have signed in.")).trimmed();
            }
            emit busyChanged();
            emit failed(error);
        });
    emit busyChanged();
}

} // namespace trainyard
