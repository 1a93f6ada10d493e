#include "run_column.h"

#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/run/scale.h"

namespace trainyard {

static const QStringList kindIds{"name",    "status",   "experiment", "compute", "user",  "id",
                                 "created", "duration", "param",      "tag",     "metric"};

Cell statusCell(RunStatus status)
{
    const auto cell = [status](const QString &icon, Tone tone) { return Cell{runStatusLabel(status), {}, icon, tone}; };
    switch (status) {
    case RunStatus::Preparing:
    case RunStatus::Queued:
        return cell("clock", Tone::Warning);
    case RunStatus::Running:
    case RunStatus::Finalizing:
        return cell("circle-play", Tone::Accent);
    case RunStatus::Paused:
        return cell("circle-pause", Tone::Warning);
    case RunStatus::Completed:
        return cell("circle-check", Tone::Success);
    case RunStatus::Failed:
        return cell("circle-x", Tone::Danger);
    case RunStatus::Canceling:
    case RunStatus::Canceled:
        return cell("circle-slash", Tone::Muted);
    case RunStatus::Unknown:
        break;
    }
    return cell("circle-help", Tone::Muted);
}

RunColumn::RunColumn(QString id)
    : m_id(std::move(id))
    , m_key(m_id.section(':', 1))
    , m_kind(Kind(std::max<qsizetype>(0, kindIds.indexOf(m_id.section(':', 0, 0)))))
{
}

QStringList RunColumn::builtInIds()
{
    return kindIds.first(int(Kind::Param));
}

QStringList RunColumn::defaultIds()
{
    return {"name", "status", "experiment", "compute", "created", "duration"};
}

Cell RunColumn::header() const
{
    const QStringList titles{Tr::tr("Run"),  Tr::tr("Status"), Tr::tr("Experiment"), Tr::tr("Compute"),
                             Tr::tr("User"), Tr::tr("Id"),     Tr::tr("Created"),    Tr::tr("Duration")};
    return {.text = titles.value(int(m_kind), m_key), .alignRight = m_kind == Kind::Duration || m_kind == Kind::Metric};
}

QString RunColumn::value(const Run &run) const
{
    switch (m_kind) {
    case Kind::Name:
        return run.title();
    case Kind::Status:
        return runStatusLabel(run.status);
    case Kind::Experiment:
        return run.experiment;
    case Kind::Compute:
        return run.compute;
    case Kind::User:
        return run.createdBy;
    case Kind::Id:
        return run.name;
    case Kind::Created:
        return run.created.toUTC().toString(Qt::ISODate);
    case Kind::Duration:
        return run.secondsRunning() < 0 ? QString() : QString::number(run.secondsRunning());
    case Kind::Param:
        return run.params.value(m_key);
    case Kind::Tag:
        return run.tags.value(m_key);
    case Kind::Metric:
        break;
    }
    return run.lastMetrics.value(m_key);
}

Cell RunColumn::cell(const Run &run) const
{
    if (m_kind == Kind::Status)
        return statusCell(run.status);
    Cell cell{.text = value(run), .alignRight = m_kind == Kind::Duration || m_kind == Kind::Metric};
    if (m_kind == Kind::Created)
        cell.text = formatMoment(run.created);
    if (m_kind == Kind::Duration && !cell.text.isEmpty())
        cell.text = formatDuration(run.secondsRunning());
    if (m_kind == Kind::Metric && !cell.text.isEmpty())
        cell.text = formatBrief(parseExact(cell.text).value_or(qQNaN()));
    cell.tone = m_kind > Kind::Status && m_kind < Kind::Param ? Tone::Muted : Tone::Text;
    return cell;
}

RunColumn::SortKey RunColumn::sortKey(const Run &run) const
{
    if (m_kind == Kind::Created)
        return {double(run.created.toMSecsSinceEpoch()), {}, !run.created.isValid()};
    if (m_kind == Kind::Status)
        return {double(run.status)};
    if (const qint64 seconds = m_kind == Kind::Duration ? run.secondsRunning() : -1; seconds >= 0)
        return {double(seconds)};
    const QString text = value(run);
    if (const auto number = m_kind >= Kind::Duration ? parseExact(text) : std::nullopt)
        return {std::isnan(*number) ? 0 : *number, {}, std::isnan(*number)};
    return {qInf(), text.toLower(), text.isEmpty()};
}

QString RunColumn::csv(const Run &run) const
{
    const QString text = value(run);
    return m_kind == Kind::Metric || (m_kind == Kind::Param && parseExact(text)) ? text : csvText(text);
}

} // namespace trainyard
