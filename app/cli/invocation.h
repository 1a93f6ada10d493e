#pragma once

#include "app/core/profile.h"
#include "app/core/workspace.h"

#include <QCommandLineParser>

namespace trainyard::cli {

/// The flags of one command, and the workspace that they choose.
class Invocation
{
public:
    /// `flags` are the long names that the verb takes, beside those for the workspace and the output.
    Invocation(const QString &verb, const QString &summary, const QStringList &flags, const QStringList &arguments);

    bool has(const QString &flag) const { return m_parser.isSet(flag); }
    QString value(const QString &flag) const { return m_parser.value(flag); }
    QStringList values(const QString &flag) const { return m_parser.values(flag); }
    QString required(const QString &flag) const;
    bool wantsTable() const { return value("output") == "table"; }

    const Profile &profile() const { return m_profile; }
    Workspace &workspace();

private:
    QCommandLineParser m_parser;
    const Profile m_profile = Profile::standard();
    WorkspacePtr m_workspace;
};

} // namespace trainyard::cli
