#include "account.h"

#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"

#include <QDir>
#include <QRegularExpression>

namespace trainyard {

static const QStringList methodWords{"cli", "browser", "device", "principal", "environment"};

constexpr std::pair<const char *, QString WorkspaceAddress::*> addressMembers[]{
    {"subscription_id", &WorkspaceAddress::subscription},
    {"resource_group", &WorkspaceAddress::group},
    {"workspace_name", &WorkspaceAddress::name},
    {"account", &WorkspaceAddress::accountId},
    {"tenant", &WorkspaceAddress::tenant},
    {"location", &WorkspaceAddress::location}};

std::optional<Account> Account::fromEnvironment()
{
    const Account account{Method::Environment, qEnvironmentVariable("AZUREML_CURRENT_CLOUD", "AzureCloud"),
                          qEnvironmentVariable("AZURE_TENANT_ID"), qEnvironmentVariable("AZURE_CLIENT_ID")};
    if (account.tenant.isEmpty() || account.clientId.isEmpty() || qEnvironmentVariableIsEmpty("AZURE_CLIENT_SECRET"))
        return std::nullopt;
    return account;
}

Account Account::fromJson(const QJsonObject &json)
{
    return {Method(std::max<qsizetype>(0, methodWords.indexOf(json["method"].toString()))), json["cloud"].toString(),
            json["tenant"].toString(), json["client_id"].toString(), json["user"].toString()};
}

QJsonObject Account::toJson() const
{
    return {{"method", methodWords[int(method)]},
            {"cloud", cloud},
            {"tenant", tenant},
            {"client_id", clientId},
            {"user", user}};
}

QString Account::id() const
{
    // The Azure CLI is one account, whoever is signed in to it.
    const QString person = method == Method::AzureCli ? QString() : user;
    return shortHash(QStringList{methodWords[int(method)], cloud, tenant, clientId, person}.join('\n').toLower());
}

QString Account::title() const
{
    return !user.isEmpty() ? user : methodLabel();
}

QString Account::methodLabel() const
{
    return QStringList{Tr::tr("Azure CLI"), Tr::tr("Browser"), Tr::tr("Device code"), Tr::tr("Service principal"),
                       Tr::tr("Service principal")}[int(method)];
}

WorkspaceAddress WorkspaceAddress::fromResourceId(const QString &id)
{
    return {id.section('/', 2, 2), id.section('/', 4, 4), id.section('/', 8, 8)};
}

WorkspaceAddress WorkspaceAddress::fromConfigFile(const QString &path)
{
    const QJsonObject json = readJson(path);
    const WorkspaceAddress given = json["Scope"].isString() ? fromResourceId(json["Scope"].toString()) : fromJson(json);
    WorkspaceAddress address{given.subscription, given.group, given.name};
    try {
        address.validate();
    } catch (Error &error) {
        error.subject = path;
        error.advice = Tr::tr("A workspace's config.json has subscription_id, resource_group and workspace_name.");
        throw;
    }
    return address;
}

QString WorkspaceAddress::findConfigFile(const QString &folder)
{
    constexpr int parentLevels = 20;
    for (const QString place : {".azureml/", "aml_config/", ""}) {
        for (const char *name : {"config.json", "project.json"}) {
            QDir level(folder);
            for (int up = 0; up < parentLevels && (up == 0 || level.cdUp()); ++up) {
                if (level.exists(place + name))
                    return level.absoluteFilePath(place + name);
            }
        }
    }
    return {};
}

WorkspaceAddress WorkspaceAddress::fromJson(const QJsonObject &json)
{
    WorkspaceAddress address;
    for (const auto &[key, member] : addressMembers)
        address.*member = json[key].toString().trimmed();
    return address;
}

QJsonObject WorkspaceAddress::toJson() const
{
    QJsonObject json;
    for (const auto &[key, member] : addressMembers)
        json[key] = this->*member;
    return json;
}

void WorkspaceAddress::validate() const
{
    static const QRegularExpression validName(R"(^(?!\.+$)[\w().-]+\z)",
                                              QRegularExpression::UseUnicodePropertiesOption);
    for (const auto &[value, what] :
         {std::pair(subscription, Tr::tr("subscription id")), std::pair(group, Tr::tr("resource group")),
          std::pair(name, Tr::tr("workspace name"))}) {
        if (value.isEmpty())
            throw Error(Tr::tr("The %1 is missing.").arg(what));
        if (!value.contains(validName))
            throw Error(Tr::tr("“%1” is not a valid %2.").arg(value, what));
    }
}

void WorkspaceAddress::validateAsNew() const
{
    static const QRegularExpression validName("^[a-zA-Z0-9][a-zA-Z0-9_-]{2,32}\\z");
    validate();
    if (!name.contains(validName))
        throw Error(Tr::tr("“%1” cannot name a workspace.").arg(name), Tr::tr("Use 3 to 33 letters, digits, - and _."));
    if (location.isEmpty())
        throw Error(Tr::tr("Choose a region."));
}

QString WorkspaceAddress::resourceId() const
{
    return QString("/subscriptions/%1/resourceGroups/%2/providers/Microsoft.MachineLearningServices/workspaces/%3")
        .arg(subscription, group, name);
}

QString WorkspaceAddress::id() const
{
    return shortHash(accountId + resourceId().toLower());
}

} // namespace trainyard
