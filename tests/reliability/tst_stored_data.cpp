#include "tests/support/window_test.h"
#include "ui/widgets/editors.h"

using namespace trainyard;
using namespace trainyard::test;

class StoredDataTest : public WindowTest
{
    Q_OBJECT

    QString draftPath() { return folder().profile().data + "/draft.json"; }

private slots:
    void formatOneOpensWhole()
    {
        const QString sample = SOURCE_FOLDER "/tests/reliability/format-1";
        for (const QString &file : filesBelow(sample))
            folder().write({{file, readBytes(sample + '/' + file)}});
        user().restart();
        user().click("Saved views");
        user().pick({"Finished"});
        user().openRow("Runs", "Sample run");
        user().find("loss");
        Workspace &local = *user().session().localWorkspace();
        const Finished finished = finish(local, "sample");
        QCOMPARE(finished.logs["std_log.txt"], "hello\n");
        QCOMPARE(finished.run.tags.value("kind"), "sample");
        VERIFY_CONTAINS(metricsCsv(local, finished.run), ",0.25\n");
        QCOMPARE(local.jobs().definition("sample", {}).text("inputs.lr"), "0.10");
        QVERIFY(std::ranges::count(local.data().datastores({}), QString("scans"), &Datastore::name) == 1);
        user().click("New job");
        QCOMPARE(user().find<TextBox>("Command")->text(), "echo draft");
    }

    void aNewerFormatIsLeftUntouched()
    {
        const QByteArray newer = R"({"format": 99, "draft": 1})";
        writeFile(draftPath(), newer);
        user().restart();
        user().waitFor("A newer Trainyard wrote");
        user().click("New job");
        user().type("Command", "echo");
        user().restart();
        QCOMPARE(readBytes(draftPath()), newer);
    }

    void damagedDataIsSetAside()
    {
        writeFile(draftPath(), "{\"format\": 1, \"dra");
        writeFile(folder().profile().config + "/settings.json", "");
        user().restart();
        user().waitFor("settings.json was damaged");
        user().waitFor("draft.json was damaged");
        const QString data = folder().profile().data;
        QCOMPARE(readBytes(data + '/' + filesBelow(data).filter("draft.json.damaged").first()),
                 "{\"format\": 1, \"dra");
    }

    void aKilledWindowLeavesAWholeDraft()
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const QString kind : {"config", "data", "cache"})
            environment.insert("XDG_" + kind.toUpper() + "_HOME", folder() / kind);
        const QString path = folder().profile().data + "/draft-2.json"; // The first is this test's own window's.
        const QByteArray description(1 << 14, 'd');
        for (int round = 0; round < 8 || (round < 60 && !QFileInfo::exists(path)); ++round) {
            folder().write(
                {{"job.yml", "command: echo " + QByteArray::number(round) + "\ntags: {a: " + description + '}'}});
            QProcess window;
            window.setProcessEnvironment(environment);
            window.start(QFileInfo(CLI_PROGRAM).path() + "/trainyard", {folder() / "job.yml"});
            QVERIFY(!window.waitForFinished(350 + round * 60));
            window.kill();
            window.waitForFinished();
            if (QFileInfo::exists(path))
                QVERIFY(readStored(path, 1).value("draft")["job"].toString().contains(description));
        }
        QCOMPARE(filesBelow(folder().profile().data).filter(QRegularExpression("^draft.*json$")),
                 QStringList{"draft-2.json"});
    }

    void twoWindowsKeepEachOthersSettings()
    {
        {
            const User other(folder().profile());
            for (Session *session : {&other.session(), &user().session()}) {
                const QString name = session == &other.session() ? "a" : "b";
                const Account account{.method = Account::Method::Browser, .clientId = name};
                session->addAccount(account);
                session->setFavourite({.name = name, .accountId = account.id()}, true);
                session->settings().setEntry("saved_views", name, QJsonObject());
            }
        }
        user().restart();
        QCOMPARE(user().session().accounts().size(), 3); // With the environment's.
        QCOMPARE(user().session().shortlist().size(), 2);
        QCOMPARE(user().session().settings().value("saved_views").toObject().keys(), (QStringList{"a", "b"}));
    }

    void twoWindowsEachKeepTheirDraft()
    {
        const auto write = [](const User &in, const QString &command) {
            in.window().draft().edit([&command](Job &job) { job.setText("command", command); });
        };
        write(user(), "first");
        write(User(folder().profile()), "second");
        user().restart();
        QCOMPARE(user().window().draft().job().text("command"), "first");
        QCOMPARE(User(folder().profile()).window().draft().job().text("command"), "second");
    }

    void leavingInTheMiddleOfAnyRequestIsSafe()
    {
        azure().call("set_run", {{"name", "a"}});
        azure().writeLog("a", "user_logs/std_log.txt", "line\n");
        user().openAzure();
        user().clickRow("Runs", "a", Qt::ControlModifier);
        azure().call("fault", {{"match", "."}, {"times", -1}, {"delay", 0.03}});
        const QString workspace = user().session().workspace()->info().id;
        for (const int wait : {0, 20, 50, 90, 150}) {
            for (int page = 0; page <= int(PageId::Job); ++page) {
                user().session().reopen(workspace);
                page == 0 ? user().window().openRun("a") : user().window().showPage(PageId(page));
                QTest::qWait(wait);
                if (page % 2 == wait / 10 % 2)
                    user().restart();
                else
                    user().session().reopen(user().session().localWorkspace()->info().id);
            }
        }
        user().session().reopen(workspace);
        user().window().openRun("a");
        user().waitFor("Running");
        QCOMPARE(user().session().runs().runs().size(), 1);
    }
};

QTEST_MAIN(StoredDataTest)
#include "tst_stored_data.moc"
