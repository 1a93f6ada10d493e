#pragma once

#include "fake_azure.h"
#include "helpers.h"

#include <QTest>

namespace trainyard::test {

/// Gives each test function a new profile and Azure workspace, in which jobs are accepted but not run.
class AzureTest : public QObject
{
    Q_OBJECT

protected:
    FakeAzure &azure() { return m_azure; }
    const Folder &folder() const { return *m_folder; }
    Workspace &workspace() const { return *m_workspace; }

private slots:
    void init()
    {
        m_azure.reset();
        m_azure.call("configure", {{"executes", false}});
        m_folder.emplace();
        m_workspace = FakeAzure::open(m_folder->profile());
    }

private:
    FakeAzure m_azure;
    std::optional<Folder> m_folder;
    WorkspacePtr m_workspace;
};

} // namespace trainyard::test
