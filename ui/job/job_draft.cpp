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
    const State m_before;
    State m_after;
    const QString m_topic;
};

JobDraft::JobDraft(const Profile &profile) : m_store(profile.data + "/draft.json", draftFormat)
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
}

void JobDraft::save()
{
    QJsonObject stored{{"job", jobYaml(job())},
                       {"folder", job().folder},
                       {"path", m_state.path},
                       {"original_title", m_state.originalTitle}};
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
    m_history.push(new Change(*this, state, topic));
}

void JobDraft::edit(const std::function<void(Job &)> &change, const QString &topic)
{
    State next = m_state;
    change(next.job);
    next.brokenYaml.reset();
    if (next.job != job())
        replace(next, topic);
}

void JobDraft::clear()
{
    replace({.job = {.folder = QDir::homePath()}});
}

void JobDraft::cloneFrom(const Job &original, const QString &title)
{
    Job clone = asNewJob(original);
    clone.folder = clone.folder.isEmpty() ? QDir::homePath() : clone.folder;
    replace({.job = clone, .original = original, .originalTitle = title});
}

void JobDraft::open(const std::function<QString()> &locate)
{
    m_fileWork.start(
        [locate](const std::stop_token &) {
            const QString path = QFileInfo(locate()).absoluteFilePath();
            return State{loadJob(path), path};
        },
        [this](const State &opened) { replace(opened); }, [this](const Error &error) { emit failed(error); });
}

void JobDraft::saveAs(const QString &path)
{
    m_fileWork.start([before = job(), path](const std::stop_token &) { return saveJob(before, path); },
                     [this, before = job(), path](const Job &saved) {
                         State next = m_state;
                         next.path = path;
                         next.job = job() == before ? saved : movedTo(job(), saved.folder);
                         replace(next);
                         emit savedAs(path);
                     },
                     [this](const Error &error) { emit failed(error); });
}

} // namespace trainyard
