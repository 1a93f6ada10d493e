#include "measure.h"

#include "models/run/log_search.h"
#include "tests/support/user.h"
#include "ui/logs/log_view.h"

#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QRandomGenerator>
#include <QScrollBar>

namespace trainyard::bench {

static qint64 writeLog(const QString &path, qint64 bytes)
{
    qint64 lines = 0;
    QRandomGenerator random(1);
    writeFile(path, [&](QFileDevice &file) {
        while (file.pos() < bytes) {
            QByteArray block;
            for (int i = 0; i < 1000; ++i, ++lines)
                block += "2025-01-01 10:00:00,000 INFO trainer: epoch=3 step=" + QByteArray::number(lines) + " loss="
                         + QByteArray::number(random.bounded(3.0), 'f', 5) + " lr=0.0003 tokens/s=18230 memory=38.2GB"
                         + (lines % 500'000 == 1000 ? " CUDA graph captured\n" : "\n");
            writeAll(file, block);
        }
    });
    return lines;
}

static double glogg(const QString &path, const test::Folder &home)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    const double time = timeOf([&] {
        process.start("env", {"HOME=" + home.path(), "glogg", "-dddd", "-m", "-n", path});
        for (QByteArray said; !said.contains("indexingFinished"); said += process.readAll()) {
            if (!process.waitForReadyRead())
                qFatal("glogg said: %s", said.constData());
        }
    });
    process.kill();
    process.waitForFinished();
    return time;
}

static void search(test::User &user, const QString &what, const QString &pattern, const QString &path)
{
    QString count;
    const double theirs = medianOf(3, [&] { count = output("rg", {"--count", pattern, path}); });
    auto *field = user.find<QLineEdit>("Search the logs");
    const double ours = medianOf(3, [&] {
        field->clear();
        until([] { return true; });
        field->setText(pattern);
        until([&, matches = user.find<QLabel>("Matches")] {
            return matches->text().remove(',').contains(count + " line");
        });
    });
    report(what, ours, "ms", "ripgrep", theirs);
}

void logs()
{
    const test::Folder folder;
    const QString path = makeLocalRun(folder.profile(), "big") + "/artifacts/user_logs/std_log.txt";
    const qint64 lines = writeLog(path, qint64(1) << 30);
    const QString ranks = makeLocalRun(folder.profile(), "ranks") + "/artifacts/user_logs/std_log_process_%1.txt";
    qint64 rankLines = 0;
    for (int rank = 0; rank < 128; ++rank)
        rankLines += writeLog(ranks.arg(rank), 1 << 20);

    test::User user(folder.profile());
    user.click("Runs");
    until([&] { return user.session().runs().runs().size() == 2; });
    takeLongestStall();
    const auto open = [&user](const QString &run, qint64 rows) {
        const auto view = [&user] { return user.window().findChildren<LogView *>().value(0); };
        const double first = timeOf([&] {
            user.window().openRun(run);
            until([&] { return view() && !view()->visibleLines().isEmpty(); });
        });
        return std::pair(
            first, first + timeOf([&] { until([&] { return view()->verticalScrollBar()->maximum() > rows - 100; }); }));
    };
    std::pair<double, double> times;
    const double memory = extraMegabytes([&] { times = open("big", lines); });
    report("Open a 1 GB log: first screen", times.first);
    report("The same: all lines indexed", times.second, "ms", "glogg", glogg(path, folder));
    report("The same, beside a bare count of lines", times.second, "ms", "wc -l",
           medianOf(3, [&path] { output("wc", {"-l", path}); }));
    report("The same: memory added", memory, "MB");
    search(user, "Search it for a phrase", "CUDA graph captured", path);
    user.click("Regular expression");
    search(user, "Search it for a regular expression", R"(loss=2\.9[0-9]+ lr)", path);
    report("Look through it for an error", timeOf([&] {
               user.click("First error");
               until([banner = user.window().findChild<Notice *>({}, Qt::FindDirectChildrenOnly)] {
                   return !banner->text().isEmpty();
               });
           }),
           "ms", "ripgrep", timeOf([&] { test::runProgram("rg", {"--max-count=1", LogQuery::errors().text, path}); }));
    user.click("Close the run");
    until([&] { return user.window().findChildren<LogView *>().isEmpty(); });
    report("Merge 128 ranks of 1 MB each", open("ranks", rankLines).second);
    report("Longest stall with these logs", takeLongestStall());
}

} // namespace trainyard::bench
