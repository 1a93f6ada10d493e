#include "posix.h"

#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/tr.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QSet>

#include <csignal>
#include <fcntl.h>
#include <netinet/in.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace trainyard::posix {
namespace {

constexpr int inheritedLock = 3;
volatile std::sig_atomic_t terminationAsked = 0;

[[noreturn]] void fail(const QString &what, int code)
{
    throw Error(what + ": " + qt_error_string(code) + '.');
}

class Arguments
{
public:
    explicit Arguments(const QStringList &words)
    {
        for (const QString &word : words)
            m_pointers.push_back(m_bytes.emplace_back(QFile::encodeName(word)).data());
        m_pointers.push_back(nullptr);
    }
    char *const *data() const { return m_pointers.data(); }

private:
    std::vector<QByteArray> m_bytes;
    std::vector<char *> m_pointers;
};

pid_t spawn(const Program &program, int lockToPass)
{
    makeFolder(QFileInfo(program.logPath).path());
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (lockToPass >= 0)
        posix_spawn_file_actions_adddup2(&actions, lockToPass, inheritedLock);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, QFile::encodeName(program.logPath),
                                     O_WRONLY | O_CREAT | O_APPEND, 0644);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, inheritedLock + (lockToPass >= 0));
    posix_spawn_file_actions_addchdir_np(&actions, QFile::encodeName(program.folder));

    // Ignored signals are inherited, and a pipeline needs SIGPIPE back.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

    const Arguments words(program.words);
    pid_t pid = 0;
    const int code = posix_spawnp(&pid, words.data()[0], &actions, &attributes, words.data(),
                                  Arguments(program.environment.toStringList()).data());
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (code != 0)
        fail(Tr::tr("%1 could not be started").arg(program.words.first()), code);
    return pid;
}

// A process may end at any moment, so a file that cannot be read is simply empty.
void forEachProcess(const char *fileName, const auto &visit)
{
    for (const QString &entry : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs, QDir::NoSort)) {
        if (QFile file("/proc/" + entry + '/' + fileName); file.open(QIODevice::ReadOnly))
            visit(entry.toInt(), file.readAll());
    }
}

QList<pid_t> descendants()
{
    QMultiHash<pid_t, pid_t> children;
    forEachProcess("stat", [&children](pid_t pid, const QByteArray &stat) {
        children.insert(stat.mid(stat.lastIndexOf(')')).split(' ').value(2).toInt(), pid);
    });
    QList<pid_t> found = children.values(getpid());
    for (qsizetype i = 0; i < found.size(); ++i)
        found += children.values(found[i]);
    return found;
}

} // namespace

LifeLock::LifeLock(const QString &path)
    : m_descriptor(open(QFile::encodeName(path), O_RDWR | O_CREAT | O_CLOEXEC, 0600))
{
    if (m_descriptor < 0 || flock(m_descriptor, LOCK_EX) != 0)
        fail(path, errno);
}

LifeLock::~LifeLock()
{
    close(m_descriptor);
}

bool LifeLock::isHeld(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && flock(file.handle(), LOCK_SH | LOCK_NB) != 0;
}

void startDetached(const Program &program, const LifeLock &lock)
{
    // The shell ends at once, which leaves no child here to wait for.
    Program launcher = program;
    launcher.words = QStringList{"sh", "-c", "\"$@\" &", "sh"} + program.words;
    waitpid(spawn(launcher, lock.descriptor()), nullptr, 0);
}

void becomeSupervisor()
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    std::signal(SIGTERM, [](int) { terminationAsked = 1; });
    std::signal(SIGPIPE, SIG_IGN);
}

bool wasAskedToTerminate()
{
    return terminationAsked != 0;
}

static bool mountReadOnly(const QStringList &paths)
{
    const auto write = [](const char *path, const QString &text) {
        QFile file(path);
        return file.open(QIODevice::WriteOnly | QIODevice::Unbuffered) && file.write(text.toLatin1()) == text.size();
    };
    const QString user = QString("%1 %1 1").arg(::geteuid());
    const QString group = QString("%1 %1 1").arg(::getegid());
    const bool hasOwnMounts = ::unshare(CLONE_NEWNS) == 0
                              || (::unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && write("/proc/self/setgroups", "deny")
                                  && write("/proc/self/uid_map", user) && write("/proc/self/gid_map", group));
    return hasOwnMounts && ::mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) == 0
           && std::ranges::all_of(paths, [](const QString &path) {
                  const QByteArray name = QFile::encodeName(path);
                  mount_attr readOnly{.attr_set = MOUNT_ATTR_RDONLY};
                  return ::mount(name.constData(), name.constData(), nullptr, MS_BIND | MS_REC, nullptr) == 0
                         && ::mount_setattr(AT_FDCWD, name.constData(), AT_RECURSIVE, &readOnly, sizeof readOnly) == 0;
              });
}

bool makeReadOnly(const QStringList &paths)
{
    // A child tries first, since there is no way back from half a namespace.
    const pid_t trial = ::fork();
    if (trial == 0)
        ::_exit(mountReadOnly(paths) ? 0 : 1);
    int status = -1;
    return trial > 0 && ::waitpid(trial, &status, 0) == trial && status == 0 && mountReadOnly(paths);
}

qint64 startChild(const Program &program)
{
    return spawn(program, -1);
}

std::optional<Exit> reapChild()
{
    int status = 0;
    const pid_t pid = waitpid(-1, &status, WNOHANG);
    if (pid <= 0)
        return std::nullopt;
    return Exit{pid, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)};
}

void endDescendants(std::chrono::milliseconds grace)
{
    using namespace std::chrono_literals;
    const QDeadlineTimer patience(grace);
    const QDeadlineTimer lastHope(grace + 30s); // A process of another user cannot be ended.
    QSet<pid_t> asked;
    for (QList<pid_t> alive; !(alive = descendants()).isEmpty() && !lastHope.hasExpired();) {
        for (const pid_t pid : std::as_const(alive)) {
            if (patience.hasExpired() || !asked.contains(pid))
                kill(pid, patience.hasExpired() ? SIGKILL : SIGTERM);
            asked.insert(pid);
        }
        std::this_thread::sleep_for(20ms);
        while (reapChild()) {
        }
    }
}

void killProcessesWith(const QByteArray &variable)
{
    // A process may start another between being listed and being killed.
    QSet<pid_t> killed;
    for (qsizetype before = -1; before < killed.size();) {
        before = killed.size();
        forEachProcess("environ", [&](pid_t pid, const QByteArray &environment) {
            if (environment.split('\0').contains(variable) && kill(pid, SIGKILL) == 0)
                killed << pid;
        });
    }
}

QList<int> freePorts(int count)
{
    QList<int> sockets;
    QList<int> ports;
    while (ports.size() < count) {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto *generic = reinterpret_cast<sockaddr *>(&address);
        sockets << socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
        if (bind(sockets.last(), generic, size) != 0 || getsockname(sockets.last(), generic, &size) != 0)
            fail(Tr::tr("No free port was found"), errno);
        ports << ntohs(address.sin_port);
    }
    std::ranges::for_each(sockets, close);
    return ports;
}

qint64 memoryBytes()
{
    return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

} // namespace trainyard::posix
