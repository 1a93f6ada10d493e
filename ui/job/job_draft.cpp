#include "job_draft.h"

#include "app/core/submitting.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/job/job_file.h"

#include <QDir>

namespace trainyard {

constexpr int draftFormat = 1;

static QString hashOfFile(const QString &path)
{
    return QFileInfo::exists(path) ? shortHash(readText(path)) : QString();
}

static JobDraft::State stateOfFile(const QString &path)
{
    const QString hash = hashOfFile(path); // First, so that a change in between is noticed later.
    return {.job = loadJob(path), .path = path, .fileHash = hash};
}

class JobDraft::Change : public QUndoCommand
{
public:
    Change(JobDraft &draft, State after, QString topic)
        : m_draft(draft)
        , m_before(draft.m_state)
        , m_after(std::move(after))
        , m_topic(std::move(topic))
    {
    }

    int id() const override { return m_topic.isEmpty() ? -1 : 1; }
    void undo() override
    {
        // What is known of the file on disk is not undone.
        if (m_before.path == m_draft.m_state.path)
            m_before.fileHash = m_draft.m_state.fileHash;
        m_draft.m_isEdited = true;
        m_draft.setState(m_before);
    }
    void redo() override { m_draft.setState(m_after); }
    bool mergeWith(const QUndoCommand *command) override
    {
        const auto *next = static_cast<const Change *>(command);
        if (next->m_topic == m_topic)
            m_after = next->m_after;
        return next->m_topic == m_topic;
    }

private:
    JobDraft &m_draft;
    State m_before;
    State m_after;
    const QString m_topic;
};

JobDraft::JobDraft(const Profile &profile) : m_claim(profile), m_store(m_claim.path(), draftFormat)
{
    m_history.setUndoLimit(500);
    m_saveSoon.setSingleShot(true);
    m_saveSoon.callOnTimeout(this, &JobDraft::save);
    connect(&m_store, &DocumentStore::failed, this, &JobDraft::failed);
    restore();
}

JobDraft::~JobDraft()
{
    if (m_saveSoon.isActive())
        save();
}

void JobDraft::restore()
{
    const QJsonValue stored = m_store.value("draft");
    const QString folder = stored["folder"].toString(QDir::homePath());
    m_state = {.job = {.folder = folder},
               .path = stored["path"].toString(),
               .originalTitle = stored["original_title"].toString(),
               .fileHash = stored["file_hash"].toString()};
    m_isEdited = stored["edited"].toBool();
    if (stored["text"].isString())
        m_state.brokenYaml = stored["text"].toString();
    try {
        m_state.job = parseJob(stored["job"].toString(), folder);
        if (stored["original"].isString())
            m_state.original = parseJob(stored["original"].toString(), folder);
    } catch (const Error &) {
        m_state.brokenYaml = stored["job"].toString(); // The text view shows it, and what is wrong with it.
    }
}

void JobDraft::save()
{
    QJsonObject stored{{"job", jobYaml(job())}, {"folder", job().folder},
                       {"path", m_state.path},  {"file_hash", m_state.fileHash},
                       {"edited", m_isEdited},  {"original_title", m_state.originalTitle}};
    if (m_state.brokenYaml)
        stored["text"] = *m_state.brokenYaml;
    if (m_state.original)
        stored["original"] = jobYaml(*m_state.original);
    m_store.setValue("draft", stored);
}

void JobDraft::setState(const State &state)
{
    m_state = state;
    if (!m_saveSoon.isActive())
        m_saveSoon.start(300);
    emit changed();
}

void JobDraft::replace(const State &state, const QString &topic)
{
    m_isEdited = true;
    m_history.push(new Change(*this, state, topic));
}

void JobDraft::startOver(const State &state)
{
    const bool losesEdits = m_isEdited && !job().root.children.empty() && state.job != job();
    replace(state);
    m_isEdited = false;
    emit startedOver();
    if (losesEdits)
        emit displaced();
}

void JobDraft::edit(const std::function<void(Job &)> &change, const QString &topic)
{
    State next = m_state;
    change(next.job);
    next.brokenYaml.reset();
    if (next.job != job())
        replace(next, topic);
}

Job JobDraft::withOwnFolder() const
{
    Job own = job();
    if (const Job ran = m_state.original.value_or(Job());
        own.text("code") == ran.text("code") && !ran.text(codeFolderKey).isEmpty())
        own.setText("code", ran.text(codeFolderKey));
    return own;
}

void JobDraft::clear()
{
    startOver({.job = {.folder = QDir::homePath()}});
}

void JobDraft::cloneFrom(const Job &original, const QString &title)
{
    Job clone = asNewJob(original);
    clone.folder = clone.folder.isEmpty() ? QDir::homePath() : clone.folder;
    startOver({.job = clone, .original = original, .originalTitle = title});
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
        return emit comparedWithFile(false);
    const auto isStillAsked = [this, before = m_state] {
        return !m_fileWork.isRunning() && m_state.path == before.path && m_state.fileHash == before.fileHash;
    };
    m_following.start(
        [path = m_state.path, known = m_state.fileHash](const std::stop_token &) {
            const QString hash = hashOfFile(path);
            return hash.isEmpty() || hash == known ? std::nullopt : std::optional(stateOfFile(path));
        },
        [this, isStillAsked](const std::optional<State> &newer) {
            if (!isStillAsked())
                return;
            if (newer && !m_isEdited) {
                replace(*newer);
                m_isEdited = false;
                emit reread();
            }
            emit comparedWithFile(newer && m_isEdited);
        },
        [this, isStillAsked](const Error &) { emit comparedWithFile(isStillAsked()); }); // Opening it tells the cause.
}

void JobDraft::saveAs(const QString &path, OutsideEdits edits)
{
    m_fileWork.start(
        [before = m_state, path, edits](const std::stop_token &) -> std::optional<State> {
            if (const QString folder = QFileInfo(path).path(); edits == OutsideEdits::Ask && !QFileInfo::exists(folder))
                throw Error(tr("The folder %1 is no longer there.").arg(withTilde(folder)),
                            tr("Choose another with Save as."));
            if (const QString hash = hashOfFile(path);
                edits == OutsideEdits::Ask && !hash.isEmpty() && hash != before.fileHash)
                return std::nullopt;
            return State{.job = saveJob(before.job, path), .fileHash = hashOfFile(path)};
        },
        [this, before = job(), path](const std::optional<State> &saved) {
            if (!saved)
                return emit editedOutside(path);
            State next = m_state;
            next.path = path;
            next.fileHash = saved->fileHash;
            next.job = job() == before ? saved->job : movedTo(job(), saved->job.folder);
            replace(next);
            m_isEdited = job() != saved->job;
            emit savedAs(path);
        },
        [this](const Error &error) { emit failed(error); });
}

} // namespace trainyard
