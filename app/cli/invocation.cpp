#include "invocation.h"

#include "app/azure/azure_directory.h"
#include "app/local/local_workspace.h"
#include "console.h"
#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/tr.h"

#include <QDir>

namespace trainyard::cli {

static QList<QCommandLineOption> allOptions()
{
    return {
        {{"f", "file"}, Tr::tr("The job, as az ml YAML."), "JOB.yml"},
        {"example", Tr::tr("Use the built-in example in place of a file.")},
        {"set", Tr::tr("Change a field of the job, as in inputs.lr=0.01. May be repeated."), "KEY=VALUE"},
        {{"s", "stream"}, Tr::tr("Follow the logs until the run ends.")},
        {"skip-validation", Tr::tr("Submit without the checks.")},
        {{"n", "name"}, Tr::tr("The run's name."), "NAME"},
        {{"r", "max-results"}, Tr::tr("List only the newest runs."), "N"},
        {"include-archived", Tr::tr("List archived runs too.")},
        {{"p", "download-path"}, Tr::tr("Where to put the files; ./NAME by default."), "DIR"},
        {"output-name", Tr::tr("Download this named output."), "OUTPUT"},
        {"all", Tr::tr("Download the logs and every output.")},
        {"overwrite", Tr::tr("Replace files that exist.")},
        {"local", Tr::tr("Use This computer.")},
        {"subscription", Tr::tr("The workspace's subscription id."), "ID"},
        {{"g", "resource-group"}, Tr::tr("The workspace's resource group."), "GROUP"},
        {{"w", "workspace-name"}, Tr::tr("The workspace's name."), "NAME"},
        {{"o", "output"}, Tr::tr("json or table."), "FORMAT", "json"},
    };
}

// `az` takes several settings after one --set.
static QStringList withRepeatedSet(const QStringList &arguments)
{
    QStringList words;
    for (const QString &word : arguments) {
        if (words.value(words.size() - 2) == "--set" && !word.startsWith('-') && word.contains('='))
            words << "--set";
        words << word;
    }
    return words;
}

Invocation::Invocation(const QString &verb, const QString &summary, const QStringList &flags,
                       const QStringList &arguments)
{
    const QStringList accepted =
        flags + QStringList{"local", "subscription", "resource-group", "workspace-name", "output"};
    for (const QCommandLineOption &option : allOptions()) {
        if (accepted.contains(option.names().last()))
            m_parser.addOption(option);
    }
    m_parser.addOption({{"h", "help"}, Tr::tr("Show this help.")});
    m_parser.setApplicationDescription(summary);
    m_parser.addPositionalArgument("job " + verb, summary);
    const QString advice = Tr::tr("See: trainyard-cli job %1 --help").arg(verb);
    if (!m_parser.parse(withRepeatedSet(arguments)))
        throw Error(m_parser.errorText(), advice);
    if (has("help"))
        m_parser.showHelp();
    if (m_parser.positionalArguments().size() > 2)
        throw Error(Tr::tr("“%1” was not expected.").arg(m_parser.positionalArguments().at(2)), advice);
    if (value("output") != "json" && !wantsTable())
        throw Error(Tr::tr("--output is json or table."));
    m_profile.create();
}

QString Invocation::required(const QString &flag) const
{
    if (value(flag).isEmpty())
        throw Error(Tr::tr("--%1 is required.").arg(flag));
    return value(flag);
}

Workspace &Invocation::workspace()
{
    if (m_workspace)
        return *m_workspace;
    WorkspaceAddress address{value("subscription"), value("resource-group"), value("workspace-name")};
    const bool isNamed = has("subscription") || has("resource-group") || has("workspace-name");
    if (has("local") && isNamed)
        throw Error(Tr::tr("Give either --local or a workspace on Azure, not both."));
    if (has("local"))
        return *(m_workspace = openLocalWorkspace(m_profile, QCoreApplication::applicationFilePath()));

    if (!isNamed) {
        const QString config = WorkspaceAddress::findConfigFile(QDir::currentPath());
        if (config.isEmpty())
            throw Error(Tr::tr("No workspace was chosen."),
                        Tr::tr("Pass --local, or --subscription, --resource-group and --workspace-name, or work below "
                               "a config.json."));
        address = WorkspaceAddress::fromConfigFile(config);
        printNote(Tr::tr("Using the workspace %1 from %2").arg(address.name, withTilde(config)));
    }
    address.validate();
    const Account cli{.cloud = qEnvironmentVariable("AZUREML_CURRENT_CLOUD", "AzureCloud")};
    return *(m_workspace =
                 azure::openDirectory(m_profile, nullptr)->open(Account::fromEnvironment().value_or(cli), address));
}

} // namespace trainyard::cli
