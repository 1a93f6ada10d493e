#pragma once

#include <QJsonObject>

#include <optional>

namespace trainyard {

/// A way into Azure. Holds nothing secret.
struct Account
{
    enum class Method { AzureCli, Browser, DeviceCode, ServicePrincipal, Environment };

    /// The service principal in AZURE_TENANT_ID, AZURE_CLIENT_ID and AZURE_CLIENT_SECRET, if all are set.
    static std::optional<Account> fromEnvironment();
    static Account fromJson(const QJsonObject &json);
    QJsonObject toJson() const;

    /// Stays the same when the same person signs in again, and is safe as a file name.
    QString id() const;
    QString title() const;
    QString methodLabel() const;

    Method method = Method::AzureCli;
    QString cloud = "AzureCloud";
    QString tenant;
    QString clientId;
    QString user;
};

struct WorkspaceAddress
{
    static WorkspaceAddress fromResourceId(const QString &id);
    static WorkspaceAddress fromConfigFile(const QString &path);
    /// The config.json that Azure's SDK would use from this folder, or nothing.
    static QString findConfigFile(const QString &folder);
    static WorkspaceAddress fromJson(const QJsonObject &json);
    QJsonObject toJson() const;

    /// Throws if a name is missing, or could not be part of a URL.
    void validate() const;
    /// Also throws for what Azure would refuse to create.
    void validateAsNew() const;
    QString resourceId() const;
    /// One workspace seen through one account; safe as a file name.
    QString id() const;
    static auto members(auto &w)
    {
        return std::tie(w.subscription, w.group, w.name, w.accountId, w.tenant, w.location, w.subscriptionName, w.kind);
    }

    QString subscription;
    QString group;
    QString name;
    QString accountId;
    QString tenant;
    QString location;
    QString subscriptionName;
    QString kind;
};

struct WorkspaceListing
{
    static auto members(auto &l) { return std::tie(l.workspaces, l.subscriptions, l.refusals); }

    QList<WorkspaceAddress> workspaces;
    QList<WorkspaceAddress> subscriptions; ///< Without group and name.
    QStringList refusals;
};

} // namespace trainyard
