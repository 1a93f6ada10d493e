#pragma once

#include "app/core/live/document_store.h"
#include "app/core/live/draft_claim.h"
#include "models/job/job.h"

#include <QTimer>
#include <QUndoStack>

namespace trainyard {

/// The job being written. It saves itself, and every change to it can be undone.
class JobDraft : public QObject
{
    Q_OBJECT

public:
    /// What the draft began as, or was last saved as. The states that stem from it share it, so a save is not undone.
    struct Origin
    {
        QString yaml;
        QString fileHash;
    };
    struct State
    {
        Job job;
        QString path;                      ///< The job file that it was opened from or saved to.
        std::optional<QString> brokenYaml; ///< What the text view holds while that does not parse.
        std::optional<Job> original;       ///< The job of the run that it is a clone of.
        QString originalTitle;
        std::shared_ptr<Origin> origin = std::make_shared<Origin>();
    };
    enum class OutsideEdits { Ask, Overwrite };
    enum class FileChange { None, Edited, Gone };

    explicit JobDraft(const Profile &profile);
    ~JobDraft() override;

    const State &state() const { return m_state; }
    const Job &job() const { return m_state.job; }
    bool isEdited() const;
    /// The job with the folder that a clone's code came from, in place of the copy that ran.
    Job withOwnFolder() const;
    QUndoStack &history() { return m_history; }
    DocumentStore &store() { return m_store; }

    /// Consecutive changes with the same `topic` are undone as one.
    void replace(const State &state, const QString &topic = {});
    void edit(const std::function<void(Job &)> &change, const QString &topic = {});
    /// For a whole other job.
    void startOver(const State &state);
    void clear();
    void cloneFrom(const Job &original, const QString &title);
    /// `locate` runs in the background, and gives the file's path.
    void open(const std::function<QString()> &locate);
    void saveAs(const QString &path, OutsideEdits edits);
    /// Takes in what others have changed in the job file, unless the draft has changes of its own.
    void followFile();
    /// Into the store, without the usual pause after a change.
    void save();

signals:
    void changed();
    void startedOver();
    void savedAs(const QString &path);
    void editedOutside(const QString &path);
    void reread();
    /// After `followFile`: how the file has moved on without the draft.
    void comparedWithFile(trainyard::JobDraft::FileChange change);
    /// A draft with changes that no file holds has made way for another.
    void displaced();
    void failed(const trainyard::Error &error);

private:
    class Change;

    void setState(const State &state);
    void restore();

    const DraftClaim m_claim;
    DocumentStore m_store;
    State m_state;
    QUndoStack m_history;
    QTimer m_saveSoon;
    Task m_fileWork;
    Task m_following;
};

} // namespace trainyard
