#include "conda.h"

#include "app/core/file_lock.h"
#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"

#include <QDir>
#include <QStandardPaths>

namespace trainyard {

QString findCondaTool()
{
    for (const char *name : {"micromamba", "mamba", "conda"}) {
        if (QString path = QStandardPaths::findExecutable(name); !path.isEmpty())
            return path;
    }
    return {};
}

bool wantsConda(const Job &job)
{
    return job.text(Job::buildCondaLocallyKey()).toLower() == "true" && !job.root.at("environment.conda_file").isNull();
}

void activateConda(const Job &job, const RunFolder &folder, QProcessEnvironment &environment,
                   const std::function<int(const posix::Program &)> &run)
{
    const QString text = job.condaText();
    const QString prefix = QDir::cleanPath(folder.path() + "/../../environments/" + shortHash(text));
    const QString doneMark = prefix + "/.trainyard-complete";
    const FileLock lock(prefix);
    if (!QFileInfo::exists(doneMark)) {
        const QString tool = findCondaTool();
        const QString log = "azureml-logs/20_image_build_log.txt";
        QDir(prefix).removeRecursively();
        writeFile(prefix + ".yml", text.toUtf8());
        QStringList words{tool, "env", "create", "--prefix", prefix, "--file", prefix + ".yml"};
        if (!tool.endsWith("/conda"))
            words << "--yes";
        if (run({words, folder.workFolder(), folder.logPath(log), environment}) != 0)
            throw Error(Tr::tr("The conda environment could not be built."), Tr::tr("The log is %1.").arg(log));
        writeFile(doneMark, "");
    }
    environment.insert("CONDA_PREFIX", prefix);
    environment.insert("PATH", prefix + "/bin:" + environment.value("PATH"));
}

} // namespace trainyard
