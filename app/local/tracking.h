#pragma once

#include "run_folder.h"

#include <QDeadlineTimer>

#include <mutex>

namespace trainyard {

/// MLflow's tracking calls, for one run and the runs that its script starts. Thread-safe.
class Tracking
{
public:
    explicit Tracking(const RunFolder &root);

    QString rootName() const { return m_rootName; }
    /// Answers `call`, such as "runs/log-batch". Query parameters count as part of the request.
    QJsonObject answer(const QString &call, const QJsonObject &request);
    /// The folder of one of these runs. Throws for any other run.
    RunFolder folderOf(const QString &name);
    /// Ends the nested runs that the script left open.
    void finish(RunStatus outcome);

private:
    QJsonObject describe(const QString &name);
    QJsonObject createRun(const QJsonObject &request);
    void updateRun(const QString &name, const QJsonObject &request);
    void log(const QString &name, const QJsonArray &metrics, const QJsonArray &params, const QJsonArray &tags);
    QJsonObject history(const QString &name, const QJsonObject &request);
    void saveLastValues();

    const RunFolder m_root;
    const QString m_rootName;
    std::recursive_mutex m_mutex;
    QStringList m_names;
    QMap<QString, QMap<QString, QString>> m_unsavedValues; ///< By run, then by metric.
    QDeadlineTimer m_nextSave;
};

} // namespace trainyard
