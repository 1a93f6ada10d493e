#include "models/job/checks.h"
#include "models/job/ignore_rules.h"
#include "tests/support/helpers.h"

#include <QRandomGenerator>

using namespace trainyard;
using namespace trainyard::test;

static QStringList pathsIn(const QString &folder)
{
    QStringList paths;
    std::ranges::transform(Snapshot::scan(folder).files, std::back_inserter(paths), &Snapshot::File::path);
    paths.sort();
    return paths;
}

class SnapshotTest : public QObject
{
    Q_OBJECT

private slots:
    void hashIsAzures()
    {
        const Folder folder({{"code.txt", "hello world"}});
        QCOMPARE(Snapshot::scan(folder.path()).hash(),
                 "49eadfeccdc40c46a054f17f07829f9bd5bf4ff0b51fb49f2de9a63d5ddf0098");
    }

    void ignoreRulesAgreeWithGit()
    {
        const QStringList rules{"*.log",   "!keep.log", "/top.py", "build/",      "a/**/c.py",    "**/b",
                                "a/*",     "!a/b",      "?.py",    "[a-c].txt",   "[!a].txt",     "sp\\ ace*",
                                "\\#hash", "a/**",      "*",       "!*/",         "!*.py",        "b/ ",
                                "a**z",    "/build",    "x[",      "**/a/b/*.py", "*.[[:digit:]]"};
        const Folder folder;
        for (const char *name :
             {"top.py", "a/top.py", "a/b/c.py", "a/c.py", "a/b/d/c.py", "b/keep.log", "x.log", "keep.log", "build/o",
              "a/build", "a.txt", "d.txt", "sp ace.py", "#hash", "abcz", "b/a/b/e.py", "log.1"})
            folder.write({{name, "x"}});
        runProgram("git", {"init", "-q"}, folder.path());
        QRandomGenerator random(7);
        for (int round = 0; round < 150; ++round) {
            QStringList chosen{rules[round % rules.size()]};
            while (chosen.size() <= round / 30)
                chosen << rules[random.bounded(rules.size())];
            folder.write({{".gitignore", chosen.join('\n').toUtf8()}});
            QStringList kept = runProgram("git", {"ls-files", "-z", "--others", "--exclude-standard"}, folder.path())
                                   .output.split(QChar::Null, Qt::SkipEmptyParts);
            kept.sort();
            QVERIFY2(pathsIn(folder.path()) == kept,
                     qPrintable(chosen.join("  ") + '\n' + pathsIn(folder.path()).join(' ') + '\n' + kept.join(' ')));
        }
    }

    void amlignoreReplacesGitignoreHoweverItIsSaved()
    {
        const Folder folder({{".gitignore", "a.py"},
                             {".amlignore", "\xEF\xBB\xBF"
                                            "b.py\r\n.*ignore\r\n"},
                             {"a.py", ""},
                             {"b.py", ""}});
        QCOMPARE(pathsIn(folder.path()), QStringList{"a.py"});
    }

    void emptyFilesGoAndGitStays()
    {
        const Folder folder({{"cfg/.keep", ""}, {"pkg/__init__.py", ""}, {".git/objects/big", "x"}});
        QCOMPARE(pathsIn(folder.path()), (QStringList{"cfg/.keep", "pkg/__init__.py"}));
        QCOMPARE(Snapshot::scan(folder.path()).exclusionOf(".git/objects/big")->reason,
                 "Git's own data always stays out");
    }

    void links()
    {
        const Folder folder({{".amlignore", "venv/\n.amlignore"}, {"venv/x", ""}, {"lib/real.py", "0123456789"}});
        QFile::link("nowhere", folder / "venv/py");
        QFile::link("lib/real.py", folder / "run.py");
        QCOMPARE(Snapshot::scan(folder.path()).summary(), "2 files, 20 bytes");
        QFile::link("..", folder / "lib/up");
        VERIFY_CONTAINS(errorOf([&] { Snapshot::scan(folder.path()); }), "“lib/up” leads back");
    }

    void secretsStopASubmitUntilNamed()
    {
        const Folder folder({{".env", "TOKEN=1"},
                             {".env.example", "TOKEN="},
                             {"certs/public.pem", "-----BEGIN CERTIFICATE-----\nMIIBaaaaaaaaa"},
                             {"certs/a.key", "-----BEGIN RSA PRIVATE KEY-----\nMIIBaaaaaaaaa"},
                             {".gitignore", "*.pyc\n!*"}});
        QCOMPARE(Snapshot::scan(folder.path()).secrets(), (QStringList{".env", "certs/a.key"}));
        const Findings findings = checkUpload("code", Snapshot::scan(folder.path()));
        IgnoreRules::append(folder.path(), findings[0].fixes[1].value);
        IgnoreRules::append(folder.path(), findings[1].fixes[0].value);
        QCOMPARE(Snapshot::scan(folder.path()).secrets(), QStringList());
        QVERIFY(pathsIn(folder.path()).contains(".env") && !pathsIn(folder.path()).contains("certs/a.key"));
        QCOMPARE(readText(folder / ".gitignore"), "*.pyc\n!*"); // Git must not be told to take the secret.
    }

    void whatGitIgnoresFromAboveIsPointedOut()
    {
        const Folder folder({{".git/HEAD", ""}, {".gitignore", "*.pyc"}, {"src/m.pyc", ""}});
        const Findings findings = checkUpload("code", Snapshot::scan(folder / "src"));
        VERIFY_CONTAINS(describe(findings), "warning code: m.pyc is uploaded although git ignores it");
        IgnoreRules::append(folder / "src", findings.first().fixes.first().value);
        QCOMPARE(pathsIn(folder / "src"), QStringList{".amlignore"});
    }

    void aChangeDuringTheCopyIsNoticed()
    {
        const Folder folder({{"a", "1"}});
        const Snapshot snapshot = Snapshot::scan(folder.path());
        folder.write({{"a", "22"}});
        VERIFY_CONTAINS(errorOf([&] { snapshot.throwIfChanged(); }), "a changed during the submit");
    }
};

QTEST_GUILESS_MAIN(SnapshotTest)
#include "tst_snapshot.moc"
