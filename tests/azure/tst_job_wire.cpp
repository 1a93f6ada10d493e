#include "app/azure/job_wire.h"
#include "models/job/fields.h"
#include "models/job/job_file.h"
#include "models/job/pipeline.h"
#include "models/job/sweep.h"
#include "tests/support/helpers.h"

#include <QJsonDocument>
#include <QRandomGenerator>

using namespace trainyard;
using namespace trainyard::test;

/// Makes jobs from the description of the fields, so that a new field is covered by itself.
class RandomJobs
{
public:
    explicit RandomJobs(int seed) : m_random(seed) {}

    Job next(Job::Kind kind, bool isStep = false)
    {
        Job job{.isStep = isStep};
        for (const Field &field : jobFields()) {
            const bool applies = field.kinds.isEmpty() || field.kinds.contains(kind);
            if (applies && !field.wire.keys.isEmpty() && !isLeftOut(field, isStep) && m_random.bounded(3) > 0)
                job.root.ensure(keyFor(field)).assign(valueFor(field));
        }
        if (kind != Job::Kind::Command)
            job.setText("type", fieldAt("type")->choices[int(kind)].yaml);
        if (kind == Job::Kind::Sweep && !isStep) {
            job.root.ensure("search_space.choice").assign(choices());
            job.root.ensure("search_space.range").assign(Dimension::fromTyped("quniform", "1e-5, 0.1, 3e-7"));
        }
        completeImpliedFields(job);
        return job;
    }

private:
    // Alternative spellings come back in the usual one, a step's code is its component's, and the rest is the
    // service's.
    static bool isLeftOut(const Field &field, bool isStep)
    {
        const QList<KeyPath> never{"sampling_algorithm", "services.*.endpoint", "partition_keys", "mini_batch_size"};
        const QList<KeyPath> ofComponent{"code", "command", "environment"};
        return never.contains(field.key) || field.key.startsWith("task") || (isStep && ofComponent.contains(field.key));
    }

    static void completeImpliedFields(Job &job)
    {
        if (!job.root.at("inputs.data").isNull()) {
            job.setText("inputs.data.path", "https://example.com/a b?c=%41");
            job.setText("inputs.data.type", job.inputs().last().isData ? job.inputs().last().type : "uri_file");
        }
        if (!job.root.at("outputs.data").isNull() && job.text("outputs.data.type").isEmpty())
            job.setText("outputs.data.type", "uri_folder");
        if (job.distribution().kind == Distribution::Kind::TensorFlow)
            job.setText("distribution.parameter_server_count", "2");
    }

    KeyPath keyFor(const Field &field)
    {
        KeyPath key = field.key;
        for (QString &part : key.keys) {
            const bool holdsFields = &part != &key.keys.last();
            if (part == "*")
                part = holdsFields ? "data" : key.startsWith("inputs") ? "learningRate" : "myKey " + text();
        }
        return key;
    }

    Node valueFor(const Field &field)
    {
        QList<Choice> usual = field.choices;
        usual.removeIf([&field](const Choice &each) {
            return each.wire.isEmpty() || std::ranges::find(field.choices, each.wire, &Choice::wire)->yaml != each.yaml;
        });
        if (!usual.isEmpty())
            return Node::scalar(usual[m_random.bounded(usual.size())].yaml);
        if (field.type == Field::Type::Integer || field.type == Field::Type::Duration)
            return Node::scalar(QString::number(m_random.bounded(1, 1 << m_random.bounded(1, 29))));
        if (field.type == Field::Type::Number)
            return Node::scalar(QString::number(m_random.bounded(1, 1000) / 1000.0));
        if (field.type == Field::Type::Boolean)
            return Node::scalar(m_random.bounded(2) ? "true" : "false");
        return field.type == Field::Type::Any && m_random.bounded(2) ? Node::list({text(), text()})
                                                                     : Node::scalar(text());
    }

    Node choices()
    {
        Node node =
            Dimension::fromTyped("choice", "1, 1.0, 0.5, 1000000, 0.00001, 12345678901234567890, 9007199254740993");
        node.ensure("values").children.push_back(Node::scalar(text()));
        return node;
    }

    QString text()
    {
        static const QStringList pieces{"a",  "007", "1e-4", "3.10", "null", "no", "é✓😀", " ",  "\n",  "\t",     ": ",
                                        " #", "'",   "\"",   "\\",   "%41",  "+",  "-",    "[]", "{x}", "\u2028", "."};
        QString text;
        for (int count = m_random.bounded(1, 4); count > 0; --count)
            text += pieces[m_random.bounded(pieces.size())];
        return text;
    }

    QRandomGenerator m_random;
};

static QJsonObject overTheWire(const QJsonObject &request)
{
    return QJsonDocument::fromJson(QJsonDocument(request).toJson()).object();
}

static QString differences(const Job &before, const Job &after)
{
    QStringList lines;
    for (const JobChange &change : changesBetween(before, after))
        lines << QString("%1: “%2” became “%3”").arg(change.key.toString(), change.before, change.after);
    return lines.join('\n');
}

class JobWireTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 100; ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void aJobSurvivesTheFileAndTheWire()
    {
        QFETCH_GLOBAL(const int, seed);
        const Job job = RandomJobs(seed).next(Job::Kind(seed % 3));
        const Job opened = parseJob(jobYaml(job), {});
        QCOMPARE(differences(job, opened), "");
        QCOMPARE(differences(job, azure::fromWire(overTheWire(azure::toWire(opened)))), "");
    }

    void aStepSurvivesTheWire()
    {
        QFETCH_GLOBAL(const int, seed);
        Job step = RandomJobs(seed).next(seed % 2 ? Job::Kind::Command : Job::Kind::Parallel, true);
        const QJsonObject pipeline{{"jobType", "Pipeline"},
                                   {"jobs", QJsonObject{{"a", azure::stepToWire(step, "a", "id")}}}};
        step.setText("component", "id");
        QCOMPARE(differences(step, stepOf(azure::fromWire(overTheWire(pipeline)), "a")), "");
    }
};

QTEST_GUILESS_MAIN(JobWireTest)
#include "tst_job_wire.moc"
