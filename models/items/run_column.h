#pragma once

#include "models/run/run.h"
#include "table_model.h"

namespace trainyard {

/// The status as an icon and a word.
Cell statusCell(RunStatus status);

/// A column of the runs table, named by an id such as "status", "param:lr", "tag:team" or "metric:loss".
class RunColumn
{
public:
    struct SortKey
    {
        double number = 0;
        QString text;
        bool isMissing = false;
    };

    explicit RunColumn(QString id);

    static QStringList builtInIds();
    static QStringList defaultIds();

    QString id() const { return m_id; }
    Cell header() const;
    Cell cell(const Run &run) const;
    SortKey sortKey(const Run &run) const;
    /// The value in full. Text stays text in a spreadsheet.
    QString csv(const Run &run) const;

private:
    enum class Kind { Name, Status, Experiment, Compute, User, Id, Created, Duration, Param, Tag, Metric };

    QString value(const Run &run) const;

    QString m_id;
    QString m_key;
    Kind m_kind;
};

} // namespace trainyard
