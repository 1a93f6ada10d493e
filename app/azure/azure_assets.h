#pragma once

#include "app/core/workspace.h"
#include "connection.h"

namespace trainyard::azure {

class AzureAssets : public AssetService
{
public:
    explicit AzureAssets(ConnectionPtr connection) : m_connection(std::move(connection)) {}

    QList<Asset> list(AssetKind kind, const std::stop_token &stop) override;
    QList<AssetVersion> versions(const Asset &asset, const std::stop_token &stop) override;
    QString add(const Asset &asset, const AssetVersion &content, Progress &progress,
                const std::stop_token &stop) override;
    void connectRegistry(const RegistryLogin &login, const std::stop_token &stop) override;

private:
    Service collectionOf(AssetKind kind, const std::stop_token &stop) const;
    QJsonObject describe(AssetKind kind, const AssetVersion &content, Progress &progress,
                         const std::stop_token &stop) const;
    RegistryLogin lookUpLogin(const QString &host, const std::stop_token &stop) const;

    const ConnectionPtr m_connection;
};

} // namespace trainyard::azure
