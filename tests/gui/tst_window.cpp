#include "tests/support/helpers.h"
#include "tests/support/window_test.h"
#include "ui/runs/runs_table.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/label.h"
#include "ui/widgets/table.h"

#include <QClipboard>
#include <QSplitter>

using namespace trainyard;
using namespace trainyard::test;

struct PaintCounter : QObject
{
    PaintCounter() { QApplication::instance()->installEventFilter(this); }
    bool eventFilter(QObject *, QEvent *event) override
    {
        count += event->type() == QEvent::Paint;
        return false;
    }

    int count = 0;
};

class MainWindowTest : public WindowTest
{
    Q_OBJECT

    void choose(Qt::Key menu, const QString &entry)
    {
        user().press(menu, Qt::AltModifier);
        user().pick({entry});
    }
    void openContextMenu(const QString &table, const QString &row)
    {
        user().clickRow(table, row);
        QContextMenuEvent event(QContextMenuEvent::Keyboard, {}, {});
        QApplication::sendEvent(user().find(table), &event);
    }
    QStringList tabThrough(int stops, Qt::Key key = Qt::Key_Tab)
    {
        QStringList names;
        for (int i = 0; i < stops; ++i) {
            user().press(key);
            const QWidget *focus = QApplication::focusWidget();
            names << (focus->accessibleName().isEmpty() ? focus->property("text").toString() : focus->accessibleName());
        }
        return names;
    }

private slots:
    void theMenusActOnTheJobAndOnTheFocusedField()
    {
        choose(Qt::Key_F, "New job");
        user().type("Command", "echo a");
        choose(Qt::Key_E, "Select all");
        choose(Qt::Key_E, "Cut");
        QCOMPARE(QApplication::clipboard()->text(), "echo a");
        user().find<QLineEdit>("Run name")->setFocus();
        choose(Qt::Key_E, "Paste");
        choose(Qt::Key_F, "Save the job as…");
        user().answerFileDialog(folder() / "job.yml");
        user().waitFor("Saved to");
        QCOMPARE(readText(folder() / "job.yml"), "display_name: echo a\n");
    }

