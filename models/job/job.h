#pragma once

#include "models/yaml/node.h"

#include <optional>

namespace trainyard {

struct JobInput
{
    QString name;
    std::optional<QString> value; ///< A literal, which Azure pastes into the command as text.
    bool isData = false;
    QString type;
    QString path;
    QString mode;
    QString pathOnCompute;

    QString text() const { return isData ? path : value.value_or(QString()); }
    bool isSet() const { return isData ? !path.isEmpty() : value.has_value(); }
    KeyPath key() const { return KeyPath("inputs") / name; }
};

struct Distribution
{
    enum class Kind { Single, Mpi, PyTorch, TensorFlow };

    Kind kind = Kind::Single;
    int nodes = 1;
    int processesPerNode = 1;
    int workers = 1;
    int parameterServers = 0;

    int processes() const;
    /// "PyTorch, 2 nodes × 4"; empty for one process.
    QString summary() const;
};

/// A job or a pipeline's step: the tree of its `az ml` YAML, which `jobFields()` describes. It may hold mistakes.
/// What a file nests under a sweep's `trial`, and a parallel task's code and environment, stand at the top here, so
/// that everything which handles a command job handles those too.
class Job
{
public:
    enum class Kind { Command, Sweep, Pipeline, Parallel };

    /// Set to have This computer build the job's conda file. `az ml` passes it on as an ordinary property.
    static KeyPath buildCondaLocallyKey() { return KeyPath("properties") / "trainyard.local_conda"; }

    Kind kind() const;
    QString text(const KeyPath &key) const { return root.at(key).text; }
    int integer(const KeyPath &key, int fallback) const;
    /// Empty text removes the key.
    void setText(const KeyPath &key, const QString &text);
    /// `stem`, or `stem2` and so on if the parent has that key.
    KeyPath unusedKey(const KeyPath &parent, const QString &stem) const;
    /// Applies `key.path=value` from a command line.
    void applySetting(const QString &setting);

    QList<JobInput> inputs() const;
    QStringList outputNames() const { return root.at("outputs").keys(); }
    Distribution distribution() const;
    /// For a sweep, that of one trial.
    KeyPath timeLimitKey() const { return kind() == Kind::Sweep ? "limits.trial_timeout" : "limits.timeout"; }
    std::optional<qint64> timeLimitSeconds() const;
    /// Empty for serverless compute.
    QString computeName() const;
    /// The absolute path that a field names; empty if it names nothing or something remote.
    QString localPath(const KeyPath &key) const;
    /// The keys of everything on this disk that a submit uploads.
    QList<KeyPath> uploadKeys() const;
    /// The conda file's text, whether inline or on disk; empty if there is none.
    QString condaText() const;

    bool operator==(const Job &other) const { return root == other.root && folder == other.folder; }

    Node root;
    QString folder; ///< Where relative paths start.
    bool isStep = false;
};

} // namespace trainyard
