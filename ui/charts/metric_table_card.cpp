#include "metric_table_card.h"

#include "ui/widgets/label.h"
#include "ui/widgets/table.h"

namespace trainyard {

MetricTableCard::MetricTableCard(const QString &name, const QStringList &columns)
    : Surface(Kind::Card)
    , m_model(textTableModel(columns, this))
{
    auto *table = new Table(name, m_model);
    setLayout(column({row({4, (new Label(name, Tone::Text, Font::Strong))->eliding()}, 0), table}, 4, {8, 12, 8, 8}));
}

} // namespace trainyard
