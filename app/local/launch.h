#pragma once

#include "posix.h"
#include "run_folder.h"

namespace trainyard {

/// The processes that make up a job, with the variables and log names that Azure would give them.
class Launch
{
public:
    struct Process
    {
        posix::Program program;
        bool endsByItself = true; ///< A parameter server does not.
    };

    Launch(const RunFolder &folder, const RunFolder::Order &order, const QProcessEnvironment &environment);

    const QList<Process> &processes() const { return m_processes; }
    /// Names the rank that failed first, and the cause.
    QString describeFailure(int exitCode) const;

private:
    void addRank(const QString &logName, const QMap<QString, QString> &variables, bool endsByItself = true);
    void addMpi(const Distribution &distribution);
    void addPyTorch(const Distribution &distribution);
    void addTensorFlow(const Distribution &distribution);
    QStringList rankCommand(const QString &logName) const;

    RunFolder m_folder;
    QProcessEnvironment m_environment;
    QString m_command;
    QList<Process> m_processes;
};

} // namespace trainyard
