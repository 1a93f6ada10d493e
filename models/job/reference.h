#pragma once

#include <QString>

namespace trainyard {

/// What a job file's path or asset name points at.
struct Reference
{
    enum class Kind {
        None,
        Local,     ///< path
        Asset,     ///< azureml:name:version or azureml:name@label
        Datastore, ///< azureml://datastores/name/paths/path
        RunOutput, ///< azureml://jobs/name/outputs/output/paths/path
        Resource,  ///< A Resource Manager id, in `path`.
        Remote,    ///< A registry asset or a URL, which Azure takes as it is.
        Binding,   ///< ${{parent...}} in a pipeline.
        Invalid,   ///< `problem` says why; `correction` may hold what was meant.
    };

    static Reference parse(const QString &text);

    Kind kind = Kind::None;
    QString name;
    QString version; ///< Empty for the latest.
    QString output;
    QString path;
    QString workspace; ///< Named only by a long datastore URI.
    QString problem;
    QString correction;
};

/// A path in a run's named output, or in "artifacts" for its own files.
inline QString runOutputUri(const QString &run, const QString &output, const QString &path = {})
{
    return "azureml://jobs/" + run + "/outputs/" + output + "/paths/" + path;
}

} // namespace trainyard
