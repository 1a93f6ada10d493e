#include "compute_page.h"

#include "app/core/live/catalogue.h"
#include "cluster_form.h"
#include "compute_details.h"
#include "models/base/text.h"
#include "ui/shell/layout_memory.h"
#include "ui/shell/listing.h"
#include "ui/widgets/button.h"
#include "ui/widgets/clock.h"
#include "ui/widgets/label.h"
#include "ui/widgets/table.h"

namespace trainyard {

static Cell stateCell(const Compute &compute)
{
    if (!compute.errors.isEmpty() || compute.state.contains("Failed") || compute.nodeStates.contains("unusable"))
        return {ComputePage::tr("Has errors"), {}, "circle-x", Tone::Danger};
    if (compute.idleCost())
        return {ComputePage::tr("Bills while idle"), {}, "triangle-alert", Tone::Warning};
    if (compute.state == "Stopped")
        return {compute.state, {}, "circle-slash"};
    const bool isChanging = compute.state.endsWith("ing") && !compute.state.endsWith("Running");
    return {compute.state, {}, isChanging ? "clock" : "circle-check", isChanging ? Tone::Warning : Tone::Success};
}

static QList<ListModel<Compute>::Column> computeColumns()
{
    const QStringList kinds{ComputePage::tr("Cluster"), ComputePage::tr("Instance"), ComputePage::tr("Attached"), {}};
    const auto price = [](const Compute &each) { return each.size.hourlyPrice(each.spot); };
    return {{ComputePage::tr("Name"),
             [kinds](const Compute &each) {
                 return Cell{each.name,
                             dotted({kinds[int(each.kind)], each.spot ? ComputePage::tr("spot") : QString()})};
             }},
            {ComputePage::tr("State"), stateCell},
            {ComputePage::tr("Size"), [](const Compute &each) { return Cell{each.size.name, each.size.summary()}; }},
            {ComputePage::tr("Busy nodes"),
             [](const Compute &each) {
                 return Cell{ComputePage::tr("%1 of %2").arg(each.busyNodes()).arg(each.scaling.maxNodes)};
             },
             &Compute::busyNodes},
            {ComputePage::tr("Node price"),
             [price](const Compute &each) { return Cell{formatHourlyPrice(price(each))}; }, price}};
}

static QList<ListModel<Quota>::Column> quotaColumns()
{
    return {
        {ComputePage::tr("Family"), [](const Quota &quota) { return Cell{quota.name}; }},
        {ComputePage::tr("Used"), [](const Quota &quota) { return Cell{QString::number(quota.used)}; }, &Quota::used},
        {ComputePage::tr("Free"),
         [](const Quota &quota) {
             return Cell{.text = QString::number(quota.free()), .tone = quota.free() == 0 ? Tone::Warning : Tone::Text};
         },
         &Quota::free}};
}

ComputePage::ComputePage(Shell &shell)
    : Page(shell)
    , m_workspace(workspace())
    , m_model(new ListModel<Compute>(computeColumns(), &Compute::name, this))
    , m_quotas(new ListModel<Quota>(quotaColumns(), &Quota::name, this))
    , m_table(remembered(shell, "compute", new Table(tr("Compute targets"), m_model, {150, 400, 100, 100})))
    , m_listing(new Listing(shell, m_table, m_model, tr("Filter compute")))
{
    QBoxLayout *forms = column({});
    const auto create = [this, forms] { openClusterForm(this->shell(), forms, m_catalogue); };
    QBoxLayout *header = row(
        {new Label(tr("Compute"), Tone::Text, Font::Title), {m_listing->ageLabel(), 1}, m_listing->filterField()}, 12);
    if (m_workspace->computeManager())
        header->addWidget((new Button(tr("New cluster…"), "plus"))->onClick(create));
    m_details = new ComputeDetails(shell, forms);
    m_quotaCard = new Surface(Surface::Kind::Card,
                              column({row({8, new Label(tr("Quota in cores"), Tone::Text, Font::Heading)}, 0),
                                      remembered(shell, "quota", new Table(tr("Quota"), m_quotas, {60, 60}))},
                                     8, {8, 18, 8, 12}));
    m_quotaCard->setMinimumWidth(360);
    setLayout(
        column({header, forms, {m_listing, 2}, {boxed(row({{m_details, 1}, m_quotaCard}, 12)), 3}}, 12, pageMargins));
    m_details->parentWidget()->hide();
    m_listing->setEmptyState("server", tr("This workspace has no compute. Jobs can still run serverless."),
                             {tr("New cluster…"), create});

    m_table->setContextMenu([this](QMenu &menu) { m_details->fillMenu(menu); });
    setFocusProxy(m_table);
    connect(m_table, &Table::selectionEdited, this, &ComputePage::showSelection);
    connect(&session().activities(), &Activities::changed, this, &ComputePage::refresh);
    every(m_workspace->runs().pollInterval() * 20, this, [this] { refresh(); });
}

void ComputePage::showEvent(QShowEvent *)
{
    refresh();
}

void ComputePage::focusSearch()
{
    m_listing->filterField()->setFocus();
}

void ComputePage::refresh()
{
    if (isVisible())
        m_listing->load(
            catalogueCachePath(*m_workspace),
            [workspace = m_workspace](const std::stop_token &stop) { return workspace->compute().catalogue(stop); },
            [this](const ComputeCatalogue &catalogue) { showCatalogue(catalogue); });
}

void ComputePage::showCatalogue(const ComputeCatalogue &catalogue)
{
    m_catalogue = catalogue;
    m_model->setItems(catalogue.targets);
    QList<Quota> quotas = catalogue.quotas;
    quotas.removeIf([](const Quota &quota) { return quota.limit == 0 && quota.used == 0; });
    std::ranges::stable_sort(quotas, std::greater(), &Quota::used);
    m_quotas->setItems(quotas);
    m_quotaCard->setVisible(!quotas.isEmpty());
    m_details->parentWidget()->show();
    if (!m_table->selectFirstIfNone())
        showSelection();
}

void ComputePage::showSelection()
{
    const QList<int> rows = m_table->selectedRowNumbers();
    m_details->setVisible(!rows.isEmpty());
    if (!rows.isEmpty())
        m_details->showCompute(m_model->at(rows.first()));
}

} // namespace trainyard
