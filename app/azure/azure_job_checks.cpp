#include "azure_jobs.h"

#include "app/core/submitting.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/job/compute_checks.h"
#include "models/job/pipeline.h"

#include <QFileInfo>

namespace trainyard::azure {

using Severity = Finding::Severity;

Findings AzureJobs::checkEnvironmentIsGiven(const Job &job)
{
    if (job.kind() == Job::Kind::Pipeline || !job.root.at(componentKeyOf(job)).isNull())
        return {};
    for (const char *key :
         {"environment", "environment.image", "environment.build.path", "environment.build.dockerfile"}) {
        if (!job.text(key).isEmpty())
            return {};
    }
    const QString image = "mcr.microsoft.com/azureml/openmpi4.1.0-ubuntu22.04";
    const bool hasConda = !job.root.at("environment.conda_file").isNull();
    return {{Severity::Error,
             "environment.image",
             hasConda ? Tr::tr("A conda file needs an image to go on") : Tr::tr("The job needs an environment"),
             Tr::tr("Name a registered environment, an image or a Dockerfile."),
             {{Tr::tr("Use Azure's base image"), image}}}};
}

Findings AzureJobs::checkTarget(const Job &job, const std::stop_token &stop) const
{
    if (Reference::parse(job.text("compute")).kind == Reference::Kind::Resource
        && !job.text("compute").contains("/computes/"))
        return {};
    Findings findings = checkCompute(job, m_compute.catalogueWith(job.computeName(), stop));
    if (job.kind() != Job::Kind::Pipeline)
        return findings;
    // Each step is checked against its own compute; what is left here is whether the default one exists.
    findings.removeIf([](const Finding &finding) { return !finding.blocks(); });
    for (Finding &finding : findings)
        finding.field = "settings.default_compute";
    return findings;
}

Findings AzureJobs::checkAsset(const KeyPath &field, const QString &collection, const Reference &reference,
                               const std::stop_token &stop) const
{
    const QString path = collection + '/' + reference.name;
    if (m_connection->lookUp(reference.version.isEmpty() ? path : path + "/versions/" + reference.version, stop))
        return {{Severity::Passed, field, Tr::tr("%1 exists").arg(reference.name)}};

    const bool nameExists = !reference.version.isEmpty() && m_connection->lookUp(path, stop);
    QStringList names;
    for (const QJsonValue item :
         m_connection->lookUp(collection, stop).value_or(QJsonObject()).value("value").toArray())
        names << item["name"].toString();
    Finding finding{Severity::Error, field,
                    nameExists ? Tr::tr("%1 has no version %2").arg(reference.name, reference.version)
                               : Tr::tr("This workspace has nothing named %1").arg(reference.name)};
    if (const QString guess = nameExists ? reference.name : nearestWord(reference.name, names); !guess.isEmpty())
        finding.fixes.append({Tr::tr("Use %1@latest").arg(guess), "azureml:" + guess + "@latest"});
    return {finding};
}

Findings AzureJobs::checkEnvironment(const Job &job, const std::stop_token &stop) const
{
    const Reference reference = Reference::parse(job.text("environment"));
    if (reference.kind == Reference::Kind::Asset && !reference.name.startsWith("AzureML-"))
        return checkAsset("environment", "environments", reference, stop);
    if (const Asset asset = Asset::environmentIn(job.text("environment")).first;
        asset.kind == AssetKind::CuratedEnvironment) {
        const QString &name = asset.name;
        const QStringList names = m_connection->curatedEnvironmentNames(stop);
        Finding finding{Severity::Warning, "environment", Tr::tr("Azure lists no curated environment %1").arg(name)};
        if (const QString guess = nearestWord(name, names); !guess.isEmpty())
            finding.fixes.append({Tr::tr("Use %1").arg(guess), Asset{asset.kind, guess}.reference()});
        return {names.contains(name) ? Finding{Severity::Passed, "environment", Tr::tr("%1 exists").arg(name)}
                                     : finding};
    }
    const Findings missing = checkEnvironmentIsGiven(job);
    return missing.isEmpty() ? Findings{{Severity::Unchecked, "environment", Tr::tr("Image not checked"),
                                         Tr::tr("Azure pulls it when the job starts")}}
                             : missing;
}

Findings AzureJobs::checkData(const JobInput &input, const std::stop_token &stop) const
{
    const KeyPath field = input.key() / "path";
    const Reference reference = Reference::parse(input.path);
    if (reference.kind == Reference::Kind::Asset)
        return checkAsset(field, assetCollectionOf(input), reference, stop);
    if (reference.kind == Reference::Kind::RunOutput && !m_connection->lookUp("jobs/" + reference.name, stop))
        return {{Severity::Error, field, Tr::tr("This workspace has no run named %1").arg(reference.name)}};
    const bool isOwn = reference.workspace.isEmpty() || reference.workspace == m_connection->address.name;
    if (reference.kind == Reference::Kind::Remote || (reference.kind == Reference::Kind::Datastore && !isOwn))
        return {{Severity::Unchecked, field, Tr::tr("Input “%1” not checked").arg(input.name),
                 Tr::tr("It is outside this workspace")}};
    if (reference.kind != Reference::Kind::Datastore)
        return {};
    if (!m_connection->lookUp("datastores/" + reference.name, stop))
        return {{Severity::Error, field, Tr::tr("This workspace has no datastore named %1").arg(reference.name)}};
    if (reference.path.contains('*') || reference.path.contains("${{")
        || m_connection->hasPath(reference.name, reference.path, stop))
        return {{Severity::Passed, field, Tr::tr("Input “%1” exists").arg(input.name)}};
    return {{Severity::Warning, field, Tr::tr("%1 has nothing at %2").arg(reference.name, reference.path),
             Tr::tr("The job fails unless the data is there by the time it starts.")}};
}

// These two only warn, since Microsoft's documentation is the only source for their limits.
static Findings checkBuildFolder(const Snapshot &context)
{
    if (context.files.size() <= 100 && context.totalSize() <= 1 << 20)
        return {};
    return {{Severity::Warning, "environment.build.path",
             Tr::tr("Azure may refuse a build folder of %1").arg(context.summary()),
             Tr::tr("It takes 100 files and 1 MB.")}};
}

static Findings checkTagLimits(const Job &job, const std::stop_token &)
{
    Findings findings;
    for (const KeyPath &key : {KeyPath("tags"), KeyPath("properties")}) {
        const std::vector<Node> &pairs = job.root.at(key).children;
        const auto isTooLong = [](const Node &pair) { return pair.key.size() > 100 || pair.text.size() > 1000; };
        if (pairs.size() > 50 || std::ranges::any_of(pairs, isTooLong))
            findings.append({Severity::Warning, key, Tr::tr("Azure may refuse these %1").arg(key.toString()),
                             Tr::tr("It takes 50, with names of 100 characters and values of 1,000.")});
    }
    return findings;
}

QList<Check> AzureJobs::checks(const Job &job)
{
    QList<Check> all{
        {Tr::tr("Compute"), "compute", std::bind_front(&AzureJobs::checkTarget, this, job)},
        {Tr::tr("Limits"), "tags", std::bind_front(checkTagLimits, job)},
    };
    if (const Reference component = Reference::parse(job.text(componentKeyOf(job)));
        component.kind == Reference::Kind::Asset)
        all.append({Tr::tr("Component"), "component",
                    std::bind_front(&AzureJobs::checkAsset, this, componentKeyOf(job), "components", component)});
    else if (component.kind == Reference::Kind::None && job.kind() != Job::Kind::Pipeline)
        all.append({Tr::tr("Environment"), "environment", std::bind_front(&AzureJobs::checkEnvironment, this, job)});
    for (const KeyPath &key : job.uploadKeys()) {
        if (key != "code")
            all << uploadCheck(job, key, key == "environment.build.path" ? checkBuildFolder : nullptr);
    }
    for (const JobInput &input : job.inputs()) {
        if (input.isData && input.isSet())
            all.append({Tr::tr("Input “%1”").arg(input.name), input.key() / "path",
                        std::bind_front(&AzureJobs::checkData, this, input)});
    }
    if (const QString name = job.text("name"); !name.isEmpty()) {
        all.append({Tr::tr("Name"), "name", [this, name](const std::stop_token &stop) -> Findings {
                        if (name.contains('/') || !m_connection->lookUp("jobs/" + name, stop))
                            return {};
                        return {{Severity::Error,
                                 "name",
                                 Tr::tr("A run named %1 exists already").arg(name),
                                 {},
                                 {{Tr::tr("Have a name chosen")}}}};
                    }});
    }
    return all;
}

} // namespace trainyard::azure
