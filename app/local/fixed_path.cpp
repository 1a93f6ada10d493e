#include "fixed_path.h"

#include "app/core/file_lock.h"
#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "posix.h"

#include <QDir>

namespace trainyard {

FixedPath::FixedPath(QString workspaceRoot, const QString &path)
    : m_root(std::move(workspaceRoot))
    , m_path(QDir::cleanPath(path))
    , m_users(m_root + "/links/" + shortHash(m_path))
{
}

QStringList FixedPath::tidy(const QString &leaving) const
{
    QStringList users = filesBelow(m_users);
    for (const QString &name : QStringList(users)) {
        if (name != leaving && posix::LifeLock::isHeld(RunFolder(m_root + "/runs/" + name).lifeLockPath()))
            continue;
        users.removeOne(name);
        // Someone may have put a thing of their own there meanwhile.
        const QString record = m_users + '/' + name;
        if (users.isEmpty() && QFileInfo(m_path).symLinkTarget() == QString::fromUtf8(readBytes(record)))
            QFile::remove(m_path);
        QFile::remove(record);
    }
    return users;
}

QString FixedPath::describeObstacle(const QString &target, const QStringList &users) const
{
    if (const QFileInfo there(m_path);
        !there.exists() || there.canonicalFilePath() == QFileInfo(target).canonicalFilePath())
        return {};
    return users.isEmpty() ? Tr::tr("%1 exists already on this computer").arg(m_path)
                           : Tr::tr("%1 holds other data until the run %2 ends").arg(m_path, users.first());
}

QString FixedPath::obstacleTo(const QString &target) const
{
    const FileLock lock(m_users);
    return describeObstacle(target, tidy());
}

void FixedPath::link(const QString &target, const RunFolder &run) const
{
    const FileLock lock(m_users);
    const QStringList users = tidy();
    if (const QString obstacle = describeObstacle(target, users); !obstacle.isEmpty())
        throw Error(obstacle + '.');
    const bool isThere = QFileInfo::exists(m_path);
    if (isThere && users.isEmpty())
        return; // It is the user's own.
    const QString leadsTo = isThere ? QFileInfo(m_path).symLinkTarget() : QDir::cleanPath(target);
    writeFile(m_users + '/' + run.name(), leadsTo.toUtf8());
    makeFolder(QFileInfo(m_path).path());
    if (QFile data(leadsTo); !isThere && !data.link(m_path))
        throw Error(Tr::tr("No link could be made at %1: %2.").arg(m_path, data.errorString()));
}

void FixedPath::release(const RunFolder &run) const
{
    const FileLock lock(m_users);
    tidy(run.name());
}

} // namespace trainyard
