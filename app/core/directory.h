#pragma once

#include "models/workspace/account.h"
#include "workspace.h"

#include <QUrl>

namespace trainyard {

/// Where secrets outlive the process. Calls block, but not for ever.
class SecretStore
{
public:
    virtual ~SecretStore() = default;

    /// Empty if there is none, or if it cannot be read.
    virtual QString read(const QString &key, const std::stop_token &stop) = 0;
    virtual void write(const QString &key, const QString &secret) = 0;
    virtual void remove(const QString &key) = 0;
};

/// What the user must do to go on with a sign-in.
struct SignInPrompt
{
    QUrl page;
    QString code; ///< To type into the page; empty if opening the page is enough.
};

/// Azure above the workspace: accounts, and what they can see. Blocks, and throws Error.
class Directory
{
public:
    using OnPrompt = std::function<void(const SignInPrompt &)>;

    virtual ~Directory() = default;

    /// Returns the account with its user filled in. `secret` is a service principal's.
    virtual Account signIn(const Account &account, const QString &secret, const OnPrompt &onPrompt,
                           const std::stop_token &stop) = 0;
    /// Removes the account's secrets and all that was cached through it.
    virtual void signOut(const Account &account) = 0;

    virtual WorkspaceListing workspaces(const Account &account, const std::stop_token &stop) = 0;
    /// Confirms that the workspace is there, and completes its address.
    virtual WorkspaceAddress locate(const Account &account, const WorkspaceAddress &address,
                                    const std::stop_token &stop) = 0;
    /// With the resource group, storage account, key vault and monitoring that it needs.
    virtual void create(const Account &account, const WorkspaceAddress &address, Progress &progress,
                        const std::stop_token &stop) = 0;
    /// Does no work until the workspace is used.
    virtual WorkspacePtr open(const Account &account, const WorkspaceAddress &address) = 0;
};

} // namespace trainyard
