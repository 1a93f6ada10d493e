#include "run.h"

#include "models/base/text.h"
#include "models/base/tr.h"

#include <QJsonArray>

namespace trainyard {
namespace {

using enum RunStatus;

// The first word of each status is the one that is written.
constexpr std::pair<const char *, RunStatus> statusWords[]{
    {"Completed", Completed},   {"Failed", Failed},      {"Canceled", Canceled},
    {"Running", Running},       {"Queued", Queued},      {"Preparing", Preparing},
    {"Finalizing", Finalizing}, {"Paused", Paused},      {"CancelRequested", Canceling},
    {"NotStarted", Preparing},  {"Starting", Preparing}, {"Provisioning", Preparing},
    {"Unapproved", Queued},     {"Pausing", Paused},     {"Unknown", Unknown},
};

constexpr std::pair<const char *, QString Run::*> textMembers[]{
    {"name", &Run::name},     {"display_name", &Run::displayName}, {"experiment_name", &Run::experiment},
    {"parent", &Run::parent}, {"compute", &Run::compute},          {"created_by", &Run::createdBy},
    {"error", &Run::error}};
constexpr std::pair<const char *, QDateTime Run::*> timeMembers[]{{"created", &Run::created},
                                                                  {"queued", &Run::queued},
                                                                  {"started", &Run::started},
                                                                  {"finalizing", &Run::finalizing},
                                                                  {"ended", &Run::ended}};
constexpr std::pair<const char *, QStringList Run::*> listMembers[]{{"notes", &Run::notes}, {"outputs", &Run::outputs}};
constexpr std::pair<const char *, QMap<QString, QString> Run::*> mapMembers[]{
    {"params", &Run::params}, {"tags", &Run::tags}, {"metrics", &Run::lastMetrics}};

} // namespace

RunStatus runStatusFrom(const QString &word)
{
    for (const auto &[text, status] : statusWords) {
        if (word.compare(QLatin1String(text), Qt::CaseInsensitive) == 0)
            return status;
    }
    return Unknown;
}

QString runStatusWord(RunStatus status)
{
    return std::ranges::find(statusWords, status, &std::pair<const char *, RunStatus>::second)->first;
}

QString runStatusLabel(RunStatus status)
{
    static const QStringList labels{Tr::tr("Unknown"),    Tr::tr("Preparing"), Tr::tr("Queued"), Tr::tr("Running"),
                                    Tr::tr("Finalizing"), Tr::tr("Canceling"), Tr::tr("Paused"), Tr::tr("Completed"),
                                    Tr::tr("Failed"),     Tr::tr("Canceled")};
    return labels[int(status)];
}

Run Run::fromJson(const QJsonObject &json)
{
    Run run;
    for (const auto &[key, member] : textMembers)
        run.*member = json[QLatin1String(key)].toString();
    for (const auto &[key, member] : timeMembers)
        run.*member = timeFrom(json[QLatin1String(key)]);
    for (const auto &[key, member] : listMembers)
        run.*member = json[QLatin1String(key)].toVariant().toStringList();
    for (const auto &[key, member] : mapMembers)
        run.*member = textMapFrom(json[QLatin1String(key)]);
    run.status = runStatusFrom(json[u"status"].toString());
    run.nodes = json[u"nodes"].toInt(1);
    run.archived = json[u"archived"].toBool();
    return run;
}

QJsonObject Run::toJson() const
{
    QJsonObject json{{"status", runStatusWord(status)}, {"nodes", nodes}};
    const auto put = [&json](const char *key, const auto &value) {
        if (!value.isEmpty())
            json.insert(QLatin1String(key), value);
    };
    for (const auto &[key, member] : textMembers)
        put(key, this->*member);
    for (const auto &[key, member] : timeMembers)
        put(key, (this->*member).toUTC().toString(Qt::ISODateWithMs));
    for (const auto &[key, member] : listMembers)
        put(key, QJsonArray::fromStringList(this->*member));
    for (const auto &[key, member] : mapMembers)
        put(key, jsonFrom(this->*member));
    if (archived)
        json.insert("archived", true);
    return json;
}

qint64 Run::secondsRunning() const
{
    if (!started.isValid() || (isFinished() && !ended.isValid()))
        return -1;
    return started.secsTo(isFinished() ? ended : QDateTime::currentDateTimeUtc());
}

QMap<QString, QString> textMapFrom(const QJsonValue &object)
{
    QMap<QString, QString> map;
    const QJsonObject entries = object.toObject();
    for (auto entry = entries.begin(); entry != entries.end(); ++entry)
        map.insert(entry.key(), entry->isString() ? entry->toString() : entry->toVariant().toString());
    return map;
}

QJsonObject jsonFrom(const QMap<QString, QString> &map)
{
    QJsonObject json;
    for (const auto [key, value] : map.asKeyValueRange())
        json.insert(key, value);
    return json;
}

std::optional<double> numberFrom(const QJsonValue &value)
{
    return value.isDouble() ? value.toDouble() : parseExact(value.toString());
}

QDateTime timeFrom(const QJsonValue &isoText)
{
    return QDateTime::fromString(isoText.toString(), Qt::ISODateWithMs);
}

} // namespace trainyard
