#include "job.h"

#include "fields.h"
#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/yaml/yaml.h"
#include "reference.h"

namespace trainyard {

int Distribution::processes() const
{
    if (kind == Kind::Single)
        return 1;
    return kind == Kind::TensorFlow ? workers + parameterServers : nodes * processesPerNode;
}

QString Distribution::summary() const
{
    const QString nodeCount = countOf(nodes, Noun::Node);
    if (kind == Kind::Single)
        return nodes > 1 ? nodeCount : QString();
    if (kind == Kind::TensorFlow)
        return "TensorFlow, " + countOf(workers, Noun::Worker);
    return QString("%1, %2 × %3").arg(kind == Kind::Mpi ? "MPI" : "PyTorch", nodeCount).arg(processesPerNode);
}

Job::Kind Job::kind() const
{
    static const QHash<QString, Kind> kinds{
        {"sweep", Kind::Sweep}, {"pipeline", Kind::Pipeline}, {"parallel", Kind::Parallel}};
    return kinds.value(text("type").toLower(), Kind::Command);
}

int Job::integer(const KeyPath &key, int fallback) const
{
    bool valid = false;
    const short number = text(key).toShort(&valid); // Small enough that products of counts cannot overflow.
    return valid && number >= 0 ? number : fallback;
}

void Job::setText(const KeyPath &key, const QString &text)
{
    if (!text.isEmpty())
        return root.ensure(key).assign(Node::scalar(text));
    // An input or output stays when its last key goes.
    const bool isNamedByUser = key.keys.size() == 3 && keysBelow(key.parent().parent()).contains("*");
    if (isNamedByUser && root.at(key.parent()).keys() == key.keys.mid(2))
        root.ensure(key.parent()).assign({});
    else
        root.remove(key);
}

KeyPath Job::unusedKey(const KeyPath &parent, const QString &stem) const
{
    QString name = stem;
    for (int n = 2; root.at(parent).find(name); ++n)
        name = stem + QString::number(n);
    return parent / name;
}

void Job::applySetting(const QString &setting)
{
    const qsizetype equals = setting.indexOf('=');
    if (equals < 1)
        throw Error(Tr::tr("“%1” is not KEY=VALUE.").arg(setting), Tr::tr("For example: --set inputs.lr=0.01"));
    KeyPath key(setting.left(equals).split('.'));
    if (kind() == Kind::Sweep && key.startsWith("trial") && key.keys.size() > 1)
        key.keys.removeFirst();
    // The name of a tag, variable or property may itself hold dots.
    if (key.keys.size() > 2 && keysBelow(KeyPath(key.keys.mid(0, 2))).isEmpty()
        && fieldAt(KeyPath(key.keys.mid(0, 1)) / "*"))
        key = KeyPath(key.keys.mid(0, 1)) / key.keys.mid(1).join('.');
    root.ensure(key).assign(Node::scalar(setting.mid(equals + 1)));
}

QList<JobInput> Job::inputs() const
{
    QList<JobInput> all;
    const Node &parent = root.at("inputs");
    for (const Node &node : parent.isMap() ? parent.children : std::vector<Node>()) {
        JobInput input{.name = node.key, .type = node.at("type").text.toLower()};
        const Choice *type = fieldAt("inputs.*.type")->choice(input.type);
        input.isData = node.isMap() && (!type || !type->wire.isEmpty());
        if (input.isData) {
            input.type = input.type.isEmpty() ? "uri_folder" : input.type;
            input.path = node.at("path").text;
            input.mode = node.at("mode").text.toLower();
            input.pathOnCompute = node.at("path_on_compute").text;
        } else if (const Node &value = node.isMap() ? node.at("default") : node; value.isScalar()) {
            input.value = value.text;
        }
        all << input;
    }
    return all;
}

Distribution Job::distribution() const
{
    using enum Distribution::Kind;
    static const QHash<QString, Distribution::Kind> kinds{
        {"mpi", Mpi}, {"pytorch", PyTorch}, {"tensorflow", TensorFlow}};
    const int nodes = integer("resources.instance_count", 1);
    return {kinds.value(text("distribution.type").toLower(), Single), nodes,
            integer("distribution.process_count_per_instance", 1), integer("distribution.worker_count", nodes),
            integer("distribution.parameter_server_count", 0)};
}

std::optional<qint64> Job::timeLimitSeconds() const
{
    return parseDuration(text(timeLimitKey()));
}

QString Job::computeName() const
{
    const QString name =
        text(kind() == Kind::Pipeline ? "settings.default_compute" : "compute").section('/', -1).section(':', -1);
    return name == "serverless" ? QString() : name;
}

QString Job::localPath(const KeyPath &key) const
{
    const Reference reference = Reference::parse(text(key));
    return reference.kind == Reference::Kind::Local ? absolutePath(reference.path, folder) : QString();
}

QList<KeyPath> Job::uploadKeys() const
{
    QList<KeyPath> keys{"code", "environment.build.path"};
    for (const JobInput &input : inputs())
        keys << input.key() / "path";
    keys.removeIf([this](const KeyPath &key) { return localPath(key).isEmpty(); });
    return keys;
}

QString Job::condaText() const
{
    const Node &conda = root.at("environment.conda_file");
    if (conda.isMap())
        return writeYaml(conda);
    const QString path = localPath("environment.conda_file");
    return path.isEmpty() ? QString() : readText(path);
}

} // namespace trainyard
