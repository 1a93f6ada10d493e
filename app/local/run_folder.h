#pragma once

#include "app/core/stored_file.h"
#include "models/job/job.h"
#include "models/run/log_file.h"
#include "models/run/metric_store.h"
#include "models/run/run.h"

namespace trainyard {

/// One local run on disk. The supervisor, the window and the command line meet only here.
class RunFolder
{
public:
    /// What a run was started with, fixed at submit.
    struct Order
    {
        /// The run as it begins.
        Run newRun(const QString &name) const;

        Job job;
        QString submissionId;
        QMap<QString, QString> inputPaths;
        QMap<QString, QString> outputPaths;
    };

    explicit RunFolder(QString folder) : m_path(std::move(folder)) {}

    QString path() const { return m_path; }
    QString name() const { return m_path.section('/', -1); }
    QString workspaceRoot() const { return m_path.section('/', 0, -3); }
    /// Another run of the same workspace.
    RunFolder sibling(const QString &name) const;
    bool exists() const;

    /// A run whose supervisor has died is marked Failed, and what it left running is ended.
    /// A damaged record is set aside and made again from the order.
    Run load() const;
    void create(const Run &run) const;
    /// Safe against other processes that do the same.
    Run update(const std::function<void(Run &)> &change) const;

    Order order() const;
    void setOrder(const Order &order) const;

    void requestCancel() const;
    /// Also true once the folder is deleted, since nothing could cancel the run then.
    bool cancelRequested() const;

    /// Dates the run's end, should its supervisor be killed.
    void showSignOfLife() const;
    QString lifeLockPath() const { return m_path + "/supervisor.alive"; }
    /// Set in every process of the run, so that strays can be found.
    static QString markerVariable() { return "TRAINYARD_RUN_FOLDER"; }
    QString workFolder() const { return m_path + "/work"; }
    QString artifactFolder() const { return m_path + "/artifacts"; }
    QString logPath(const QString &name) const { return artifactFolder() + '/' + name; }
    MetricStore metrics() const { return MetricStore(m_path + "/metrics"); }
    QList<LogFile> logs() const;
    QList<StoredFile> files(const QString &output) const;

private:
    QString recordPath() const { return m_path + "/run.json"; }
    QString orderPath() const { return m_path + "/order.json"; }
    /// Nothing if the record is damaged.
    std::optional<Run> read() const;
    Run rebuilt() const;
    bool hasSupervisor(const Run &run) const;

    QString m_path;
};

} // namespace trainyard
