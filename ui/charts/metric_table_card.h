#pragma once

#include "models/items/list_model.h"
#include "models/run/metric_store.h"
#include "ui/widgets/layouts.h"

namespace trainyard {

/// A text or table metric, in the place where a number would have its chart.
class MetricTableCard : public Surface
{
    Q_OBJECT

public:
    MetricTableCard(const QString &name, const QStringList &columns);
    void setRows(const QList<QStringList> &rows) { m_model->setItems(rows); }

private:
    ListModel<QStringList> *m_model;
};

} // namespace trainyard
