#include "tests/support/window_test.h"

#include <QUrlQuery>

using namespace trainyard;
using namespace trainyard::test;

static QString keyringContent()
{
    return runProgram("secret-tool", {"search", "--all", "server", "Trainyard"}).output;
}

class AccountsTest : public WindowTest
{
    Q_OBJECT

    void beginSignIn(const QString &method)
    {
        qunsetenv("AZURE_CLIENT_SECRET");
        user().restart();
        user().click("Sign in");
        user().click(method);
    }
    void finishInBrowser()
    {
        const qsizetype before = user().openedLinks().size();
        user().click("Sign in");
        waitUntil([&] { return user().openedLinks().size() > before; });
        const QString url = user().openedLinks().last().toString(QUrl::FullyEncoded);
        QCOMPARE(azure().call("browse", {{"url", url}, {"state", "forged"}}), 400);
        QCOMPARE(azure().call("browse", {{"url", url}}), 200);
        user().waitWhile("Sign in to Azure\n");
    }
    void signInWithBrowser()
    {
        beginSignIn("Browser");
        user().type("Client id", "our-app");
        finishInBrowser();
    }
    void signInAsPrincipal(const QString &secret)
    {
        user().type("Tenant", FakeAzure::tenant);
        user().type("Client id", "robot");
        user().type("Client secret", secret);
        user().click("Sign in");
    }
    void verifyNoSecretIsOnDisk()
    {
        const QStringList secrets = azure().call("secrets").toVariant().toStringList() << FakeAzure::secret << "sig=";
        for (const QString &name : filesBelow(folder().path())) {
            const QByteArray bytes = readBytes(folder() / name).replace('\0', ""); // Also finds UTF-16.
            QVERIFY2(std::ranges::none_of(secrets,
                                          [&bytes](const QString &secret) { return bytes.contains(secret.toUtf8()); }),
                     qPrintable(name));
        }
    }

private slots:
    void aServicePrincipalSurvivesARestartUntilSignOut()
    {
        azure().call("set_run", {{"name", "earlier"}});
        azure().writeLog("earlier", "user_logs/std_log.txt", "line\n");
        beginSignIn("Service principal");
        signInAsPrincipal("mistyped");
        user().waitFor("Invalid client secret");
        user().screenshot("sign-in");
        QCOMPARE(keyringContent(), "");
        signInAsPrincipal(FakeAzure::secret);
        user().openRow("Workspaces", "speech");
        waitUntil([] { return keyringContent().contains(FakeAzure::secret); });

        azure().call("revoke");
        user().restart();
        user().clickRow("Runs", "earlier");
        user().find("Log");
        user().click("Datastores");
        user().waitFor("This folder is empty");
        verifyNoSecretIsOnDisk();

        user().click("Workspaces");
        user().click("Sign out");
        waitUntil([] { return keyringContent().isEmpty(); });
        user().restart();
        QCOMPARE(QDir(folder().profile().cache).entryList(QDir::Dirs | QDir::NoDotAndDotDot), QStringList{"local"});
        QVERIFY(user().session().accounts().isEmpty() && user().session().shortlist().isEmpty());
    }

    void browserSignInRefreshesSilentlyAndAsksOnceWhenItCannot()
    {
        azure().call("configure", {{"token_lifetime", 1}});
        signInWithBrowser();
        QCOMPARE(QUrlQuery(user().openedLinks().first()).queryItemValue("code_challenge_method"), "S256");
        user().openRow("Workspaces", "speech");
        user().restart();
        user().click("New job");
        user().choose("Compute", "gpu");
        user().type("Command", "echo kept");
        verifyNoSecretIsOnDisk();

        azure().call("revoke", {{"refresh_tokens", true}});
        user().click("Refresh");
        user().find("Sign in again");
        const qsizetype asked = azure().requests("/token").size();
        user().click("Refresh");
        QTest::qWait(1500);
        QCOMPARE(azure().requests("/token").size(), asked);
        user().screenshot("signed-out");
        user().click("Sign in again");
        finishInBrowser();
        user().waitFor("echo kept");
        user().waitFor("Quota: needs");
        user().session().signOut(user().session().accounts().first());
    }

