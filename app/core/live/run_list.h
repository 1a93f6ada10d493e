#pragma once

#include "app/core/workspace.h"
#include "models/run/run_filter.h"
#include "poller.h"

#include <QDeadlineTimer>

#include <list>
#include <mutex>

namespace trainyard {

/// All of a workspace's runs: from the cache at once, then kept up to date.
class RunList : public QObject
{
    Q_OBJECT

public:
    explicit RunList(WorkspacePtr workspace, QObject *parent = nullptr);
    ~RunList() override;

    QList<RunPtr> runs() const { return m_runs; }
    RunPtr find(const QString &name) const;
    QList<Run> childrenOf(const QString &name) const;
    bool hasLoaded() const { return m_updated.isValid(); }
    QDateTime updated() const { return m_updated; }
    const std::optional<Error> &problem() const { return m_problem; }

    /// In the background only the active runs are followed.
    void setForeground(bool isForeground);
    /// Lists everything again.
    void refresh();
    /// Lists the runs created of late, now.
    void lookForNew();
    /// Takes in what someone else has learned.
    void note(const Run &run);
    /// Returns the run as it then is, or nothing if it is gone.
    using Action = std::function<std::optional<Run>(RunService &, const QString &name, const std::stop_token &)>;
    /// Does something to each of the runs, in the background. One that fails does not hold up the others.
    void apply(const QList<Run> &runs, const Action &action, const Task::OnError &onError);

signals:
    void changed();
    void stateChanged();
    void runChanged(const trainyard::Run &before, const trainyard::Run &after);

private:
    struct Round
    {
        bool listed = false;
        QDateTime began;
        std::optional<QSet<QString>> allNames;
    };

    void startPolling();
    std::function<Round(const std::stop_token &)> nextRound();
    Backlog finishRound(const Round &round);
    void merge(const QList<RunPtr> &runs);
    void take(const QString &name, const std::optional<Run> &run);
    void removeIf(const std::function<bool(const Run &)> &isGone);
    void save();

    const WorkspacePtr m_workspace;
    QList<RunPtr> m_runs;
    QHash<QString, qsizetype> m_positions;
    QDateTime m_updated;
    QDateTime m_listed; ///< Not valid when a full listing is due.
    QDeadlineTimer m_nextListing;
    qsizetype m_nextActive = 0;
    std::optional<Error> m_problem;
    bool m_isForeground = true;
    bool m_isUnsaved = false;
    bool m_hasNews = false;
    QTimer m_announcement;
    std::list<Task> m_actions;
    /// Actions take turns, or the answer to an earlier one could overwrite that to a later one.
    const std::shared_ptr<std::mutex> m_turn = std::make_shared<std::mutex>();
    Task m_loading;
    Poller m_poller;
};

} // namespace trainyard
