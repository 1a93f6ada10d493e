#include "reference.h"

#include "models/base/tr.h"

#include <QRegularExpression>

namespace trainyard {

using Kind = Reference::Kind;

static Reference parseUri(const QString &text)
{
    static const QRegularExpression datastore(
        "^azureml://(?:subscriptions/[^/]+/resource[gG]roups/[^/]+/(?:providers/[^/]+/)?workspaces/([^/]+)/)?"
        "datastores/([^/]+)/paths(?:/(.*))?$");
    static const QRegularExpression output("^azureml://jobs/([^/]+)/outputs/([^/]+)(?:/paths)?(?:/(.*))?$");
    static const QRegularExpression asset("^azureml://(registries|locations)/.+/(versions|labels)/[^/]+$");

    if (const auto match = datastore.match(text); match.hasMatch())
        return {.kind = Kind::Datastore,
                .name = match.captured(2),
                .path = match.captured(3),
                .workspace = match.captured(1)};
    if (const auto match = output.match(text); match.hasMatch())
        return {
            .kind = Kind::RunOutput, .name = match.captured(1), .output = match.captured(2), .path = match.captured(3)};
    if (text.contains(asset))
        return {.kind = Kind::Remote, .path = text};

    const QString corrected = QString(text).replace("/datastore/", "/datastores/").replace("/path/", "/paths/");
    return {.kind = Kind::Invalid,
            .problem = Tr::tr("This is not a URI that Azure knows. A datastore path is written "
                              "azureml://datastores/NAME/paths/PATH."),
            .correction = corrected.contains(datastore) ? corrected : QString()};
}

Reference Reference::parse(const QString &text)
{
    static const QRegularExpression asset("^azureml:([^:@/]+)(?::([^:@/]+)|@latest)?$");
    static const QRegularExpression windowsPath(R"(^([a-zA-Z]:[\\/]|\\\\|\.{1,2}\\))");
    static const QRegularExpression url("^[a-z][a-z0-9+]+://");

    if (text.isEmpty())
        return {};
    if (text.startsWith("${{"))
        return {.kind = Kind::Binding};
    if (text.startsWith("azureml://"))
        return parseUri(text);
    if (text.startsWith("azureml:/subscriptions/") || text.startsWith("/subscriptions/"))
        return {.kind = Kind::Resource, .path = text.mid(text.indexOf('/'))};
    if (const auto match = asset.match(text); match.hasMatch())
        return {.kind = Kind::Asset, .name = match.captured(1), .version = match.captured(2)};
    if (text.startsWith("azureml:azureml://"))
        return parseUri(text.section(':', 1));
    if (text.startsWith("azureml:"))
        return {.kind = Kind::Invalid,
                .problem = Tr::tr("An asset is written azureml:NAME:VERSION or azureml:NAME@latest.")};
    if (text.contains(windowsPath))
        return {.kind = Kind::Invalid,
                .problem = Tr::tr("“%1” is a Windows path. Give the path on this computer.").arg(text)};
    if (text.contains(url))
        return {.kind = Kind::Remote, .path = text};
    return {.kind = Kind::Local, .path = text.startsWith("file:") ? text.mid(5) : text};
}

} // namespace trainyard
