#include "tests/support/fake_azure.h"
#include "tests/support/user.h"

#include <QRandomGenerator>

#include <cstdio>

using namespace trainyard;
using namespace trainyard::test;

/// The window to be killed, which says when it has pressed Submit.
static int submitFromWindow(const QString &profileFolder)
{
    User user(Profile::inFolder(profileFolder));
    user.openAzure();
    user.window().openJobFile(profileFolder + "/job.yml");
    waitUntil([&user] { return user.window().draft().job().text("code").endsWith("src"); });
    user.click("Submit");
    std::fputs("pressed\n", stdout);
    std::fflush(stdout);
    return QApplication::exec();
}

class KilledWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void submittingAgainMakesNoSecondJob()
    {
        FakeAzure azure;
        QRandomGenerator random(3);
        for (int round = 0; round < 6; ++round) {
            azure.reset();
            // The job is created, but the window never learns of it.
            azure.fail("^PUT .*/jobs/", 503, {{"act", true}, {"headers", QJsonObject{{"Retry-After", "30"}}}});
            const Folder folder({{"job.yml", "code: src\ncommand: cat a b\nenvironment: {image: i}"},
                                 {"src/a", "whole "},
                                 {"src/b", "code\n"}});
            const Profile profile = folder.profile();
            QProcess window;
            window.start(QCoreApplication::applicationFilePath(), {"--submit", folder.path()});
            QVERIFY(window.waitForReadyRead(60'000));
            if (round == 0)
                waitUntil([&azure] { return !azure.runNames().isEmpty(); });
            QVERIFY(!window.waitForFinished(100 + random.bounded(500)));
            window.kill();
            window.waitForFinished();
            azure.call("heal");

            User user(profile);
            user.waitFor("closed during a submit");
            user.openAzure();
            user.click("New job");
            user.click("Submit");
            user.find("Run views");
            QCOMPARE(azure.runNames().size(), 1);
            QCOMPARE(finish(*user.session().workspace(), azure.runNames().first()).logs["std_log.txt"], "whole code\n");
        }
    }
};

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    if (QApplication::arguments().value(1) == "--submit")
        return submitFromWindow(QApplication::arguments().value(2));
    KilledWindowTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "tst_killed_window.moc"
