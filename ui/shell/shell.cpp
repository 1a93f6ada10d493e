#include "shell.h"

#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "ui/job/job_draft.h"

#include <QFileInfo>

namespace trainyard {

Task::OnError Shell::reporter()
{
    return [this](const Error &error) { report(error); };
}

void Shell::saveFile(const QString &path, std::function<void(QFileDevice &, const std::stop_token &)> write)
{
    session().activities().add(Activities::Kind::Transfer, Tr::tr("Save %1").arg(QFileInfo(path).fileName()),
                               [path, write = std::move(write)](Progress &, const std::stop_token &stop) {
                                   writeFile(path, [&](QFileDevice &file) { write(file, stop); });
                                   return withTilde(path);
                               });
}

void Shell::download(const QString &title, const QString &folder, Existing existing,
                     std::function<QList<StoredFile>(const std::stop_token &)> list)
{
    session().activities().addTransfer(
        Tr::tr("Download %1").arg(title), withTilde(folder), existing,
        [folder, list = std::move(list)](Existing chosen, Progress &progress, const std::stop_token &stop) {
            return downloadFiles(list(stop), folder, chosen, progress, stop);
        });
}

void Shell::useAsInput(const QString &uri, const QString &type)
{
    draft().edit([&](Job &job) {
        const KeyPath input = job.unusedKey("inputs", "data");
        job.setText(input / "type", type);
        job.setText(input / "path", uri);
    });
    showPage(PageId::Job);
}

QString describeAge(const QDateTime &updated)
{
    const qint64 seconds = updated.secsTo(QDateTime::currentDateTimeUtc());
    if (!updated.isValid())
        return {};
    return seconds < 3 ? Tr::tr("Updated just now")
                       : Tr::tr("Updated %1 ago").arg(formatDuration(seconds < 60 ? seconds : seconds / 60 * 60));
}

} // namespace trainyard
