#pragma once

#include <QDateTime>
#include <QJsonObject>
#include <QMap>

namespace trainyard {

enum class RunStatus {
    Unknown,
    Preparing,
    Queued,
    Running,
    Finalizing,
    Canceling,
    Paused,
    Completed,
    Failed,
    Canceled
};

constexpr bool isFinal(RunStatus status)
{
    return status >= RunStatus::Completed;
}
/// Reads any of Azure's status words.
RunStatus runStatusFrom(const QString &word);
/// Azure's word, for stored data and JSON output.
QString runStatusWord(RunStatus status);
QString runStatusLabel(RunStatus status);

struct Run
{
    static Run fromJson(const QJsonObject &json);
    QJsonObject toJson() const;

    QString title() const { return displayName.isEmpty() ? name : displayName; }
    bool isFinished() const { return isFinal(status); }
    /// Time spent running so far; -1 if it has not started.
    qint64 secondsRunning() const;
    bool operator==(const Run &) const = default;
    static auto members(auto &r)
    {
        return std::tie(r.name, r.displayName, r.experiment, r.parent, r.compute, r.createdBy, r.status, r.created,
                        r.queued, r.started, r.finalizing, r.ended, r.nodes, r.archived, r.error, r.notes, r.outputs,
                        r.params, r.tags, r.lastMetrics);
    }

    QString name;
    QString displayName;
    QString experiment;
    QString parent;
    QString compute;
    QString createdBy;
    RunStatus status = RunStatus::Unknown;
    QDateTime created;
    QDateTime queued; ///< Azure keeps no record of this or of `finalizing`; they are known if they were watched.
    QDateTime started;
    QDateTime finalizing;
    QDateTime ended;
    int nodes = 1; ///< 0 if not known, or if only its children use any.
    bool archived = false;
    QString error;
    QStringList notes; ///< Why it waits, and what it does otherwise than its job says.
    QStringList outputs;
    QMap<QString, QString> params;
    QMap<QString, QString> tags;
    QMap<QString, QString> lastMetrics; ///< As text, in which NaN equals itself.
};

QMap<QString, QString> textMapFrom(const QJsonValue &object);
QJsonObject jsonFrom(const QMap<QString, QString> &map);
QDateTime timeFrom(const QJsonValue &isoText);
/// Azure and MLflow spell NaN and the infinities as strings.
std::optional<double> numberFrom(const QJsonValue &value);

} // namespace trainyard
