#include "models/base/csv.h"
#include "models/items/list_model.h"
#include "models/items/runs_model.h"
#include "tests/support/helpers.h"

#include <QAbstractItemModelTester>

using namespace trainyard;

static QList<RunPtr> sampleRuns()
{
    const auto at = [](int second) { return QDateTime::fromSecsSinceEpoch(second); };
    QList<RunPtr> runs;
    for (const Run &run : QList<Run>{{.name = "a",
                                      .displayName = "=SUM(A1), \"x\"",
                                      .experiment = "one",
                                      .compute = "gpu-1",
                                      .status = RunStatus::Failed,
                                      .created = at(1),
                                      .lastMetrics = {{"loss", "NaN"}}},
                                     {.name = "b",
                                      .experiment = "two",
                                      .compute = "gpu-2",
                                      .status = RunStatus::Running,
                                      .created = at(2),
                                      .params = {{"lr", "3e-4"}},
                                      .lastMetrics = {{"loss", "0.25"}}},
                                     {.name = "b1",
                                      .experiment = "two",
                                      .parent = "b",
                                      .status = RunStatus::Completed,
                                      .created = at(3),
                                      .tags = {{"best", "yes"}},
                                      .lastMetrics = {{"loss", "-10"}}},
                                     {.name = "c",
                                      .experiment = "one",
                                      .compute = "cpu",
                                      .status = RunStatus::Failed,
                                      .created = at(4),
                                      .lastMetrics = {{"loss", "9"}}},
                                     {.name = "old", .experiment = "one", .created = at(0), .archived = true}})
        runs << std::make_shared<ListedRun>(run);
    return runs;
}

static QString keysOf(const TableModel &model)
{
    QStringList keys;
    for (int row = 0; row < model.rowCount(); ++row)
        keys << model.keyAt(row);
    return keys.join(' ');
}

class RunsModelTest : public QObject
{
    Q_OBJECT

private slots:
    void filter_data()
    {
        QTest::addColumn<QString>("rows");
        for (const auto &[text, rows] : {std::pair("", "c b a"),
                                         {"status:failed compute:gpu", "a"},
                                         {"loss<0.5", "b b1"},
                                         {"loss>=9", "c"},
                                         {"loss >= 9", "c"},
                                         {"lr=0.0003", "b"},
                                         {"tag:best", "b1"},
                                         {"best=YES", "b1"},
                                         {"-experiment:one", "b b1"},
                                         {"is:archived", "old"},
                                         {"sum gpu", "a"},
                                         {"status:", "c b a"},
                                         {"name:\"(a1), \"", "a"},
                                         {"nothing", ""}})
            QTest::newRow(text) << rows;
    }
    void filter()
    {
        QFETCH(QString, rows);
        RunsModel model;
        const QAbstractItemModelTester tester(&model);
        model.setRuns(sampleRuns());
        model.setFilter(QTest::currentDataTag());
        QCOMPARE(keysOf(model), rows);
    }

    void groupsAndChildren()
    {
        RunsModel model;
        const QAbstractItemModelTester tester(&model);
        model.setRuns(sampleRuns());
        const QPersistentModelIndex held = model.index(model.rowOf("a"), 0);
        model.setGrouped(true);
        QCOMPARE(keysOf(model), "/one c a /two b");
        QCOMPARE(model.keyAt(held.row()), "a");
        model.toggle(0);
        model.reveal("b1");
        QCOMPARE(keysOf(model), "/one /two b b1");
        QVERIFY(!held.isValid());
    }

    void numbersSortAsNumbersAndGapsGoLast()
    {
        RunsModel model;
        model.setRuns(sampleRuns());
        QVERIFY(model.availableColumns().contains("param:lr"));
        model.setColumns({"name", "metric:loss"});
        model.sort(1, Qt::AscendingOrder);
        QCOMPARE(keysOf(model), "b c a");
        model.sort(1, Qt::DescendingOrder);
        QCOMPARE(keysOf(model), "c b a");
    }

    void csvKeepsTextText()
    {
        QCOMPARE(RunsModel::csvOf(sampleRuns().first(3), {"name", "metric:loss"}),
                 "\xEF\xBB\xBFname,metric:loss\n\"'=SUM(A1), \"\"x\"\"\",NaN\nb,0.25\nb1,-10\n");
    }

    void csvIsReadAsSpreadsheetsWriteIt()
    {
        const QList<QStringList> rows{{"a", "b"}, {"1,5", "x\n\"y\""}};
        for (const char *text : {"a,b\n\"1,5\",\"x\n\"\"y\"\"\"", "a;b\r\n\r\n1,5;\"x\n\"\"y\"\"\"\r\n",
                                 "a\tb\n1,5\t\"x\n\"\"y\"\"\"\n", "sep=|\na|b\n1,5|\"x\n\"\"y\"\"\"\n"})
            QCOMPARE(parseCsv(text, 10), rows);
    }

    void listModel()
    {
        const std::unique_ptr<ListModel<QStringList>> model(textTableModel({"name"}, nullptr));
        const QAbstractItemModelTester tester(model.get());
        model->setItems({{"beta"}, {"Alpha"}, {"other"}});
        model->sort(0, Qt::AscendingOrder);
        model->setFilter("A");
        QCOMPARE(keysOf(*model), "Alpha beta");
    }
};

QTEST_GUILESS_MAIN(RunsModelTest)
#include "tst_runs_model.moc"
