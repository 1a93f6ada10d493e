#include "log_file.h"

#include "models/base/text.h"
#include "models/base/tr.h"

#include <QRegularExpression>

namespace trainyard {

static QRegularExpressionMatch processOutput(const QString &name)
{
    static const QRegularExpression pattern(
        R"(^(?:user_logs|azureml-logs)/(?:retry_(?<retry>\d+)/)?(?:std_log|70_driver_log))"
        R"((?:_(?:process_|node_)?(?<rank>\d+)(?:_(?<role>ps|worker))?)?\.txt$)");
    return pattern.match(name);
}

bool LogFile::isProcessOutput() const
{
    return processOutput(name).hasMatch();
}

QString LogFile::label() const
{
    const QRegularExpressionMatch match = processOutput(name);
    const QString role = match.hasCaptured("role") ? match.captured("role") : Tr::tr("rank");
    const int retry = match.captured("retry").toInt();
    return dotted(
        {match.hasMatch() ? role + ' ' + QString::number(match.captured("rank").toInt()) : name.section('/', -1),
         retry > 0 ? Tr::tr("retry %1").arg(retry) : QString(), overwritten ? Tr::tr("earlier") : QString()});
}

bool LogFile::listsBefore(const LogFile &other) const
{
    const auto order = [](const LogFile &file) {
        const QRegularExpressionMatch match = processOutput(file.name);
        return std::tuple(!match.hasMatch(), match.captured("retry").toInt(), !file.overwritten,
                          match.captured("role") == "ps", match.captured("rank").toInt(), file.name, file.path);
    };
    return order(*this) < order(other);
}

} // namespace trainyard
