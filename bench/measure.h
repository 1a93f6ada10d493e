#pragma once

#include "tests/support/fake_azure.h"
#include "tests/support/helpers.h"

namespace trainyard::bench {

/// Milliseconds.
double timeOf(const std::function<void()> &work);
double medianOf(int times, const std::function<void()> &work);
/// Turns the event loop until then, noting its longest stall.
void until(const std::function<bool()> &condition);
/// Since the last call.
double takeLongestStall();
double residentMegabytes();
/// How far `work` raises the peak of this process's memory.
double extraMegabytes(const std::function<void()> &work);
/// Its standard output. A failure ends the benchmark.
QString output(const QString &program, const QStringList &arguments, const QString &folder = {});
/// What a script in bench/peers prints.
QStringList peer(const QString &script, const QStringList &arguments);
/// One row of the table.
void report(const QString &what, double ours, const QString &unit = "ms", const QString &peerName = {},
            double theirs = 0);

/// One for all groups, since a process reads its certificate once.
test::FakeAzure &theFake();
/// A noisy, falling loss with twenty spikes.
std::vector<MetricPoint> lossCurve(qint64 points);
/// A finished run on This computer. Returns its folder.
QString makeLocalRun(const Profile &profile, const QString &name);

void charts();
void logs();
void runs();
void ingest();
void submits();
void transfers();
void browsing();
void growth();
/// The child process of `runs`.
void launch(const QString &profileRoot);

} // namespace trainyard::bench
