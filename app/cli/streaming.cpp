#include "streaming.h"

#include "app/core/task.h"
#include "console.h"
#include "models/base/files.h"
#include "models/base/tr.h"

#include <QDeadlineTimer>

namespace trainyard::cli {
namespace {

class LogPrinter
{
public:
    void printNew(const LogFile &log, bool withLabel, bool isLastCall)
    {
        QFile file(log.path);
        Position &position = m_positions[log.path];
        const QByteArray label = withLabel ? '[' + log.label().toUtf8() + "] " : QByteArray();
        if (file.size() > position.offset) {
            openFile(file, QIODevice::ReadOnly | QIODevice::Unbuffered);
            file.seek(position.offset);
            for (QByteArray block; !(block = file.read(1 << 20)).isEmpty(); position.offset += block.size()) {
                const qsizetype end = block.lastIndexOf('\n') + 1;
                if (end > 0)
                    print(label, std::exchange(position.openLine, {}) + block.first(end));
                position.openLine += block.sliced(end);
            }
        }
        if ((isLastCall || log.overwritten) && !position.openLine.isEmpty())
            print(label, std::exchange(position.openLine, {}) + '\n');
    }

private:
    struct Position
    {
        qint64 offset = 0;
        QByteArray openLine;
    };

    static void print(const QByteArray &label, QByteArray lines)
    {
        if (!label.isEmpty())
            lines = label + lines.chopped(1).replace('\n', '\n' + label) + '\n';
        printResult(lines);
    }

    QHash<QString, Position> m_positions;
};

// A long run should survive a lost connection; only a long outage ends the stream.
LogFeed::State syncPatiently(LogFeed &feed, std::chrono::milliseconds interval)
{
    bool hasTold = false;
    for (const QDeadlineTimer patience(std::chrono::minutes(10));; sleepFor(interval, {})) {
        try {
            return feed.sync({}, {});
        } catch (const Error &error) {
            if (error.kind != Error::Kind::Network || patience.hasExpired())
                throw;
            if (!std::exchange(hasTold, true))
                printNote(Tr::tr("%1 Trying again for up to ten minutes.").arg(error.message));
        }
    }
}

} // namespace

Run streamLogs(RunService &runs, const QString &name, bool hasSeveralRanks)
{
    const std::unique_ptr<LogFeed> feed = runs.followLogs(name);
    LogPrinter printer;
    QStringList told;
    const auto tellOnce = [&told](const QString &note) {
        if (!told.contains(note))
            printNote(told.emplace_back(note));
    };
    std::optional<RunStatus> status;
    for (LogFeed::State state = feed->sync({}, {});; state = syncPatiently(*feed, runs.pollInterval())) {
        std::ranges::for_each(state.run.notes, tellOnce);
        state.logs.removeIf([](const LogFile &log) { return log.name.startsWith("system_logs/"); });
        std::ranges::sort(state.logs, &LogFile::listsBefore);
        if (!state.run.isFinished() && std::exchange(status, state.run.status) != state.run.status)
            printNote(runStatusLabel(state.run.status)
                      + (state.logs.isEmpty() ? Tr::tr("; waiting for logs") : QString()));
        hasSeveralRanks = hasSeveralRanks || std::ranges::count_if(state.logs, &LogFile::isProcessOutput) > 1;
        for (const LogFile &log : std::as_const(state.logs)) {
            printer.printNew(log, hasSeveralRanks || !log.isProcessOutput(), state.backlog == Backlog::Complete);
            if (log.unavailable)
                tellOnce(Tr::tr("The log %1 is unavailable.").arg(log.name));
        }
        if (state.backlog == Backlog::Complete)
            return state.run;
        if (state.backlog == Backlog::CaughtUp)
            sleepFor(runs.pollInterval(), {});
    }
}

} // namespace trainyard::cli
