#include "azure_directory.h"

#include "app/core/task.h"
#include "auth/credential.h"
#include "auth/oauth.h"
#include "azure_workspace.h"
#include "models/base/tr.h"
#include "workspace_creation.h"

#include <QDir>

namespace trainyard::azure {
namespace {

using Method = Account::Method;

const QString subscriptionsVersion = "2022-12-01";

WorkspaceAddress completed(WorkspaceAddress address, const QJsonObject &resource)
{
    address.location = resource["location"].toString();
    address.kind = resource["kind"].toString();
    address.tenant = resource["properties"]["tenantId"].toString(address.tenant);
    return address;
}

class AzureDirectory : public Directory
{
public:
    AzureDirectory(Profile profile, std::shared_ptr<SecretStore> secrets)
        : m_profile(std::move(profile))
        , m_secrets(std::move(secrets))
    {
    }

    Account signIn(const Account &given, const QString &secret, const OnPrompt &onPrompt,
                   const std::stop_token &stop) override
    {
        Account account = given;
        const bool isInteractive = account.method == Method::Browser || account.method == Method::DeviceCode;
        if (account.method != Method::AzureCli
            && (account.clientId.isEmpty() || (!isInteractive && account.tenant.isEmpty())))
            throw Error(account.clientId.isEmpty() ? Tr::tr("The client id is missing.")
                                                   : Tr::tr("The tenant id is missing."));
        QString kept = secret;
        account.user.clear();
        if (isInteractive) {
            const auto flow = account.method == Method::Browser ? signInWithBrowser : signInWithDeviceCode;
            const QJsonObject answer = flow(account, credentialOf(given)->pendingClaims(), onPrompt, stop);
            account.user = claimsOf(answer["id_token"].toString()).value("preferred_username").toString();
            kept = answer["refresh_token"].toString();
        } else {
            // Tried apart from the stored credential, so that a mistyped secret does not replace a good one.
            const auto trial = std::make_shared<Credential>(account, nullptr);
            trial->renew(secret);
            const QJsonObject claims = claimsOf(Bearer{trial, Cloud::named(account.cloud).resourceManager}.token(stop));
            if (account.method == Method::AzureCli)
                account.user = claims["upn"].toString(claims["unique_name"].toString());
        }
        credentialOf(account)->renew(kept);
        return account;
    }

    void signOut(const Account &account) override
    {
        credentialOf(account)->forget();
        QDir(m_profile.accountCache(account.id())).removeRecursively();
        QFile::remove(m_profile.workspaceListCache());
    }

    WorkspaceListing workspaces(const Account &account, const std::stop_token &stop) override
    {
        WorkspaceListing listing;
        std::mutex mutex;
        // One tenant or subscription that refuses must not hide the others.
        const auto forEach = [&](const QList<WorkspaceAddress> &places, const auto &fetch,
                                 QList<WorkspaceAddress> &found) {
            parallelFor(places.size(), 8, stop, [&](qsizetype i, const std::stop_token &token) {
                try {
                    const QList<WorkspaceAddress> inPlace = fetch(places[i], token);
                    const std::scoped_lock lock(mutex);
                    found += inPlace;
                } catch (const Error &error) {
                    throwIfStopped(token);
                    const std::scoped_lock lock(mutex);
                    listing.refusals << places[i].subscriptionName + ": " + error.text();
                }
            });
        };
        forEach(tenantsOf(account, stop), std::bind_front(&AzureDirectory::subscriptionsIn, this, account),
                listing.subscriptions);
        forEach(listing.subscriptions, std::bind_front(&AzureDirectory::workspacesIn, this, account),
                listing.workspaces);
        return listing;
    }

    WorkspaceAddress locate(const Account &account, const WorkspaceAddress &given, const std::stop_token &stop) override
    {
        given.validate();
        WorkspaceAddress address = given;
        address.accountId = account.id();
        if (address.tenant.isEmpty() && (account.method == Method::Browser || account.method == Method::DeviceCode)) {
            for (const WorkspaceAddress &subscription : workspaces(account, stop).subscriptions) {
                if (subscription.subscription.compare(address.subscription, Qt::CaseInsensitive) == 0)
                    address.tenant = subscription.tenant;
            }
        }
        return completed(address, resourceManager(credentialOf(account), address).get(address.resourceId(), stop));
    }

    void create(const Account &account, const WorkspaceAddress &address, Progress &progress,
                const std::stop_token &stop) override
    {
        createWorkspace(resourceManager(credentialOf(account), address), address, progress, stop);
    }

    WorkspacePtr open(const Account &account, const WorkspaceAddress &given) override
    {
        WorkspaceAddress address = given;
        address.accountId = account.id();
        const QString cache = m_profile.accountCache(account.id()) + '/' + address.id();
        return std::make_shared<AzureWorkspace>(std::make_shared<Connection>(credentialOf(account), address, cache));
    }

private:
    std::shared_ptr<Credential> credentialOf(const Account &account)
    {
        const std::scoped_lock lock(m_mutex);
        std::shared_ptr<Credential> &credential = m_credentials[account.id()];
        if (!credential)
            credential = std::make_shared<Credential>(account, m_secrets);
        return credential;
    }

    // A token sees one tenant's subscriptions.
    QList<WorkspaceAddress> tenantsOf(const Account &account, const std::stop_token &stop)
    {
        QList<WorkspaceAddress> tenants;
        for (const QJsonObject &tenant :
             resourceManager(credentialOf(account), {}).at({}, subscriptionsVersion).list({"GET", "tenants"}, stop))
            tenants.append({.accountId = account.id(),
                            .tenant = tenant["tenantId"].toString(),
                            .subscriptionName = tenant["displayName"].toString()});
        return tenants;
    }

    QList<WorkspaceAddress> subscriptionsIn(const Account &account, const WorkspaceAddress &tenant,
                                            const std::stop_token &stop)
    {
        QList<WorkspaceAddress> found;
        for (const QJsonObject &each : resourceManager(credentialOf(account), tenant)
                                           .at({}, subscriptionsVersion)
                                           .list({"GET", "subscriptions"}, stop)) {
            WorkspaceAddress &subscription = found.emplace_back(tenant);
            subscription.subscription = each["subscriptionId"].toString();
            subscription.subscriptionName = each["displayName"].toString();
        }
        return found;
    }

    QList<WorkspaceAddress> workspacesIn(const Account &account, const WorkspaceAddress &subscription,
                                         const std::stop_token &stop)
    {
        QList<WorkspaceAddress> found;
        const QString path =
            "subscriptions/" + subscription.subscription + "/providers/Microsoft.MachineLearningServices/workspaces";
        for (const QJsonObject &resource :
             resourceManager(credentialOf(account), subscription).list({"GET", path}, stop)) {
            WorkspaceAddress &address = found.emplace_back(completed(subscription, resource));
            address.group = WorkspaceAddress::fromResourceId(resource["id"].toString()).group;
            address.name = resource["name"].toString();
        }
        return found;
    }

    const Profile m_profile;
    const std::shared_ptr<SecretStore> m_secrets;
    std::mutex m_mutex;
    QHash<QString, std::shared_ptr<Credential>> m_credentials;
};

} // namespace

std::shared_ptr<Directory> openDirectory(const Profile &profile, std::shared_ptr<SecretStore> secrets)
{
    return std::make_shared<AzureDirectory>(profile, std::move(secrets));
}

} // namespace trainyard::azure
