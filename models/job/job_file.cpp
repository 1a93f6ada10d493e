#include "job_file.h"

#include "fields.h"
#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/yaml/yaml.h"
#include "pipeline.h"

#include <QDir>
#include <QRegularExpression>

namespace trainyard {
namespace {

void refuseOtherKinds(const Node &root, const QString &source)
{
    static const QHash<QString, QString> otherTypes{{"automl", "AutoML"}, {"spark", "Spark"}};
    const QString other = otherTypes.value(root.at("type").text.toLower());
    if (other.isEmpty() && (root.isMap() || root.isNull()))
        return;
    Error error = other.isEmpty() ? Error(Tr::tr("This is not a job file: it has no keys such as “command”."))
                                  : Error(Tr::tr("Trainyard does not author %1 jobs.").arg(other),
                                          Tr::tr("Submit it with az ml; its run will show here."));
    error.subject = source;
    throw error;
}

// A pipeline's steps, and a step's inline component.
void forEachPart(Job &job, const std::function<void(Job &)> &change)
{
    QList<KeyPath> keys{"component"};
    if (job.isStep)
        keys << "trial";
    for (const QString &name : stepNames(job))
        keys << KeyPath("jobs") / name;
    for (const KeyPath &key : std::as_const(keys)) {
        if (Job part{job.root.at(key), job.folder, true}; part.root.isMap()) {
            change(part);
            job.root.ensure(key).assign(std::move(part.root));
        }
    }
}

// The keys that a file nests, and the map that it nests them in.
std::pair<QString, QStringList> nestedKeys(const Job &job)
{
    if (job.kind() == Job::Kind::Sweep && !job.isStep)
        return {"trial", {"code", "command", "environment", "distribution", "resources", "environment_variables"}};
    return job.kind() == Job::Kind::Parallel ? std::pair<QString, QStringList>{"task", {"code", "environment"}}
                                             : std::pair<QString, QStringList>();
}

void fromFileForm(Job &job)
{
    const auto [holder, keys] = nestedKeys(job);
    for (const Node &child : std::vector(job.root.at(KeyPath() / holder).children)) {
        if ((holder == "trial" || keys.contains(child.key)) && !job.root.find(child.key)) {
            const auto place = std::ranges::find(job.root.children, holder, &Node::key);
            Node moved = child;
            moved.commentsAbove = std::exchange(place->commentsAbove, {}) + moved.commentsAbove;
            job.root.children.insert(place, moved);
            job.root.remove(KeyPath() / holder / child.key);
        }
    }
    visitFields(job.root, [](const KeyPath &, Node &node, const Field &field) {
        static const QRegularExpression boolean("^(true|True|TRUE|false|False|FALSE)$");
        if (field.type == Field::Type::Value && node.bare && node.text.contains(boolean))
            node.text = node.text.toLower() == "true" ? "True" : "False";
    });
    forEachPart(job, fromFileForm);
}

// `environment: file:env.yml` becomes that file's content, so that the form can show it.
void inlineEnvironmentFile(Job &job)
{
    forEachPart(job, inlineEnvironmentFile);
    if (!job.text("environment").startsWith("file:"))
        return;
    const QString path = job.localPath("environment");
    Job holder{.folder = QFileInfo(path).path()};
    holder.root.ensure("environment").assign(parseYaml(readText(path), path));
    job.root.ensure("environment").assign(movedTo(holder, job.folder).root.at("environment"));
}

void spellForAzMl(const KeyPath &path, Node &node, const Field &field)
{
    if (!node.isScalar() || field.type == Field::Type::Any)
        return;
    if (const auto seconds = parseDuration(node.text); field.type == Field::Type::Duration && seconds)
        node.text = QString::number(*seconds);
    if (field.type == Field::Type::Integer && node.text.toInt() > 0)
        node.text = QString::number(node.text.toInt()); // A leading zero would make it octal.
    if (field.type == Field::Type::Value)
        node.bare = path.startsWith("inputs") && survivesPython(node.text);
    else
        node.bare = field.type >= Field::Type::Integer || (path == "version" && node.bare);
}

void toFileForm(Job &job)
{
    forEachPart(job, toFileForm);
    visitFields(job.root, spellForAzMl);
    const auto [holder, keys] = nestedKeys(job);
    for (const Node &child : std::vector(job.root.children)) {
        if (!keys.contains(child.key))
            continue;
        if (!job.root.find(holder))
            job.root.children.insert(std::ranges::find(job.root.children, child.key, &Node::key),
                                     {.kind = Node::Kind::Map, .key = holder});
        job.root.ensure(KeyPath() / holder / child.key) = child;
        job.root.remove(KeyPath() / child.key);
    }
}

void saveDockerfiles(Job &job, const QString &stem)
{
    forEachPart(job, [&stem](Job &part) { saveDockerfiles(part, stem); });
    const QByteArray typed = job.text("environment.build.dockerfile").toUtf8();
    if (typed.isEmpty())
        return;
    QString context = stem;
    const auto dockerfile = [&] { return job.folder + '/' + context + "/Dockerfile"; };
    for (int n = 2; QFileInfo::exists(dockerfile()) && readBytes(dockerfile()) != typed; ++n)
        context = stem + '-' + QString::number(n);
    writeFile(dockerfile(), typed);
    job.setText("environment.build.path", context);
    job.root.remove("environment.build.dockerfile");
}

QString oneLine(const Node &node)
{
    QStringList parts;
    for (const Node &child : node.children)
        parts << (node.isMap() ? child.key + ": " : QString()) + oneLine(child);
    return node.isScalar() ? node.text : parts.join(", ");
}

void compare(const Node &before, const Node &after, const KeyPath &path, QList<JobChange> &changes)
{
    if (before == after)
        return;
    if ((before.isMap() || before.isNull()) && (after.isMap() || after.isNull())) {
        QStringList keys = before.keys() + after.keys();
        keys.removeDuplicates();
        for (const QString &key : std::as_const(keys))
            compare(before.at(KeyPath() / key), after.at(KeyPath() / key), path / key, changes);
        return;
    }
    changes.append({path, oneLine(before), oneLine(after)});
}

} // namespace

bool survivesPython(const QString &text)
{
    static const QRegularExpression exact(
        R"(^(True|False|0|-?[1-9]\d*|-?(0(?!\.0000)|[1-9]\d{0,6})\.(0|\d{0,6}[1-9]))$)");
    return text.contains(exact);
}

Job parseJob(const QString &yaml, const QString &folder, const QString &source)
{
    Job job{parseYaml(yaml, source), folder};
    refuseOtherKinds(job.root, source);
    fromFileForm(job);
    return job;
}

Job loadJob(const QString &path)
{
    Job job = parseJob(readText(path), QFileInfo(path).absolutePath(), path);
    inlineEnvironmentFile(job);
    return job;
}

QString jobYaml(const Job &job)
{
    Job written = job;
    toFileForm(written);
    return writeYaml(written.root);
}

Job movedTo(Job job, const QString &folder)
{
    for (const KeyPath &key : job.uploadKeys() + QList<KeyPath>{"environment.conda_file", "component", "trial"}) {
        const QString path = job.localPath(key);
        const QString text = job.text(key);
        // `az ml` does not expand a tilde.
        if (path.isEmpty() || text.startsWith('/') || (folder == job.folder && !text.startsWith('~')))
            continue;
        const QString relative = QDir(folder).relativeFilePath(path);
        job.setText(key, relative.startsWith("../../../") ? path : relative);
    }
    forEachPart(job, [&folder](Job &part) { part = movedTo(part, folder); });
    job.folder = folder;
    return job;
}

Job saveJob(const Job &job, const QString &path)
{
    const QFileInfo file(path);
    Job saved = movedTo(job, file.absolutePath());
    saveDockerfiles(saved, file.completeBaseName() + "-docker");
    writeFile(path, jobYaml(saved).toUtf8());
    return saved;
}

QList<JobChange> changesBetween(const Job &before, const Job &after)
{
    QList<JobChange> changes;
    compare(before.root, after.root, {}, changes);
    return changes;
}

} // namespace trainyard
