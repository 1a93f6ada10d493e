#include "run_details.h"

#include "app/core/submitting.h"
#include "models/job/job_file.h"
#include "ui/job/yaml_highlighter.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/facts.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

#include <QScrollArea>

namespace trainyard {

RunDetails::RunDetails()
    : m_facts(new Facts(tr("Run")))
    , m_source(new Facts(tr("Code")))
    , m_params(new Facts(tr("Params")))
    , m_tags(new Facts(tr("Tags")))
    , m_yaml(new TextBox(tr("Job YAML")))
{
    m_yaml->setReadOnly(true);
    new YamlHighlighter(m_yaml);
    m_jobPane = boxed(column({new Label(tr("Job"), Tone::Text, Font::Heading), m_yaml}));
    setLayout(
        row({{scrolling(boxed(column({m_facts, m_source, m_params, m_tags, stretch}, 20))), 1}, {m_jobPane, 1}}, 20));
    m_jobPane->hide();
}

void RunDetails::showRun(const Run &run)
{
    const auto time = [](const QDateTime &moment) { return moment.toLocalTime().toString("d MMM yyyy, HH:mm:ss"); };
    m_facts->setPairs({{tr("Id"), run.name},
                       {tr("Experiment"), run.experiment},
                       {tr("Parent"), run.parent},
                       {tr("Compute"), run.compute},
                       {tr("User"), run.createdBy},
                       {tr("Created"), time(run.created)},
                       {tr("Started"), time(run.started)},
                       {tr("Ended"), time(run.ended)},
                       {tr("Error"), run.error},
                       {tr("Notes"), run.notes.join('\n')}});
    m_params->setPairs({run.params.keyValueBegin(), run.params.keyValueEnd()});
    m_tags->setPairs({run.tags.keyValueBegin(), run.tags.keyValueEnd()});
}

void RunDetails::showJob(const Job &job)
{
    const auto property = [&job](const QString &key) { return job.text(KeyPath("properties") / key); };
    const QString changes = property("azureml.git.dirty") == "True" ? tr(", with uncommitted changes") : QString();
    m_source->setPairs({{tr("Folder"), job.text(codeFolderKey)},
                        {tr("Repository"), withoutCredentials(property("mlflow.source.git.repoURL"))},
                        {tr("Branch"), property("mlflow.source.git.branch")},
                        {tr("Commit"), property("mlflow.source.git.commit").left(12) + changes}});
    m_yaml->showText(jobYaml(asNewJob(job)));
    m_jobPane->show();
}

} // namespace trainyard
