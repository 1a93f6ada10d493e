#include "job_draft.h"

#include "models/base/files.h"
#include "models/base/text.h"
#include "models/job/job_file.h"

#include <QFileInfo>

namespace trainyard {

static QString hashOfFile(const QString &path)
{
    return QFileInfo::exists(path) ? shortHash(readText(path)) : QString();
}

static JobDraft::State stateOfFile(const QString &path)
{
    JobDraft::State state{.path = path};
    state.origin->fileHash = hashOfFile(path); // First, so that a change in between is noticed later.
    state.job = loadJob(path);
    return state;
}

void JobDraft::open(const std::function<QString()> &locate)
{
    m_fileWork.start([locate](const std::stop_token &) { return stateOfFile(QFileInfo(locate()).absoluteFilePath()); },
                     [this](const State &opened) { startOver(opened); },
                     [this](const Error &error) { emit failed(error); });
}

void JobDraft::followFile()
{
    if (m_state.path.isEmpty())
        return emit comparedWithFile(FileChange::None);
    const QString known = m_state.origin->fileHash;
    const auto isStillAsked = [this, origin = m_state.origin, known] {
        return !m_fileWork.isRunning() && m_state.origin == origin && origin->fileHash == known;
    };
    m_following.start(
        [path = m_state.path, known](const std::stop_token &) {
            return hashOfFile(path) == known ? std::nullopt : std::optional(stateOfFile(path));
        },
        [this, isStillAsked](const std::optional<State> &newer) {
            if (!isStillAsked())
                return;
            const bool follows = newer && !isEdited();
            if (follows) {
                m_state.origin->yaml.clear(); // Or an undo would at once be followed by the file again.
                newer->origin->yaml = jobYaml(newer->job);
                replace(*newer);
                emit reread();
            }
            emit comparedWithFile(newer && !follows ? FileChange::Edited : FileChange::None);
        },
        [this, isStillAsked](const Error &error) {
            if (isStillAsked())
                emit comparedWithFile(error.kind == Error::Kind::NotFound ? FileChange::Gone : FileChange::Edited);
        });
}

void JobDraft::saveAs(const QString &path, OutsideEdits edits)
{
    m_fileWork.start(
        [job = job(), known = m_state.origin->fileHash, path, edits](const std::stop_token &) -> std::optional<State> {
            if (const QString folder = QFileInfo(path).path(); edits == OutsideEdits::Ask && !QFileInfo::exists(folder))
                throw Error(tr("The folder %1 is no longer there.").arg(withTilde(folder)),
                            tr("Choose another with Save as."));
            if (const QString hash = hashOfFile(path); edits == OutsideEdits::Ask && !hash.isEmpty() && hash != known)
                return std::nullopt;
            State saved{saveJob(job, path)};
            *saved.origin = {jobYaml(saved.job), hashOfFile(path)};
            return saved;
        },
        [this, before = job(), path](const std::optional<State> &saved) {
            if (!saved)
                return emit editedOutside(path);
            State next = m_state;
            if (std::exchange(next.path, path) == path)
                *next.origin = *saved->origin;
            else
                next.origin = saved->origin;
            next.job = job() == before ? saved->job : movedTo(job(), saved->job.folder);
            replace(next);
            emit savedAs(path);
        },
        [this](const Error &error) { emit failed(error); });
}

} // namespace trainyard
