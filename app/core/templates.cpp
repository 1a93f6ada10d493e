#include "templates.h"

#include "models/base/files.h"

#include <QFileInfo>

namespace trainyard {

QString unpackExample(const Profile &profile)
{
    const QString source = ":/templates/example";
    const QString folder = profile.data + "/templates/example";
    for (const QString &name : filesBelow(source)) {
        if (!QFileInfo::exists(folder + '/' + name))
            writeFile(folder + '/' + name, readBytes(source + '/' + name));
    }
    return folder + "/job.yml";
}

} // namespace trainyard
