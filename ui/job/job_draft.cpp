#include "job_draft.h"

#include "app/core/submitting.h"
#include "models/job/job_file.h"

#include <QDir>

namespace trainyard {

constexpr int draftFormat = 1;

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
    void undo() override { m_draft.setState(m_before); }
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
               .originalTitle = stored["original_title"].toString()};
    if (stored["text"].isString())
        m_state.brokenYaml = stored["text"].toString();
    try {
        m_state.job = parseJob(stored["job"].toString(), folder);
        if (stored["original"].isString())
            m_state.original = parseJob(stored["original"].toString(), folder);
    } catch (const Error &) {
        m_state.brokenYaml = stored["job"].toString(); // The text view shows it, and what is wrong with it.
    }
    *m_state.origin = {stored["edited"].toBool() ? QString() : jobYaml(job()), stored["file_hash"].toString()};
}

void JobDraft::save()
{
    QJsonObject stored{{"job", jobYaml(job())}, {"folder", job().folder},
                       {"path", m_state.path},  {"file_hash", m_state.origin->fileHash},
                       {"edited", isEdited()},  {"original_title", m_state.originalTitle}};
    if (m_state.brokenYaml)
        stored["text"] = *m_state.brokenYaml;
    if (m_state.original)
        stored["original"] = jobYaml(*m_state.original);
    m_store.setValue("draft", stored);
}

bool JobDraft::isEdited() const
{
    return m_state.brokenYaml || jobYaml(job()) != m_state.origin->yaml;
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
    m_history.push(new Change(*this, state, topic));
}

void JobDraft::startOver(const State &state)
{
    const bool losesEdits = isEdited() && !job().root.children.empty() && state.job != job();
    state.origin->yaml = jobYaml(state.job);
    replace(state);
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

} // namespace trainyard
