#pragma once

#include <QDateTime>

namespace trainyard {

struct Datastore
{
    QString uri(const QString &path) const { return "azureml://datastores/" + name + "/paths/" + path; }
    static auto members(auto &d) { return std::tie(d.name, d.kind, d.location, d.access, d.isDefault); }

    QString name;
    QString kind;
    QString location;
    QString access; ///< How it is signed in to.
    bool isDefault = false;
};

enum class AssetKind { Data, Environment, CuratedEnvironment };

struct Asset
{
    /// How a job file names it; the latest version if `version` is empty.
    QString reference(const QString &version = {}) const;
    /// The reverse, for environments. The asset has no name if the text is of another form.
    static std::pair<Asset, QString> environmentIn(const QString &reference);
    static auto members(auto &a)
    {
        return std::tie(a.kind, a.name, a.latestVersion, a.description, a.modified, a.dataType);
    }

    AssetKind kind = AssetKind::Data;
    QString name;
    QString latestVersion;
    QString description;
    QDateTime modified;
    QString dataType;
};

struct AssetVersion
{
    static auto members(auto &v)
    {
        return std::tie(v.version, v.description, v.created, v.dataType, v.uri, v.image, v.condaText, v.dockerfilePath);
    }

    QString version;
    QString description;
    QDateTime created;
    QString dataType;
    QString uri; ///< The data, or an environment's build folder.
    QString image;
    QString condaText;
    QString dockerfilePath;
};

} // namespace trainyard
