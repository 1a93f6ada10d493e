#include "checks.h"

#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/tr.h"
#include "models/yaml/yaml.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace trainyard {
namespace {

using Severity = Finding::Severity;

Findings checkConda(const Job &job)
{
    static const QRegularExpression needsFile(
        R"(^(-[rc]\s*|--(requirement|constraint)[\s=]+|(-e\s+)?(?=\.))(?!\s*https?:)\S)");
    static const QRegularExpression localBuild(R"(==\s*0\+|\+unknown|@\s*file:)");
    const KeyPath field = "environment.conda_file";
    const Node conda = parseYaml(job.condaText(), job.text(field));
    if (!conda.at("dependencies").isList())
        return {{Severity::Error, field, Tr::tr("The conda file has no list of dependencies")}};

    Findings findings;
    for (const Node &dependency : conda.at("dependencies").children) {
        for (const Node &package : dependency.at("pip").children) {
            if (package.text.contains(needsFile))
                findings.append({Severity::Error, field,
                                 Tr::tr("The conda file points at another file: %1").arg(package.text),
                                 Tr::tr("Azure gets the conda file alone. List the packages in it instead.")});
            else if (package.text.contains(localBuild))
                findings.append({Severity::Warning, field, Tr::tr("The conda file looks like a local export"),
                                 Tr::tr("%1 probably exists only on the machine that wrote it.").arg(package.text)});
        }
    }
    return findings;
}

} // namespace

Findings checkEnvironmentFiles(const Job &job)
{
    if (const QString context = job.localPath("environment.build.path"); !context.isEmpty()) {
        const QString named = job.text("environment.build.dockerfile_path");
        const QString dockerfile = named.isEmpty() ? "Dockerfile" : named;
        if (QFileInfo(context).isDir() && !QFileInfo::exists(context + '/' + dockerfile))
            return {{Severity::Error, "environment.build.path", Tr::tr("The build folder has no %1").arg(dockerfile)}};
    }
    if (!job.root.at("environment.conda_file").isMap() && job.localPath("environment.conda_file").isEmpty())
        return {};
    try {
        return checkConda(job);
    } catch (const Error &error) {
        return {{Severity::Error, "environment.conda_file", Tr::tr("The conda file cannot be read"), error.text()}};
    }
}

} // namespace trainyard
