#include "app/core/cache.h"
#include "models/job/job_file.h"
#include "tests/support/fake_azure.h"
#include "tests/support/helpers.h"

#include <QJsonDocument>

using namespace trainyard;
using namespace trainyard::test;

class LimitsTest : public QObject
{
    Q_OBJECT

    static QString refusalUnderACap(const QString &words, const Folder &folder)
    {
        // A sanitizer reserves terabytes of address space.
        const QString cap = qEnvironmentVariableIsSet("TRAINYARD_SANITIZER") ? "" : "ulimit -v 1048576; ";
        const QString script = cap + "XDG_DATA_HOME=$PWD XDG_CACHE_HOME=$PWD exec \"$0\" job " + words;
        const ProgramResult result = runProgram("bash", {"-c", script, CLI_PROGRAM}, folder.path());
        return result.code == 1 ? result.errors : "Exit code " + QString::number(result.code);
    }

private slots:
    void aFilePastALimitIsRefusedUnderAMemoryCap_data()
    {
        QTest::addColumn<QByteArray>("yaml");
        QTest::addColumn<QString>("message");
        const auto chain = [](const QByteArray &first, int uses, int links) {
            QByteArray yaml = "a0: &a0 " + first + '\n';
            for (int i = 1; i < links; ++i)
                yaml += QString("a%1: &a%1 [%2]\n").arg(i).arg(QString("*a%1,").arg(i - 1).repeated(uses)).toUtf8();
            return yaml;
        };
        QByteArray wide = "tags:\n";
        for (int i = 0; i < 6000; ++i)
            wide += "  k" + QByteArray::number(i) + ": v\n";
        QTest::newRow("aliases") << chain("x", 10, 12) << "expands to more than";
        QTest::newRow("aliases of long text") << chain(QByteArray(1 << 20, 'x'), 10, 4) << "expands to more than";
        QTest::newRow("depth") << "a: " + QByteArray(100'000, '[') << "nests deeper than";
        QTest::newRow("depth by aliases") << chain("x", 1, 200) << "nests deeper than";
        QTest::newRow("a step that is text")
            << QByteArray("type: pipeline\njobs: {a: b}") << "must hold “key: value” lines";
        QTest::newRow("a pipeline in itself")
            << QByteArray("type: pipeline\njobs: {a: &s {type: pipeline, component: ./job.yml}, b: *s, c: *s}")
            << "contains itself";
        QTest::newRow("keys") << wide << "more than 5000 keys";
        QTest::newRow("length") << QByteArray(20 << 20, '\n') << "longer than";
        QTest::newRow("size") << QByteArray(65 << 20, 'x') << "larger than 64 MB";
    }

    void aFilePastALimitIsRefusedUnderAMemoryCap()
    {
        QFETCH(const QByteArray, yaml);
        QFETCH(const QString, message);
        const Folder folder({{"job.yml", yaml}});
        VERIFY_CONTAINS(refusalUnderACap("validate --local -f job.yml", folder), message);
    }

    void aFolderOfTooManyFilesIsRefused()
    {
        if (qEnvironmentVariableIsSet("TRAINYARD_SANITIZER"))
            QSKIP("A million files take minutes in a build without optimisation.");
        const Folder folder({{"job.yml", "{command: ls, code: src}"}, {"src/a", ""}});
        for (int i = 0; i < 1000; ++i)
            folder.write({{QString("thousand/%1.py").arg(i), ""}});
        for (int i = 0; i < 1000; ++i)
            QFile::link(folder / "thousand", folder / QString("src/%1").arg(i));
        VERIFY_CONTAINS(refusalUnderACap("validate --local -f job.yml", folder), "more than 1000000 files");
    }

    void aReplyThatIsTooLargeIsRefusedOnce()
    {
        FakeAzure azure;
        azure.reset();
        const Folder folder({{"config.json", QJsonDocument(FakeAzure::address.toJson()).toJson()}});
        azure.fail("/discovery", 200, {{"times", -1}, {"headers", QJsonObject{{"content-length", "5000000000"}}}});
        VERIFY_CONTAINS(refusalUnderACap("list", folder), "larger than 256 MB");
        QCOMPARE(azure.requests("/discovery").size(), 1);
    }

    void theCacheDropsItsOldestRuns()
    {
        const auto log = [](char name) { return "w/runs/" + QString(20, name) + "/logs/a"; };
        const Folder folder({{log('a'), "1234"}, {log('b'), "1234"}, {log('c'), "1234"}, {"w/list", "12"}});
        for (const char name : {'a', 'b'}) {
            QFile file(folder / log(name));
            openFile(file, QIODevice::Append);
            file.setFileTime(QDateTime::currentDateTime().addDays(name - 'c'), QFile::FileModificationTime);
        }
        trimCache(folder.path(), 10);
        QCOMPARE(filesBelow(folder.path()), (QStringList{"w/list", log('b'), log('c')}));
        trimCache(folder.path(), 0);
        QCOMPARE(filesBelow(folder.path()), (QStringList{"w/list", log('c')}));
    }
};

QTEST_MAIN(LimitsTest)
#include "tst_limits.moc"
