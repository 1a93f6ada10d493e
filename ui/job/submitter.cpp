#include "submitter.h"

#include "app/core/submitting.h"
#include "models/job/checks.h"

namespace trainyard {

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
    keepId(workspaceId, submission.id);
    m_progress = std::make_shared<Progress>();
    m_progress->setStage(tr("Checking"));
    m_cancellation = {};

    struct Outcome
    {
        Findings findings;
        Run run;
    };
    m_task.start(
        [workspace, submission, progress = m_progress, stop = m_cancellation.get_token()](const std::stop_token &) {
            Outcome outcome{runChecks(workspace->jobs(), submission.job, stop)};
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
        [this](const Error &error) {
            emit busyChanged();
            emit failed(error.kind == Error::Kind::Stopped ? Error(tr("Canceled. No job was created."), {}, error.kind)
                                                           : error);
        });
    emit busyChanged();
}

} // namespace trainyard
