#include "profile.h"

#include "models/base/files.h"

#include <QStandardPaths>

namespace trainyard {

Profile Profile::standard()
{
    const auto below = [](QStandardPaths::StandardLocation base) {
        return QStandardPaths::writableLocation(base) + "/trainyard";
    };
    return {below(QStandardPaths::GenericConfigLocation), below(QStandardPaths::GenericDataLocation),
            below(QStandardPaths::GenericCacheLocation)};
}

Profile Profile::inFolder(const QString &root)
{
    return {root + "/config/trainyard", root + "/data/trainyard", root + "/cache/trainyard"};
}

void Profile::create() const
{
    for (const QString &folder : {config, data, cache}) {
        makeFolder(folder);
        QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }
}

} // namespace trainyard