    void aShortcutWorksOnlyWhereItsCommandApplies()
    {
        user().click("New job");
        user().type("Command", "echo a");
        user().press(Qt::Key_2, Qt::ControlModifier);
        user().find("Compute targets");
        user().press(Qt::Key_4, Qt::ControlModifier);
        user().press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(user().sees("Compute targets"));
        user().press(Qt::Key_N, Qt::ControlModifier);
        QCOMPARE(user().find<TextBox>("Command")->text(), "echo a");
        user().press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user().find<TextBox>("Command")->text(), "");
    }

    void anUndoLeavesTheCursorAtTheChange()
    {
        user().click("New job");
        user().click("YAML");
        user().type("Job YAML", "command: ls\nname: a\ncode: src");
        user().press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user().find<TextBox>("Job YAML")->textCursor().blockNumber(), 2);
    }

    void tabFollowsTheScreenAlsoThroughAddedRows()
    {
        user().click("New job");
        user().click("Add input");
        QCOMPARE(tabThrough(6), (QStringList{"Type of input", "Value of input", "Input options", "Remove input",
                                             "Add input", "Outputs"}));
        QCOMPARE(tabThrough(2, Qt::Key_Backtab), (QStringList{"Add input", "Remove input"}));
        user().click("Workspaces");
        user().click("Open by name…");
        QCOMPARE(tabThrough(4), (QStringList{"Resource group", "Workspace name", "Cancel", "Open"}));
    }

    void aRowOfChoicesIsOneStopWithArrowKeys()
    {
        user().click("New job");
        user().find<Combo>("Compute")->setFocus();
        QCOMPARE(tabThrough(2), (QStringList{"Single process", "Image and conda"}));
        user().press(Qt::Key_Backtab);
        user().press(Qt::Key_Right);
        QCOMPARE(user().window().draft().job().text("distribution.type"), "mpi");
    }

    void aDoubleClickOpensItsOwnRowAndClosingReturnsToTheList()
    {
        for (const char *name : {"a", "b", "c", "d", "e", "f"})
            azure().call("set_run", {{"name", name}});
        user().openAzure();
        waitUntil([this] { return user().rows("Runs").size() == 6; });
        auto *table = user().find<Table>("Runs");
        const QString wanted = table->model()->index(4, 0).data().toString();
        const QPoint place = table->viewport()->mapTo(&user().window(), QPoint(60, table->rowViewportPosition(4) + 16));
        QTest::mouseDClick(user().window().windowHandle(), Qt::LeftButton, {}, place);
        user().find("Run views");
        QCOMPARE(table->currentIndex().data().toString(), wanted);
        user().find("Search the logs")->setFocus();
        user().press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(table->hasFocus() && !user().sees("Run views"));
    }

    void anUndefinedInputIsAddedWithAClick()
    {
        user().click("New job");
        user().type("Command", "echo ${{inputs.data}}");
        user().click("Add inputs.data");
        QCOMPARE(user().find<QLineEdit>("Name of input")->text(), "data");
        user().press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(user().find<TextBox>("Command")->text(), "");
    }

    void aDownloadThatKeptAFileOffersToOverwriteIt()
    {
        azure().putBlob("workspaceblobstore", "model.bin", "new");
        folder().write({{"model.bin", "old"}});
        user().openAzure();
        user().click("Datastores");
        user().clickRow("Files", "model.bin");
        user().click("Download…");
        user().answerFileDialog(folder().path());
        user().find("Overwrite");
        QCOMPARE(readBytes(folder() / "model.bin"), "old");
        user().click("Overwrite");
        user().waitFor("1 file · " + folder().path());
        QCOMPARE(readBytes(folder() / "model.bin"), "new");
    }

    void rowsHaveContextMenus()
    {
        azure().call("store",
                     {{"path", "data/corpus/versions/1"}, {"properties", QJsonObject{{"dataType", "uri_file"}}}});
        user().openAzure();
        user().click("Workspaces");
        openContextMenu("Workspaces", "robotics");
        user().pick({"Favourite"});
        QCOMPARE(user().session().shortlist().first().name, "robotics");
        user().click("Compute");
        openContextMenu("Compute targets", "gpu");
        user().pick({"Resize…"});
        user().find("Resize gpu");
        openContextMenu("Quota", "standardNCT4Family");
        user().pick({"Copy the text"});
        QCOMPARE(QApplication::clipboard()->text(), "standardNCT4Family");
        user().click("Data assets");
        openContextMenu("Assets", "corpus");
        user().pick({"Use the latest in a job"});
        QCOMPARE(user().window().draft().job().text("inputs.data.path"), "azureml:corpus@latest");
    }

    void theLayoutIsRemembered()
    {
        azure().call("set_run", {{"name", "a"}});
        user().openAzure();
        auto *runs = user().find<Table>("Runs");
        const int first = runs->columnWidth(0);
        runs->setColumnWidth(2, 222);
        QCOMPARE(runs->columnWidth(0), first); // Or the dragged border would stay where it was.
        runs->setColumnWidth(0, 200);
        user().click("Compute");
        user().find<Table>("Compute targets")->setColumnWidth(1, 111);
        user().window().openRun("a");
        const auto splitter = [this] {
            return static_cast<QSplitter *>(user().find("Filter metrics")->parent()->parent());
        };
        const auto drag = [](QSplitter *parts, QPoint distance) {
            QWidget *handle = parts->handle(1);
            QTest::mousePress(handle, Qt::LeftButton);
            QTest::mouseMove(handle, handle->rect().center() + distance);
            QTest::mouseRelease(handle, Qt::LeftButton);
        };
        drag(splitter(), {0, 100});
        const int narrow = runs->width();
        drag(static_cast<QSplitter *>(user().window().findChild<RunsTable *>()->parent()), {60, 0});
        const int widened = runs->width();
        QVERIFY(widened > narrow + 50);
        const QList<int> sizes = splitter()->sizes();
        QVERIFY(sizes.first() > sizes.last());
        user().restart();
        QCOMPARE(user().find<Table>("Runs")->columnWidth(0), 200);
        QCOMPARE(user().find<Table>("Runs")->columnWidth(2), 222);
        user().window().openRun("a");
        QTRY_COMPARE(splitter()->sizes(), sizes);
        QCOMPARE(user().find<Table>("Runs")->width(), widened);
        user().click("Compute");
        QCOMPARE(user().find<Table>("Compute targets")->columnWidth(1), 111);
    }

    void aWindowThatIsLeftAloneComesToRest()
    {
        for (const PageId page : {PageId::Welcome, PageId::Runs, PageId::Job}) {
            user().window().showPage(page);
            waitUntil([] {
                const PaintCounter paints;
                QTest::qWait(100);
                return paints.count == 0;
            });
        }
        QVERIFY(user().sees("Checks"));
    }

    void aWordThatIsWiderThanItsLabelIsBroken()
    {
        Label label(QString(200, 'x'));
        QVERIFY(label.wrapping()->heightForWidth(200) > 5 * label.fontMetrics().height());
    }
};

QTEST_MAIN(MainWindowTest)
#include "tst_window.moc"