    void anMfaChallengeIsAnsweredAndTheSubmitGoesOn()
    {
        signInWithBrowser();
        user().openRow("Workspaces", "speech");
        azure().call("configure", {{"needs_mfa", true}, {"executes", false}});
        user().click("New job");
        user().type("Command", "echo hi");
        user().type("Image", "python");
        user().click("Submit");
        user().waitFor("multi-factor");
        user().click("Sign in again");
        finishInBrowser();
        user().find("Run views");
        QCOMPARE(azure().runNames().size(), 1);
        user().session().signOut(user().session().accounts().first());
    }

    void severalAccountsInSeveralClouds()
    {
        beginSignIn("Device code");
        user().choose("Cloud", "US Government");
        user().type("Client id", "our-app");
        user().click("Sign in");
        user().waitFor("WXYZ-1234");
        user().screenshot("device-code");
        user().clickRow("Workspaces", "robotics");
        QVERIFY(!azure().requests("login.microsoftonline.us").isEmpty()
                && !azure().requests("management.usgovcloudapi.net").isEmpty());

        folder().writeScript("bin/az", "echo '{\"accessToken\": \"" + azure().call("issue_token").toString().toUtf8()
                                           + "\", \"expires_on\": 4000000000}'");
        qputenv("PATH", (folder() / "bin:").toUtf8() + qgetenv("PATH"));
        user().click("Add account");
        user().click("Sign in");
        waitUntil([&] { return user().rows("Workspaces").size() == 4; });
        user().session().signOut(user().session().accounts().first());
    }

    void workspacesAreSearchedKeptAndCreated()
    {
        user().click("Workspaces");
        user().waitFor("Finance: The client does not have authorization");
        user().clickRow("Workspaces", "speech");
        user().click("Favourite");
        QVERIFY(user().rows("Workspaces").first().startsWith("speech"));
        user().screenshot("workspaces");
        user().type("Filter workspaces", "robo research");
        QCOMPARE(user().rows("Workspaces"), QStringList{"robotics | lab | Research | westeurope"});
        user().type("Filter workspaces", "");

        user().click("New workspace…");
        user().choose("Subscription", "Research");
        user().type("Resource group", "fresh");
        user().type("Workspace name", "vision");
        user().type("Region", "westeurope");
        user().click("Create…");
        user().waitFor("Create the workspace vision in Research?");
        user().click("Create");
        user().clickRow("Workspaces", "vision");
        const QJsonObject made =
            azure().properties(WorkspaceAddress{FakeAzure::address.subscription, "fresh", "vision"}.resourceId());
        for (const char *dependency : {"storageAccount", "keyVault", "applicationInsights"})
            QCOMPARE(azure().properties(made[dependency].toString())["provisioningState"], "Succeeded");

        user().restart();
        user().click("Switch workspace");
        user().pick({"speech"});
        QCOMPARE(user().session().workspace()->info().name, "speech");
    }

    // Last, since the keyring stays locked.
    void aLockedKeychainIsSaidAndNothingGoesToAFile()
    {
        runProgram("dbus-send",
                   {"--session", "--print-reply", "--dest=org.freedesktop.secrets", "/org/freedesktop/secrets",
                    "org.freedesktop.Secret.Service.Lock", "array:objpath:/org/freedesktop/secrets/collection/login"});
        beginSignIn("Service principal");
        signInAsPrincipal(FakeAzure::secret);
        user().waitFor("The keychain is locked or missing");
        user().openRow("Workspaces", "speech");
        user().waitFor("There are no runs here yet");
        verifyNoSecretIsOnDisk();
        user().restart();
        user().find("Sign in again");
    }
};

QTEST_MAIN(AccountsTest)
#include "tst_accounts.moc"
