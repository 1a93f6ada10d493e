#include "local_jobs.h"

#include "conda.h"
#include "fixed_path.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/job/command.h"
#include "models/job/pipeline.h"
#include "models/job/sweep.h"

#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace trainyard {
namespace {

using Severity = Finding::Severity;

Findings checkAzureOnly(const Job &job)
{
    const QString registered = job.text(componentKeyOf(job));
    const std::tuple<bool, KeyPath, QString> features[]{
        {samplingAlgorithmOf(job) == "bayesian", "sampling_algorithm", Tr::tr("Bayesian sampling")},
        {!job.root.at("early_termination").isNull(), "early_termination", Tr::tr("early termination")},
        {job.isStep && job.kind() != Job::Kind::Command, "type", Tr::tr("a %1 step").arg(job.text("type"))},
        {!registered.isEmpty(), componentKeyOf(job), Tr::tr("the registered component %1").arg(registered)}};
    Findings findings;
    for (const auto &[isUsed, field, what] : features) {
        if (isUsed)
            findings.append({Severity::Error, field, Tr::tr("Only Azure can run %1").arg(what)});
    }
    return findings;
}

// Only a first word that the shell must find on the path is certain to fail.
Findings checkProgram(const Job &job)
{
    static const QRegularExpression plainName(R"(^[a-zA-Z][\w.+-]*$)");
    const QString program = simpleCommands(job.text("command")).value(0).value(0);
    const bool pathChanges = wantsConda(job) || job.root.at("environment_variables").find("PATH");
    if (!program.contains(plainName) || pathChanges || job.text("command").contains(program + "()"))
        return {};
    QProcess shell;
    shell.start("bash", {"-c", "type -t -- \"$1\"", "bash", program == "python" ? "python3" : program});
    if (!shell.waitForFinished(5000) || shell.exitCode() == 0 || !QStandardPaths::findExecutable(program).isEmpty())
        return {};
    Finding finding{job.text("command").contains("||") ? Severity::Warning : Severity::Error, "command",
                    Tr::tr("The command “%1” is not found on this computer").arg(program)};
    if (const QString guess = nearestWord(program, {"python", "python3", "torchrun", "bash"});
        !guess.isEmpty() && guess != program) {
        QString command = job.text("command");
        finding.fixes.append(
            {Tr::tr("Use %1").arg(guess), command.replace(command.indexOf(program), program.size(), guess)});
    }
    return {finding};
}

} // namespace

Findings LocalJobs::checkTools(const Job &job)
{
    Findings findings = checkAzureOnly(job);
    if (job.distribution().kind == Distribution::Kind::Mpi && QStandardPaths::findExecutable("mpirun").isEmpty())
        findings.append({Severity::Error, "distribution.type", Tr::tr("mpirun is not installed"),
                         Tr::tr("Install Open MPI; on Debian, the package openmpi-bin.")});
    if (!job.text("code").isEmpty() && job.localPath("code").isEmpty())
        findings.append({Severity::Error, "code", Tr::tr("The code is only on Azure"),
                         Tr::tr("Choose a folder on this computer.")});

    const bool hasConda = !job.root.at("environment.conda_file").isNull();
    if (wantsConda(job) && findCondaTool().isEmpty())
        findings.append({Severity::Error,
                         Job::buildCondaLocallyKey(),
                         Tr::tr("Neither micromamba, mamba nor conda is installed"),
                         {},
                         {{Tr::tr("Use this computer's packages")}}});
    else if (hasConda && !wantsConda(job) && !findCondaTool().isEmpty())
        findings.append({Severity::Unchecked,
                         Job::buildCondaLocallyKey(),
                         Tr::tr("The conda file is not used here"),
                         Tr::tr("The job runs with this computer's own packages."),
                         {{Tr::tr("Build it here, once"), "true"}}});
    return findings;
}

Findings LocalJobs::checkData(const Job &job) const
{
    Findings findings;
    for (const JobInput &input : job.inputs()) {
        if (!input.isData || !input.isSet() || Binding::parse(input.path))
            continue;
        const KeyPath field = input.key() / "path";
        const QString path = pathOf(job, input);
        const QString obstacle =
            input.pathOnCompute.isEmpty() ? QString() : FixedPath(m_root, input.pathOnCompute).obstacleTo(path);
        const QString choose = input.type == "uri_file" ? Tr::tr("Use a local file…") : Tr::tr("Use a local folder…");
        if (!QFileInfo::exists(path) && !job.localPath(field).isEmpty())
            findings.append({Severity::Error, field, Tr::tr("There is no folder or file %1").arg(withTilde(path))});
        else if (!QFileInfo::exists(path))
            findings.append({Severity::Error,
                             field,
                             Tr::tr("Input “%1” is not on this computer").arg(input.name),
                             input.path,
                             {{choose, input.path, Fix::Kind::UseLocalData}}});
        else if (!obstacle.isEmpty())
            findings.append({Severity::Error, input.key() / "path_on_compute", obstacle});
        else if (!m_data.standInFor(input.path).isEmpty())
            findings.append({Severity::Passed,
                             field,
                             Tr::tr("Here, input “%1” reads %2").arg(input.name, withTilde(path)),
                             {},
                             {{Tr::tr("Change…"), input.path, Fix::Kind::UseLocalData}}});
        else
            findings.append({Severity::Passed, field, Tr::tr("Input “%1” exists").arg(input.name)});
    }
    return findings;
}

QList<Check> LocalJobs::checks(const Job &job)
{
    return {
        {Tr::tr("Programs"), "command", [job](const std::stop_token &) { return checkTools(job) + checkProgram(job); }},
        {Tr::tr("Data"), "inputs", [this, job](const std::stop_token &) { return checkData(job); }}};
}

} // namespace trainyard
