#include "app/core/translations.h"
#include "models/base/text.h"
#include "tests/support/helpers.h"
#include "tests/support/user.h"

#include <QLineEdit>

using namespace trainyard;
using namespace trainyard::test;

class TranslationsTest : public QObject
{
    Q_OBJECT

    const Folder m_folder;

private slots:
    // Makes a translation as a translator would, except that each text is the English one in «marks».
    void initTestCase()
    {
        const QString file = m_folder / "trainyard_pl.ts";
        const QString tools = "/usr/lib/qt6/bin/";
        QCOMPARE(runProgram(tools + "lupdate", {"-I", ".", "models", "app", "ui", "-ts", file}, SOURCE_FOLDER).code, 0);
        const QRegularExpression single(R"(<source>([^<]*)</source>\s*<translation type="unfinished"></translation>)");
        const QRegularExpression plural(
            R"(<source>([^<]*)</source>\s*<translation type="unfinished">(\s*<numerusform></numerusform>)+)");
        writeFile(
            file,
            readText(file)
                .replace(single, R"(<source>\1</source><translation>«\1»</translation>)")
                .replace(
                    plural,
                    R"(<source>\1</source><translation><numerusform>«one»</numerusform><numerusform>«few \1»</numerusform><numerusform>«many \1»</numerusform>)")
                .toUtf8());
        makeFolder(m_folder / "trainyard/translations");
        QCOMPARE(
            runProgram(tools + "lrelease", {file, "-qm", m_folder / "trainyard/translations/trainyard_pl.qm"}).code, 0);
        qputenv("XDG_DATA_HOME", m_folder.path().toUtf8());
        installTranslations(QLocale("pl_PL"));
    }

    void countsTakeTheLanguagesPlurals()
    {
        QCOMPARE(countOf(3, Noun::File), "«few 3 files»");
        QCOMPARE(countOf(1200, Noun::File), "«many 1,200 files»");
    }

    void everyTextOfEveryPageIsTranslated()
    {
        const User user(m_folder.profile());
        Workspace &local = *user.session().localWorkspace();
        finish(local, submit(local, m_folder.job("{name: '1', experiment_name: '2', command: ':'}")).name);
        user.window().draft().edit([](Job &job) { job.setText("inputs.a", "1"); });
        for (int page = 0; page <= int(PageId::Welcome); ++page) {
            if (PageId(page) != PageId::DataAssets && PageId(page) != PageId::Environments)
                user.window().showPage(PageId(page));
        }
        user.window().openRun("1");
        user.waitFor("«Completed»");
        QStringList texts;
        for (const QObject *object : user.window().findChildren<QObject *>()) {
            const bool isTyped = qobject_cast<const QLineEdit *>(object);
            for (const char *property : {isTyped ? "placeholderText" : "text", "toolTip", "accessibleName"})
                texts << object->property(property).toString();
        }
        QVERIFY(texts.filter("«").size() > 300);
        // What is left are names, samples of code, and Qt's own texts.
        const QRegularExpression untranslated(
            R"(^(?!.*«|(MPI|PyTorch|TensorFlow|YAML|pip|Default|Dockerfile|Scroll .*|Przewiń .*|Ctrl\+Return)$)[A-Z][a-z])");
        QCOMPARE(texts.filter(untranslated).join('|'), "");
    }
};

QTEST_MAIN(TranslationsTest)
#include "tst_translations.moc"
