#include "run_list.h"

#include "app/core/cache.h"

namespace trainyard {

// In units of the workspace's poll interval: on Azure, 10 s for active runs and a minute for new ones.
constexpr int activeEvery = 10;
constexpr int listingEvery = 60;
constexpr qsizetype mostActivePerRound = 50;
constexpr qint64 clockSlackSeconds = 600;

static QString cachePath(const Workspace &workspace)
{
    return workspace.info().cacheFolder + "/runs.cache";
}

static QList<RunPtr> listed(const QList<Run> &runs)
{
    QList<RunPtr> pointers(runs.size());
    std::ranges::transform(runs, pointers.begin(), [](const Run &run) { return std::make_shared<ListedRun>(run); });
    return pointers;
}

RunList::RunList(WorkspacePtr workspace, QObject *parent) : QObject(parent), m_workspace(std::move(workspace))
{
    m_announcement.setSingleShot(true);
    m_announcement.callOnTimeout(this, &RunList::changed);
    m_loading.start(
        [path = cachePath(*m_workspace)](const std::stop_token &) {
            const Dated<QList<Run>> cached = readCache<QList<Run>>(path);
            return Dated<QList<RunPtr>>{listed(cached.value), cached.fetched};
        },
        [this](const Dated<QList<RunPtr>> &cached) {
            const QList<RunPtr> noted = m_runs;
            {
                const QSignalBlocker nothingNew(this);
                merge(cached.value + noted);
            }
            m_isUnsaved = !noted.isEmpty();
            m_updated = cached.fetched;
            m_announcement.stop();
            emit changed();
            emit stateChanged();
            startPolling();
        },
        [this](const Error &) { startPolling(); });
}

RunList::~RunList()
{
    save();
}

QList<Run> RunList::childrenOf(const QString &name) const
{
    QList<Run> children;
    for (const RunPtr &run : m_runs) {
        if (run->parent == name)
            children << *run;
    }
    return children;
}

RunPtr RunList::find(const QString &name) const
{
    return m_runs.value(m_positions.value(name, -1));
}

void RunList::setForeground(bool isForeground)
{
    if (!std::exchange(m_isForeground, isForeground) && isForeground)
        m_poller.hurry();
}

void RunList::refresh()
{
    m_listed = {};
    m_poller.hurry();
}

void RunList::lookForNew()
{
    m_hasNews = true;
    m_poller.hurry();
}

void RunList::startPolling()
{
    m_poller.start(
        m_workspace->runs().pollInterval() * activeEvery, [this] { return nextRound(); },
        [this](const Round &round) { return finishRound(round); },
        [this](const Error &error) {
            m_problem = error;
            emit stateChanged();
        });
}

std::function<RunList::Round(const std::stop_token &)> RunList::nextRound()
{
    const bool lists =
        std::exchange(m_hasNews, false) || (m_isForeground && (!m_listed.isValid() || m_nextListing.hasExpired()));
    QStringList active;
    for (const RunPtr &run : std::as_const(m_runs)) {
        if (!run->isFinished() && (!lists || m_listed.isValid()))
            active << run->name;
    }
    // More active runs than that take turns.
    m_nextActive = m_nextActive < active.size() ? m_nextActive : 0;
    active = active.mid(std::exchange(m_nextActive, m_nextActive + mostActivePerRound), mostActivePerRound);

    return [this, workspace = m_workspace, lists, active,
            since = m_listed.addSecs(-clockSlackSeconds)](const std::stop_token &stop) {
        Round round{lists, QDateTime::currentDateTimeUtc()};
        const auto deliver = [&](const QList<Run> &runs) {
            Task::post(stop, [this, pointers = listed(runs)] { merge(pointers); });
        };
        // First, so that a run that cannot be fetched does not hide new ones.
        if (lists) {
            QSet<QString> names;
            workspace->runs().list(
                since,
                [&](const QList<Run> &runs) {
                    std::ranges::for_each(runs, [&names](const Run &run) { names.insert(run.name); });
                    deliver(runs);
                },
                stop);
            round.allNames = since.isValid() ? std::nullopt : std::optional(names);
        }
        parallelFor(active.size(), 4, stop, [&](qsizetype i, const std::stop_token &token) {
            try {
                deliver({workspace->runs().get(active[i], token)});
            } catch (const Error &error) {
                if (error.kind != Error::Kind::NotFound)
                    throw;
                Task::post(stop, [this, name = active[i]] { take(name, std::nullopt); });
            }
        });
        return round;
    };
}

Backlog RunList::finishRound(const Round &round)
{
    if (round.allNames) {
        const QDateTime tooNew = round.began.addSecs(-clockSlackSeconds);
        removeIf([&](const Run &run) {
            return !round.allNames->contains(run.name) && (run.isFinished() || run.created < tooNew);
        });
    }
    m_updated = round.began;
    m_problem.reset();
    if (round.listed) {
        m_listed = round.began;
        m_nextListing = QDeadlineTimer(m_workspace->runs().pollInterval() * listingEvery);
        save();
    }
    if (m_announcement.isActive()) {
        m_announcement.stop();
        emit changed();
    }
    emit stateChanged();
    return Backlog::CaughtUp;
}

void RunList::merge(const QList<RunPtr> &runs)
{
    for (const RunPtr &run : runs) {
        const RunPtr known = find(run->name);
        // An answer that was on its way while the run ended must not bring it back to life.
        if (known
            && (static_cast<const Run &>(*known) == *run
                || (known->isFinished() && !run->isFinished() && known->created == run->created)))
            continue;
        if (known) {
            m_runs[m_positions.value(run->name)] = run;
            emit runChanged(*known, *run);
        } else {
            m_positions.insert(run->name, m_runs.size());
            m_runs << run;
        }
        m_isUnsaved = true;
        if (!m_announcement.isActive())
            m_announcement.start(int(m_runs.size() / 200)); // A long list is sorted again less often.
    }
}

void RunList::removeIf(const std::function<bool(const Run &)> &isGone)
{
    if (m_runs.removeIf([&isGone](const RunPtr &run) { return isGone(*run); }) == 0)
        return;
    m_positions.clear();
    for (qsizetype i = 0; i < m_runs.size(); ++i)
        m_positions.insert(m_runs.at(i)->name, i);
    m_isUnsaved = true;
    m_announcement.start(0);
}

void RunList::note(const Run &run)
{
    merge(listed({run}));
}

void RunList::take(const QString &name, const std::optional<Run> &run)
{
    run ? note(*run) : removeIf([&name](const Run &each) { return each.name == name; });
}

void RunList::apply(const QList<Run> &runs, const Action &action, const Task::OnError &onError)
{
    m_actions.remove_if([](const Task &task) { return !task.isRunning(); });
    m_actions.emplace_back().start(
        [this, workspace = m_workspace, turn = m_turn, runs, action, onError](const std::stop_token &stop) {
            const std::scoped_lock lock(*turn);
            parallelFor(runs.size(), 4, stop, [&](qsizetype i, const std::stop_token &token) {
                try {
                    Task::post(stop, [this, name = runs[i].name,
                                      after = action(workspace->runs(), runs[i].name, token)] { take(name, after); });
                } catch (const Error &error) {
                    Task::post(stop, [onError, error] { onError(error); });
                }
            });
        },
        [] {}, onError);
}

void RunList::save()
{
    if (!std::exchange(m_isUnsaved, false) || !m_updated.isValid())
        return;
    Task::inOrder([path = cachePath(*m_workspace), pointers = m_runs, updated = m_updated] {
        QList<Run> runs(pointers.size());
        std::ranges::transform(pointers, runs.begin(), [](const RunPtr &run) -> Run { return *run; });
        writeCache(path, Dated<QList<Run>>{runs, updated});
    });
}

} // namespace trainyard
