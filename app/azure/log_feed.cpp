#include "log_feed.h"

#include "app/core/cache.h"
#include "app/core/file_lock.h"
#include "models/base/text.h"

#include <QDir>

namespace trainyard::azure {

using namespace std::chrono_literals;

constexpr qint64 bytesPerSync = 32 << 20;
constexpr qint64 firstRequestBytes = 1 << 20;
constexpr qint64 endBytes = 256 << 10;
constexpr qint64 overlapBytes = 24; // Fetched again, to notice a log that was overwritten.

bool hasSettled(const Run &run)
{
    return run.isFinished() && (!run.ended.isValid() || run.ended.secsTo(QDateTime::currentDateTimeUtc()) > 300);
}

AzureLogFeed::AzureLogFeed(ConnectionPtr connection, RunService &runs, QString runName, QString folder)
    : m_connection(std::move(connection))
    , m_runs(runs)
    , m_runName(std::move(runName))
    , m_folder(std::move(folder))
{
}

// One file for each time the service started the log afresh. The last is the current one, and may not exist yet.
QStringList AzureLogFeed::spoolsOf(const QString &name) const
{
    const QString stem = m_folder + '/' + shortHash(name) + '.';
    QStringList paths{stem + '0'};
    while (QFileInfo::exists(stem + QString::number(paths.size())))
        paths << stem + QString::number(paths.size());
    return paths;
}

LogFeed::State AzureLogFeed::state(Backlog backlog, bool endFirst) const
{
    State result{m_record.run, {}, backlog};
    for (const QString &name : m_record.names) {
        const QStringList spools = spoolsOf(name);
        for (const QString &spool : spools) {
            const bool onlyTheEnd = endFirst && QFileInfo::exists(spool + ".end");
            result.logs.append({name, onlyTheEnd ? spool + ".end" : spool, spool != spools.last(), onlyTheEnd,
                                m_record.unavailable.contains(name)});
        }
    }
    return result;
}

LogFeed::State AzureLogFeed::cached()
{
    m_record = readCache<Record>(m_folder + "/record").value;
    return state(Backlog::More, true);
}

QJsonObject AzureLogFeed::details(const std::stop_token &stop) const
{
    return m_connection->history(stop)
        .find("runs/" + m_connection->sourceOf(m_runName, stop) + "/details", stop)
        .value_or(QJsonObject());
}

void AzureLogFeed::refreshRun(const QJsonObject &details, const std::stop_token &stop)
{
    const Run before = m_record.run;
    if (runStatusFrom(details["status"].toString()) == before.status && !m_nextRunRefresh.hasExpired())
        return;
    m_nextRunRefresh = QDeadlineTimer(10s);
    Run &run = m_record.run = m_runs.get(m_runName, stop);
    const auto noted = [&](const QDateTime &known, RunStatus from, RunStatus to) {
        return !known.isValid() && before.status == from && run.status == to ? QDateTime::currentDateTimeUtc() : known;
    };
    run.queued = noted(before.queued, RunStatus::Preparing, RunStatus::Queued);
    run.finalizing = noted(before.finalizing, RunStatus::Running, RunStatus::Finalizing);
}

AzureLogFeed::Outcome AzureLogFeed::fetch(const QString &name, const QUrl &link, qint64 budget, bool endFirst,
                                          const std::stop_token &stop) const
{
    const Container blob([&](bool fresh, const std::stop_token &token) {
        return Container::Access{fresh ? QUrl(details(token).value("logFiles")[name].toString()) : link};
    });
    const QStringList spools = spoolsOf(name);
    QFile spool(spools.last());
    openFile(spool, QIODevice::ReadWrite | QIODevice::Unbuffered);
    const qint64 have = spool.size();
    const qint64 from = std::max<qint64>(0, have - overlapBytes);
    spool.seek(from);
    const QByteArray overlap = spool.readAll();

    StoredFile::Piece piece;
    try {
        piece = blob.read({}, from, have == 0 ? firstRequestBytes : budget, stop);
    } catch (const Error &error) {
        if (error.kind != Error::Kind::NotFound)
            throw;
        return Outcome::Missing;
    }
    // A log that is being rewritten can be empty for a moment, which says nothing yet.
    if (piece.fileSize == 0)
        return Outcome::Nothing;
    const QString end = spool.fileName() + ".end";
    if (!piece.bytes.startsWith(overlap)) {
        QFile::remove(end);
        writeFile(spools.first().chopped(1) + QString::number(spools.size()), "");
        return Outcome::Behind;
    }
    writeAll(spool, QByteArrayView(piece.bytes).sliced(overlap.size()));
    if (spool.size() >= piece.fileSize) {
        QFile::remove(end);
        return spool.size() > have ? Outcome::Gained : Outcome::Nothing;
    }
    if (endFirst && have == 0 && piece.fileSize > bytesPerSync / 4) {
        const QByteArray last = blob.read({}, piece.fileSize - endBytes, endBytes, stop).bytes;
        writeFile(end, last.mid(last.indexOf('\n') + 1));
    }
    return Outcome::Behind;
}

void AzureLogFeed::dropWhatIsDamaged()
{
    const bool isWhole =
        !m_record.run.name.isEmpty() && std::ranges::all_of(m_record.complete.keys(), [this](const QString &name) {
            return QFileInfo(spoolsOf(name).last()).size() == m_record.complete[name];
        });
    if (isWhole)
        return;
    m_record = {};
    m_drained.clear();
    for (const QFileInfo &spool : QDir(m_folder).entryInfoList({"*.[0-9]*"}, QDir::Files))
        QFile::remove(spool.filePath());
}

LogFeed::State AzureLogFeed::sync(const Wishes &wishes, const std::stop_token &stop)
{
    const FileLock lock(m_folder + "/record", stop);
    const Record stored = m_record = readCache<Record>(m_folder + "/record").value;
    dropWhatIsDamaged();
    const auto wanted = [&] {
        QStringList names = m_record.names;
        names.removeIf([&](const QString &name) {
            return m_record.complete.contains(name) || (!wishes.systemLogs && name.startsWith("system_logs/"));
        });
        return names;
    };
    if (!m_record.complete.isEmpty() && wanted().isEmpty())
        return state(Backlog::Complete, wishes.endFirst);

    const QJsonObject listed = details(stop);
    refreshRun(listed, stop);
    // The list of logs is whole only if it was made after the run was over.
    const bool isOver = m_record.run.isFinished() && isFinal(runStatusFrom(listed["status"].toString("Completed")));
    const QJsonObject links = listed["logFiles"].toObject();
    m_record.names += links.keys();
    m_record.names.removeDuplicates();
    if (stored.run.name.isEmpty())
        writeCache(m_folder + "/record", Dated<Record>{m_record, QDateTime::currentDateTimeUtc()});

    QStringList names = wanted();
    names.removeIf([&](const QString &name) { return !links.contains(name) || m_drained.contains(name); });
    std::vector<Outcome> outcomes(names.size());
    const qint64 budget = std::max(firstRequestBytes, bytesPerSync / std::max<qsizetype>(1, names.size()));
    parallelFor(names.size(), 16, stop, [&](qsizetype i, const std::stop_token &token) {
        outcomes[i] = fetch(names.at(i), QUrl(links[names.at(i)].toString()), budget, wishes.endFirst, token);
    });

    bool isQuiet = true;
    for (qsizetype i = 0; i < names.size(); ++i) {
        const bool isSettled = isOver && hasSettled(m_record.run) && outcomes[i] != Outcome::Behind;
        const bool isDrained =
            isSettled || (isOver && (outcomes[i] == Outcome::Nothing || outcomes[i] == Outcome::Missing));
        isQuiet = isQuiet && isDrained;
        if (isDrained)
            m_drained.insert(names[i]);
        if (isSettled)
            m_record.complete.insert(names[i], QFileInfo(spoolsOf(names[i]).last()).size());
        if (outcomes[i] == Outcome::Missing && isOver)
            m_record.unavailable.insert(names[i]);
    }
    if (m_record != stored)
        writeCache(m_folder + "/record", Dated<Record>{m_record, QDateTime::currentDateTimeUtc()});
    const bool isBehind = std::ranges::count(outcomes, Outcome::Behind) > 0;
    return state(isBehind ? Backlog::More : isOver && isQuiet ? Backlog::Complete : Backlog::CaughtUp, wishes.endFirst);
}

} // namespace trainyard::azure
