#include "assets.h"

#include "models/job/reference.h"

#include <QRegularExpression>

namespace trainyard {

static const QString curatedPrefix = "azureml://registries/azureml/environments/";

QString Asset::reference(const QString &version) const
{
    if (kind == AssetKind::CuratedEnvironment)
        return curatedPrefix + name + (version.isEmpty() ? "/labels/latest" : "/versions/" + version);
    return "azureml:" + name + (version.isEmpty() ? "@latest" : ':' + version);
}

std::pair<Asset, QString> Asset::environmentIn(const QString &reference)
{
    static const QRegularExpression curated('^' + curatedPrefix + "([^/]+)/(?:labels/latest|versions/([^/]+))$");
    if (const auto match = curated.match(reference); match.hasMatch())
        return {{AssetKind::CuratedEnvironment, match.captured(1)}, match.captured(2)};
    const Reference own = Reference::parse(reference);
    return {{AssetKind::Environment, own.kind == Reference::Kind::Asset ? own.name : QString()}, own.version};
}

} // namespace trainyard
