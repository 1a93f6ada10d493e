#include "snapshot.h"

#include "ignore_rules.h"
#include "models/base/digest.h"
#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"

#include <QDirIterator>

#include <numeric>

namespace trainyard {
namespace {

bool isLikelySecret(const QString &path, const QFileInfo &info)
{
    static const QRegularExpression secretName(
        R"((^|/)(\.env(\.(?!example$|sample$|template$|dist$)[^/]+)?|id_(rsa|dsa|ecdsa|ed25519)|\.netrc|\.pypirc)"
        R"(|\.git-credentials|\.aws/credentials|\.kube/config|\.docker/config\.json|kaggle\.json|accessTokens\.json)"
        R"(|msal_token_cache\.\w+|service_principal_entries\.\w+|application_default_credentials\.json|[^/]+\.(pfx|p12))$)");
    static const QRegularExpression secretContent(
        R"(-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\s|\\n)+[\w+/-]{9}|PuTTY-User-Key-File-|AccountKey=[\w+/]{60})"
        R"(|(?i:aws_secret_access_key)\s*=\s*[\w+/]{40}|"client_?[sS]ecret"\s*:\s*"[\w~.+/=-]{20,}")");
    static const QStringList suffixes{"",    "pem", "key",  "ppk", "asc",  "json", "env",
                                      "ini", "cfg", "conf", "yml", "yaml", "toml"};
    constexpr qint64 largestKeyFile = 32'768;

    if (path.contains(secretName))
        return info.size() > 0;
    return info.size() < largestKeyFile && suffixes.contains(info.suffix())
           && QString::fromLatin1(readBytes(info.filePath())).contains(secretContent);
}

qint64 modifiedAt(const QFileInfo &info)
{
    return info.lastModified().toMSecsSinceEpoch();
}

bool namesOneFile(const IgnoreRules::Rule *rule)
{
    static const QRegularExpression wildcard(R"((?<!\\)[*?\[])");
    return rule && !rule->text.section('/', -1).contains(wildcard);
}

struct Walk
{
    void enter(const QString &prefix)
    {
        const QFileInfo folder(snapshot.folder + '/' + prefix);
        const QString target = folder.canonicalFilePath();
        if (ancestors.contains(target))
            throw Error(Tr::tr("The link “%1” leads back to a folder that holds it.").arg(prefix.chopped(1)),
                        Tr::tr("Remove it, or list it in .amlignore."));
        if (!folder.isReadable())
            throw Error(Tr::tr("The folder %1 cannot be read.").arg(folder.filePath()));
        ancestors << target;
        QDirIterator entries(folder.filePath(), QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
        while (entries.hasNext()) {
            throwIfStopped(stop);
            const QFileInfo entry = entries.nextFileInfo();
            take(prefix + entry.fileName(), entry);
        }
        ancestors.removeLast();
    }

    void take(const QString &path, const QFileInfo &entry)
    {
        constexpr qsizetype mostEntries = 1'000'000;
        if (snapshot.files.size() + snapshot.exclusions.size() >= mostEntries)
            throw Error(Tr::tr("The folder holds more than %1 files.").arg(mostEntries),
                        Tr::tr("List its data folders in .amlignore."));
        const QString shown = entry.isDir() ? path + '/' : path;
        const IgnoreRules::Rule *rule = rules.match(path, entry.isDir());
        if (entry.fileName() == ".git")
            snapshot.exclusions.append({shown, Tr::tr("Git's own data always stays out")});
        else if (rule && !rule->keeps)
            snapshot.exclusions.append({shown, rules.fileName() + ": " + rule->text});
        else if (entry.isDir())
            enter(shown);
        else if (entry.isFile())
            snapshot.files.append(
                {path, entry.size(), modifiedAt(entry), !namesOneFile(rule) && isLikelySecret(path, entry)});
        else if (!entry.exists())
            throw Error(Tr::tr("“%1” is a link to nothing, or has a name that is not UTF-8.").arg(path),
                        Tr::tr("Remove it, or list it in .amlignore."));
        else
            snapshot.exclusions.append({shown, Tr::tr("Not a regular file")});
    }

    Snapshot &snapshot;
    const IgnoreRules rules;
    const std::stop_token &stop;
    QStringList ancestors;
};

} // namespace

Snapshot Snapshot::scan(const QString &path, const std::stop_token &stop)
{
    const QFileInfo info(path);
    if (!info.exists())
        throw Error(Tr::tr("There is no folder or file %1.").arg(withTilde(path)), {}, Error::Kind::NotFound);
    if (!info.isDir())
        return {info.absolutePath(), true, {{info.fileName(), info.size(), modifiedAt(info)}}};

    Snapshot snapshot{info.absoluteFilePath()};
    Walk{snapshot, IgnoreRules::ofFolder(path), stop}.enter({});
    // The hash takes files in the order of their lower-cased paths.
    QMap<std::pair<QString, QString>, File> ordered;
    for (const File &file : std::as_const(snapshot.files))
        ordered.insert({file.path.toLower(), file.path}, file);
    snapshot.files = ordered.values();
    std::ranges::sort(snapshot.exclusions, {}, &Exclusion::path);
    return snapshot;
}

qint64 Snapshot::totalSize() const
{
    return std::transform_reduce(files.begin(), files.end(), qint64(0), std::plus(), std::mem_fn(&File::size));
}

QString Snapshot::summary() const
{
    return countOf(files.size(), Noun::File) + ", " + formatBytes(totalSize());
}

QStringList Snapshot::secrets() const
{
    QStringList paths;
    for (const File &file : files) {
        if (file.likelySecret)
            paths << file.path;
    }
    return paths;
}

bool Snapshot::contains(const QString &path) const
{
    return std::ranges::find(files, path, &File::path) != files.end();
}

const Snapshot::Exclusion *Snapshot::exclusionOf(const QString &path) const
{
    const auto found = std::ranges::find_if(exclusions, [&path](const Exclusion &each) {
        return each.path.endsWith('/') ? path.startsWith(each.path) : path == each.path;
    });
    return found == exclusions.end() ? nullptr : &*found;
}

QString Snapshot::hash(const std::stop_token &stop) const
{
    Digest digest(Digest::Kind::Sha256);
    digest.addData(QByteArray::number(files.size()));
    for (const File &file : files)
        digest.addData(QString('#' + file.path + '#' + QString::number(file.size)).toUtf8());
    for (const File &file : files) {
        QFile source(absolute(file));
        openFile(source, QIODevice::ReadOnly | QIODevice::Unbuffered);
        for (qint64 left = file.size; left > 0; left -= 1 << 20) {
            throwIfStopped(stop);
            digest.addData(source.read(std::min<qint64>(left, 1 << 20)));
        }
    }
    return digest.result().toHex();
}

void Snapshot::throwIfChanged() const
{
    for (const File &file : files) {
        if (const QFileInfo now(absolute(file)); now.size() != file.size || modifiedAt(now) != file.modified)
            throw Error(Tr::tr("%1 changed during the submit.").arg(file.path),
                        Tr::tr("Submit again, or list it in .amlignore."));
    }
}

void Snapshot::throwIfSecrets() const
{
    if (const QStringList found = secrets(); !found.isEmpty())
        throw Error(Tr::tr("%1 in %2 looks like a secret.").arg(found.first(), withTilde(folder)),
                    Tr::tr("List it in .amlignore to leave it out, or as “!%1” to send it.").arg(found.first()));
}

} // namespace trainyard
