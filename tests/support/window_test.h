#pragma once

#include "fake_azure.h"
#include "user.h"

namespace trainyard::test {

/// Gives each test function a new window, profile and Azure workspace.
class WindowTest : public QObject
{
    Q_OBJECT

protected:
    User &user() { return *m_user; }
    const Folder &folder() const { return *m_folder; }
    FakeAzure &azure() { return m_azure; }

    /// The empty form, in a workspace that accepts jobs but does not run them.
    void openFormOnAzure()
    {
        m_azure.call("configure", {{"executes", false}});
        m_user->openAzure();
        m_user->click("New job");
    }
    /// Presses Submit, and returns the job as Azure got it.
    QJsonValue submitted()
    {
        m_user->click("Submit");
        m_user->find("Run views");
        return m_azure.properties("jobs/" + m_azure.runNames().last());
    }

private slots:
    void init()
    {
        m_azure.reset();
        m_folder.emplace();
        m_user.emplace(m_folder->profile());
    }

    void cleanup() { m_user.reset(); }

private:
    FakeAzure m_azure;
    std::optional<Folder> m_folder;
    std::optional<User> m_user;
};

} // namespace trainyard::test
