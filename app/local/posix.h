#pragma once

#include <QProcessEnvironment>

#include <optional>

// Every POSIX and Linux call that This computer makes.
namespace trainyard::posix {

/// An advisory lock that lasts while any process has it open, so it is free exactly when its holders have died.
class LifeLock
{
    Q_DISABLE_COPY_MOVE(LifeLock)

public:
    explicit LifeLock(const QString &path);
    ~LifeLock();

    static bool isHeld(const QString &path);
    int descriptor() const { return m_descriptor; }

private:
    int m_descriptor;
};

struct Program
{
    QStringList words;
    QString folder;
    QString logPath; ///< Takes standard output and error.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
};

struct Exit
{
    qint64 pid;
    int code; ///< 128 plus the signal, as a shell reports it.
};

/// Starts a program in a session of its own, to outlive this process, holding `lock`.
void startDetached(const Program &program, const LifeLock &lock);
/// In the detached program: adopts orphaned descendants, and notes SIGTERM instead of dying of it.
void becomeSupervisor();
bool wasAskedToTerminate();
/// For this process and its descendants alone, which must have one thread. False where the system forbids it.
bool makeReadOnly(const QStringList &paths);

qint64 startChild(const Program &program);
/// A child that has ended, if any has.
std::optional<Exit> reapChild();
/// Ends every descendant, also those in sessions of their own: politely first, and by force after `grace`.
void endDescendants(std::chrono::milliseconds grace);
/// Kills this user's processes whose environment holds `NAME=value`.
void killProcessesWith(const QByteArray &variable);

QList<int> freePorts(int count);
qint64 memoryBytes();

} // namespace trainyard::posix
