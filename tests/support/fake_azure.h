#pragma once

#include "app/core/directory.h"
#include "app/core/profile.h"

#include <QJsonArray>
#include <QProcess>

namespace trainyard::test {

/// Runs tests/support/fake_azure, and points this process and its children at it as a company proxy would.
class FakeAzure
{
public:
    static inline const QString tenant = "aaaaaaaa-0000-0000-0000-000000000001";
    static inline const QString secret = "s3cret+of/the~principal";
    static inline const WorkspaceAddress address{"bbbbbbbb-0000-0000-0000-000000000001", "lab", "speech"};

    FakeAzure();
    ~FakeAzure();

    /// Calls a method of the fake's `Control`.
    QJsonValue call(const QString &method, const QJsonObject &arguments = {});
    /// An empty workspace, and a service principal in the environment.
    void reset();
    /// Answers requests whose "METHOD host/path?query" matches with a status; 0 hangs up.
    void fail(const QString &pattern, int status, QJsonObject details = {});
    QList<QJsonObject> requests(const QString &pattern);
    /// The properties of a resource below the workspace.
    QJsonObject properties(const QString &path);
    QStringList runNames() { return call("run_names").toVariant().toStringList(); }
    void writeLog(const QString &run, const QString &path, const QByteArray &bytes, bool append = true);
    void putBlob(const QString &datastore, const QString &path, const QString &text);

    static WorkspacePtr open(const Profile &profile);

private:
    QJsonValue nextAnswer();

    QProcess m_process;
};

} // namespace trainyard::test
