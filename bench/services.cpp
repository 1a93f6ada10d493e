#include "measure.h"

#include "tests/support/fake_azure.h"
#include "tests/support/user.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/table.h"

#include <QJsonDocument>
#include <QRandomGenerator>

namespace trainyard::bench {

using test::FakeAzure;
using test::Folder;

static void writeRandom(const QString &folder, int files, qint64 bytes)
{
    for (int i = 0; i < files; ++i) {
        QList<quint32> words(bytes / 4);
        QRandomGenerator(QRandomGenerator::global()->generate()).fillRange(words.data(), words.size());
        QFile file(QString("%1/%2/%3.bin").arg(folder).arg(i / 100).arg(i));
        openFile(file, QIODevice::WriteOnly);
        writeAll(file, {reinterpret_cast<const char *>(words.constData()), bytes});
    }
}

static QString cli(const Folder &folder, const QString &words)
{
    return output("env",
                  QStringList{"HOME=" + folder.path(),
                              "XDG_DATA_HOME=", "XDG_CACHE_HOME=", "XDG_CONFIG_HOME=", CLI_PROGRAM, "job"}
                      + words.split(' '),
                  folder.path());
}

void ingest()
{
    const Folder folder({{"job.yml", "command: python3 '" SOURCE_FOLDER "/bench/peers/ingest.py'"}});
    report("Take in 20 batches of 1,000 metric points", cli(folder, "create --local -f job.yml --stream").toDouble(),
           "ms", "MLflow server", peer("ingest.py", {folder.path()}).first().toDouble());
}

void submits()
{
    FakeAzure &azure = theFake();
    azure.reset();
    azure.call("configure", {{"executes", false}});
    azure.call("fault", {{"match", "."}, {"times", -1}, {"delay", 0.02}});
    for (const int files : {1, 1000}) {
        QList<double> times;
        for (int round = 0; round < 3; ++round) {
            const Folder folder({{"config.json", QJsonDocument(FakeAzure::address.toJson()).toJson()},
                                 {"job.yml", "code: src\ncommand: ls\ncompute: azureml:cpu\nenvironment: {image: i}"}});
            writeRandom(folder / "src", files, 3000);
            times << timeOf([&] { cli(folder, "create -f job.yml"); });
        }
        std::ranges::sort(times);
        report(files == 1 ? "`job create`, one file, 20 ms a request" : "`job create`, 1,000 files of 3 kB, the same",
               times[1], "ms", "azure-ai-ml (quoted)", files == 1 ? 3900 : 20'000);
    }
    const Folder folder({{"job.yml", "code: src\ncommand: 'true'"}});
    writeRandom(folder / "src", 20'000, 2000);
    report("A local run of 20,000 files of 2 kB, from submit to end",
           timeOf([&] { cli(folder, "create --local -f job.yml --stream"); }), "ms", "one cp -r",
           timeOf([&] { output("cp", {"-r", folder / "src", folder / "copy"}); }));
}

void transfers()
{
    for (const auto &[what, files, bytes] : {std::tuple("1 GB", 1, 1 << 30), {"5,000 files of 3 kB", 5000, 3000}}) {
        FakeAzure &azure = theFake();
        azure.reset();
        const Folder folder;
        writeRandom(folder / "ours", files, bytes);
        const WorkspacePtr workspace = FakeAzure::open(folder.profile());
        Progress progress;
        double up = 0;
        double down = 0;
        const double memory = extraMegabytes([&] {
            up = timeOf([&] {
                uploadPaths(workspace->data(), "keyed", {}, {folder / "ours"}, Existing::Overwrite, progress, {});
            });
            down = timeOf([&] {
                downloadFiles(filesAt(workspace->data(), "keyed", {"ours/"}, {}), folder / "back", Existing::Overwrite,
                              progress, {});
            });
        });
        const QStringList theirs =
            peer("storage.py", {azure.call("container_link", {{"datastore", "workspaceblobstore"}}).toString(),
                                folder / "ours", folder / "theirs"});
        report(QString("Upload ") + what, up, "ms", "azure-storage-blob", theirs[0].toDouble());
        report(QString("Download ") + what, down, "ms", "azure-storage-blob", theirs[1].toDouble());
        report("The same: memory added", memory, "MB");
    }
}

// Azurite would need minutes to take in this many blobs, so the pages are canned.
static void offerBlobs(FakeAzure &azure, int pages)
{
    for (int page = 0; page < pages; ++page) {
        QString xml = "<EnumerationResults><Blobs>";
        for (int i = 0; i < 5000; ++i)
            xml += QString("<Blob><Name>image-%1.jpg</Name><Properties><Last-Modified>Mon, 01 Jan 2024 10:00:00 "
                           "GMT</Last-Modified>"
                           "<Content-Length>%2</Content-Length></Properties></Blob>")
                       .arg(page * 5000 + i, 6, 10, QChar('0'))
                       .arg(i);
        xml += QString("</Blobs><NextMarker>%1</NextMarker></EnumerationResults>")
                   .arg(page + 1 < pages ? QString::number(page) : QString());
        azure.fail("comp=list", 200, {{"body", xml}});
    }
}

void browsing()
{
    FakeAzure &azure = theFake();
    azure.reset();
    const Folder folder({{"job.yml", "code: src\ncommand: ls"}});
    for (int i = 0; i < 5000; ++i)
        azure.call(
            "set_run",
            {{"name", QString("run%1").arg(i)}, {"experiment", QString("e%1").arg(i % 5)}, {"status", "Completed"}});
    writeRandom(folder / "src", 50'000, 100);
    offerBlobs(azure, 20);
    test::User user(folder.profile());
    user.openAzure();
    const auto timed = [](const QString &what, const std::function<void()> &start,
                          const std::function<bool()> &isDone) {
        takeLongestStall();
        report(what, timeOf([&] {
                   start();
                   until(isDone);
               }));
        report("The same: longest stall", takeLongestStall());
    };
    const auto hasRows = [&user](const QString &table, int rows) {
        return
            [&user, table, rows] { return user.sees(table) && user.find<Table>(table)->model()->rowCount() >= rows; };
    };
    timed("First listing of 5,000 Azure runs", [] {}, hasRows("Runs", 5000));
    timed(
        "List a folder of 100,000 blobs", [&] { user.window().showPage(PageId::Datastores); },
        hasRows("Files", 100'000));
    timed(
        "Open and check a job with 50,000 files", [&] { user.window().openJobFile(folder / "job.yml"); },
        [&] { return user.sees("Upload preview"); });
    auto *command = user.find<TextBox>("Command");
    report("A keystroke in that form", medianOf(21, [&] {
               QTest::keyClick(command, 'a');
               until([] { return true; });
           }));
    timed("Its upload preview", [&] { user.click("Upload preview"); }, hasRows("Upload", 50'000));
    report("`job validate` of that job", timeOf([&] { cli(folder, "validate --local -f job.yml"); }));
}

} // namespace trainyard::bench
