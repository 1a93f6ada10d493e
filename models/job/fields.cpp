#include "fields.h"

#include "models/base/tr.h"

namespace trainyard {
namespace {

using enum Field::Type;

Field oneOf(const KeyPath &key, const KeyPath &wire, const QList<Choice> &choices)
{
    return {key, wire, Text, choices};
}

Field matching(const KeyPath &key, const KeyPath &wire, const QString &pattern, const QString &expectation)
{
    return {key, wire, Text, {}, pattern, expectation};
}

Field atLeast(const KeyPath &key, const KeyPath &wire, int minimum)
{
    return {.key = key, .wire = wire, .type = Integer, .minimum = minimum};
}

QList<Choice> dataTypes()
{
    return {{"uri_folder", "uri_folder", Tr::tr("Folder")},
            {"uri_file", "uri_file", Tr::tr("File")},
            {"mltable", "mltable", Tr::tr("MLTable")},
            {"custom_model", "custom_model", Tr::tr("Model")},
            {"mlflow_model", "mlflow_model", Tr::tr("MLflow model")},
            {"triton_model", "triton_model", Tr::tr("Triton model")}};
}

QList<Field> basics()
{
    const QString name = "[a-zA-Z0-9][a-zA-Z0-9_-]{0,254}";
    const QString nameRule = Tr::tr("letters, digits, - and _, starting with a letter or digit");
    return {
        {"$schema"},
        oneOf("type", {}, {{"command"}, {"sweep"}, {"pipeline"}, {"parallel"}}),
        matching("name", {}, name, nameRule),
        {"display_name", "displayName"},
        matching("experiment_name", "experimentName", name, nameRule),
        {"description", "description"},
        {"parent_job_name", "parentJobName"},
        {"compute", "computeId"},
        oneOf("identity.type", "identity.identityType",
              {{"user_identity", "UserIdentity", Tr::tr("My own identity")},
               {"managed", "Managed", Tr::tr("Managed identity")},
               {"aml_token", "AMLToken", Tr::tr("Workspace token")},
               {"managed_identity", "Managed"}}),
        {"identity.client_id", "identity.clientId"},
        {"identity.object_id", "identity.objectId"},
        {"identity.resource_id", "identity.resourceId"},
        {"tags.*", "tags.*", Value},
        {"properties.*", "properties.*", Value},
        // `az ml job show` prints these, and `az ml` ignores them when it reads a job.
        {"id"},
        {"status"},
        {"creation_context", {}, Any},
    };
}

QList<Field> environment()
{
    return {
        {"code", "codeId", Location},
        {"environment_variables.*", "environmentVariables.*", Value},
        {"environment", "environmentId"},
        {"environment.$schema"},
        {"environment.name"},
        {"environment.version"},
        {"environment.description"},
        {"environment.tags.*", {}, Value},
        oneOf("environment.os_type", {}, {{"linux"}, {"windows"}}),
        {"environment.image"},
        {"environment.conda_file", {}, Any},
        {"environment.build.path", {}, Location},
        {"environment.build.dockerfile_path"},
        // Ours alone: a Dockerfile typed into the form. Saving turns it into a build folder.
        {"environment.build.dockerfile"},
    };
}

QList<Field> resources()
{
    return {
        oneOf("distribution.type", "distribution.distributionType",
              {{"mpi", "Mpi", "MPI"}, {"pytorch", "PyTorch", "PyTorch"}, {"tensorflow", "TensorFlow", "TensorFlow"}}),
        atLeast("distribution.process_count_per_instance", "distribution.processCountPerInstance", 1),
        atLeast("distribution.worker_count", "distribution.workerCount", 1),
        atLeast("distribution.parameter_server_count", "distribution.parameterServerCount", 0),
        atLeast("resources.instance_count", "resources.instanceCount", 1),
        {"resources.instance_type", "resources.instanceType"},
        matching("resources.shm_size", "resources.shmSize", "0*[1-9][0-9]*[bBkKmMgG]",
                 Tr::tr("a positive number and b, k, m or g, such as 8g")),
        {"resources.docker_args", "resources.dockerArgs", Any},
        {"resources.properties", "resources.properties", Any},
        {"limits.timeout", "limits.timeout", Duration},
        oneOf("queue_settings.job_tier", "queueSettings.jobTier",
              {{"standard", "Standard", Tr::tr("Dedicated")},
               {"spot", "Spot", Tr::tr("Spot")},
               {"basic", "Basic"},
               {"premium", "Premium"},
               {"null", "Null"}}),
    };
}

QList<Field> inputsAndOutputs()
{
    const QList<Choice> valueTypes{{"string"}, {"number"}, {"integer"}, {"boolean"}};
    return {
        {"inputs.*", "inputs.*.value", Value},
        oneOf("inputs.*.type", "inputs.*.jobInputType", dataTypes() + valueTypes),
        {"inputs.*.path", "inputs.*.uri", Location},
        oneOf("inputs.*.mode", "inputs.*.mode",
              {{"ro_mount", "ReadOnlyMount", Tr::tr("Mount")},
               {"download", "Download", Tr::tr("Download")},
               {"rw_mount", "ReadWriteMount", Tr::tr("Writable")},
               {"direct", "Direct", Tr::tr("Direct")},
               {"eval_mount", "EvalMount", Tr::tr("Eval mount")},
               {"eval_download", "EvalDownload", Tr::tr("Eval download")}}),
        matching("inputs.*.path_on_compute", {}, "/.+", Tr::tr("an absolute path, such as /mnt/data")),
        {"inputs.*.description", "inputs.*.description"},
        {"inputs.*.datastore"},
        {"inputs.*.default", {}, Value},
        {"inputs.*.optional", {}, Any},
        {"inputs.*.min", {}, Any},
        {"inputs.*.max", {}, Any},
        {"inputs.*.enum", {}, Any},
        matching("outputs.*", {}, R"(\$\{\{.*\}\})",
                 Tr::tr("empty, or a pipeline's output such as ${{parent.outputs.model}}")),
        oneOf("outputs.*.type", "outputs.*.jobOutputType", dataTypes()),
        {"outputs.*.path", "outputs.*.uri"},
        oneOf("outputs.*.mode", "outputs.*.mode",
              {{"rw_mount", "ReadWriteMount", Tr::tr("Mount")},
               {"upload", "Upload", Tr::tr("Upload")},
               {"direct", "Direct", Tr::tr("Direct")},
               {"mount", "ReadWriteMount"}}),
        {"outputs.*.name", "outputs.*.assetName"},
        {"outputs.*.description", "outputs.*.description"},
    };
}

QList<Field> services()
{
    return {
        oneOf("services.*.type", "services.*.jobServiceType",
              {{"jupyter_lab", "JupyterLab", "JupyterLab"},
               {"tensor_board", "TensorBoard", "TensorBoard"},
               {"vs_code", "VSCode", "VS Code"},
               {"ssh", "SSH", "SSH"},
               {"custom", "Custom", Tr::tr("Custom port")}}),
        atLeast("services.*.port", "services.*.port", 1),
        oneOf("services.*.nodes", "services.*.nodes.nodesValueType", {{"all", "All"}}),
        {"services.*.endpoint", "services.*.endpoint"},
        {"services.*.log_dir", "services.*.properties.logDir"},
        {"services.*.ssh_public_keys", "services.*.properties.sshPublicKeys"},
        {"services.*.properties.*", "services.*.properties.*", Value},
    };
}

QList<Field> sweep()
{
    const QList<Choice> algorithms{{"random", "Random", Tr::tr("Random")},
                                   {"grid", "Grid", Tr::tr("Grid")},
                                   {"bayesian", "Bayesian", Tr::tr("Bayesian")}};
    return {
        {"search_space.*", {}, Any},
        oneOf("sampling_algorithm", "samplingAlgorithm.samplingAlgorithmType", algorithms),
        oneOf("sampling_algorithm.type", "samplingAlgorithm.samplingAlgorithmType", algorithms),
        atLeast("sampling_algorithm.seed", "samplingAlgorithm.seed", 0),
        oneOf("sampling_algorithm.rule", "samplingAlgorithm.rule", {{"random", "Random"}, {"sobol", "Sobol"}}),
        oneOf("objective.goal", "objective.goal",
              {{"minimize", "Minimize", Tr::tr("Minimize")}, {"maximize", "Maximize", Tr::tr("Maximize")}}),
        {"objective.primary_metric", "objective.primaryMetric"},
        atLeast("limits.max_total_trials", "limits.maxTotalTrials", 1),
        atLeast("limits.max_concurrent_trials", "limits.maxConcurrentTrials", 1),
        {"limits.trial_timeout", "limits.trialTimeout", Duration},
        oneOf("early_termination.type", "earlyTermination.policyType",
              {{"bandit", "Bandit", Tr::tr("Bandit")},
               {"median_stopping", "MedianStopping", Tr::tr("Median")},
               {"truncation_selection", "TruncationSelection", Tr::tr("Truncation")}}),
        atLeast("early_termination.evaluation_interval", "earlyTermination.evaluationInterval", 0),
        atLeast("early_termination.delay_evaluation", "earlyTermination.delayEvaluation", 0),
        {"early_termination.slack_factor", "earlyTermination.slackFactor", Number},
        {"early_termination.slack_amount", "earlyTermination.slackAmount", Number},
        atLeast("early_termination.truncation_percentage", "earlyTermination.truncationPercentage", 1),
    };
}

// Each step is a job of its own, described by this same list.
QList<Field> pipeline()
{
    return {
        {"jobs", {}, Any},
        {"settings.default_compute", "settings.default_compute"},
        {"settings.default_datastore", "settings.default_datastore"},
        {"settings.continue_on_step_failure", "settings.continue_on_step_failure", Boolean},
        {"settings.force_rerun", "settings.force_rerun", Boolean},
    };
}

QList<Field> componentKeys()
{
    return {{"component", {}, Any}, {"trial", {}, Any}, {"version"}, {"is_deterministic", {}, Boolean}};
}

QList<Field> parallel()
{
    const auto asNamed = [](Field field) {
        field.wire = field.key;
        return field;
    };
    QList<Field> fields{
        oneOf("task.type", {}, {{"run_function", "run_function"}}),
        {"task.entry_script"},
        {"task.program_arguments"},
        {"task.append_row_to"},
        {"task.model"},
        {"input_data"},
        matching("mini_batch_size", {}, "(?i)[0-9]+([kmg]b)?", Tr::tr("a number of files, or a size such as 10kb")),
        {"partition_keys", {}, Any},
        atLeast("max_concurrency_per_instance", {}, 1),
        atLeast("error_threshold", {}, -1),
        atLeast("mini_batch_error_threshold", {}, -1),
        atLeast("retry_settings.timeout", {}, 1),
        atLeast("retry_settings.max_retries", {}, 0),
        oneOf("logging_level", {}, {{"INFO", "INFO"}, {"WARNING", "WARNING"}, {"DEBUG", "DEBUG"}}),
    };
    std::ranges::transform(fields, fields.begin(), asNamed);
    return fields;
}

QList<Field> only(const QList<Job::Kind> &kinds, QList<Field> fields)
{
    for (Field &field : fields)
        field.kinds = kinds;
    return fields;
}

bool leadsThrough(const KeyPath &pattern, const KeyPath &path)
{
    return pattern.keys.size() >= path.keys.size()
           && std::equal(path.keys.begin(), path.keys.end(), pattern.keys.begin(),
                         [](const QString &key, const QString &wanted) { return wanted == u'*' || wanted == key; });
}

} // namespace

const Choice *Field::choice(const QString &yaml) const
{
    const auto found = std::ranges::find_if(
        choices, [&yaml](const Choice &each) { return each.yaml.compare(yaml, Qt::CaseInsensitive) == 0; });
    return found == choices.end() ? nullptr : &*found;
}

const QList<Field> &jobFields()
{
    using enum Job::Kind;
    static const QList<Field> fields =
        basics() + inputsAndOutputs() + componentKeys() + only({Command, Sweep}, {{"command", "command"}})
        + only({Command, Sweep, Parallel}, environment() + resources()) + only({Command}, services())
        + only({Sweep}, sweep()) + only({Pipeline}, pipeline()) + only({Parallel}, parallel());
    return fields;
}

const Field *fieldAt(const KeyPath &path)
{
    for (const Field &field : jobFields()) {
        if (field.key.keys.size() == path.keys.size() && leadsThrough(field.key, path))
            return &field;
    }
    return nullptr;
}

QStringList keysBelow(const KeyPath &path)
{
    QStringList keys;
    for (const Field &field : jobFields()) {
        if (field.key.keys.size() > path.keys.size() && leadsThrough(field.key, path))
            keys << field.key.keys[path.keys.size()];
    }
    keys.removeDuplicates();
    return keys;
}

} // namespace trainyard
