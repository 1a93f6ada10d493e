#pragma once

#include "app/core/task.h"
#include "models/run/log_search.h"

#include <QObject>

namespace trainyard {

/// Keeps the matches of a query in a growing log up to date, a slice at a time so that the first ones come at once.
class LogFinder : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    void setLog(const MergedLog &log);
    void setQuery(const LogQuery &query);

    bool isActive() const { return !m_query.text.isEmpty(); }
    bool isDone() const { return !m_task.isRunning(); }
    const QList<qint64> &matches() const { return m_matches; }
    const QString &problem() const { return m_problem; }

signals:
    void changed();

private:
    void restart();
    void searchOn();

    MergedLog m_log;
    LogQuery m_query;
    QList<qint64> m_matches;
    qint64 m_searched = 0;
    bool m_hasGrown = false;
    QString m_problem;
    Task m_task;
};

} // namespace trainyard
