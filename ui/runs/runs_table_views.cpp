#include "runs_table.h"

#include "ui/widgets/button.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/form.h"
#include "ui/widgets/table.h"

#include <QHeaderView>
#include <QJsonArray>
#include <QMenu>
#include <QScopedValueRollback>

// A view is the table's filter, grouping, columns and order. The last one used is kept, without its filter.
namespace trainyard {

QJsonObject RunsTable::currentView() const
{
    const QHeaderView &header = *m_table->horizontalHeader();
    return {{"filter", m_filter->text()},
            {"grouped", m_grouping->isChecked()},
            {"widths", m_widths},
            {"columns", QJsonArray::fromStringList(m_model->columns())},
            {"sort", m_model->columns().value(header.sortIndicatorSection())},
            {"ascending", header.sortIndicatorOrder() == Qt::AscendingOrder}};
}

void RunsTable::applyView(const QJsonObject &view)
{
    const QScopedValueRollback applying(m_isApplyingView, true);
    QStringList columns = view["columns"].toVariant().toStringList();
    columns = columns.isEmpty() ? RunColumn::defaultIds() : columns;
    m_model->setColumns(columns);
    m_widths = view["widths"].toObject();
    QList<int> widths;
    for (const QString &id : columns.mid(1))
        widths << m_widths.value(id).toInt(id == "experiment" || id == "compute" || id == "user" || id == "id" ? 160
                                                                                                               : 120);
    m_table->setWidths(m_widths.value(columns.first()).toInt(), widths);
    m_table->sortByColumn(int(columns.indexOf(view["sort"].toString("created"))),
                          view["ascending"].toBool() ? Qt::AscendingOrder : Qt::DescendingOrder);
    m_grouping->setChecked(view["grouped"].toBool());
    m_model->setGrouped(view["grouped"].toBool());
    m_filter->setText(view["filter"].toString());
}

void RunsTable::changeView(const QString &key, const QJsonValue &value)
{
    if (m_isApplyingView)
        return;
    QJsonObject view = currentView();
    if (!key.isEmpty()) {
        view[key] = value;
        applyView(view);
    }
    view.remove("filter");
    m_shell.session().settings().setValue("runs_view", view);
}

void RunsTable::fillColumnsMenu(QMenu &menu)
{
    const QStringList shown = m_model->columns();
    const QHash<QString, QString> groupTitles{{"metric", tr("Metrics")}, {"param", tr("Params")}, {"tag", tr("Tags")}};
    QHash<QString, QMenu *> groups;
    QStringList ids = m_model->availableColumns().mid(1) + shown.mid(1);
    ids.removeDuplicates();
    for (const QString &id : std::as_const(ids)) {
        const QString kind = id.section(':', 0, 0);
        if (groupTitles.contains(kind) && !groups.contains(kind))
            groups[kind] = menu.addMenu(groupTitles[kind]);
        QStringList changed = shown;
        if (!changed.removeOne(id))
            changed << id;
        addCheckable(*groups.value(kind, &menu), menuText(RunColumn(id).header().text), shown.contains(id),
                     [this, changed](bool) { changeView("columns", QJsonArray::fromStringList(changed)); });
    }
}

void RunsTable::fillViewsMenu(QMenu &menu)
{
    DocumentStore &settings = m_shell.session().settings();
    const QJsonObject views = settings.value("saved_views").toObject();
    menu.addAction(tr("Default view"), this, [this] {
        applyView({});
        changeView({}, {});
    });
    for (const QString &name : views.keys())
        menu.addAction(menuText(name), this, [this, view = views[name].toObject()] { applyView(view); });
    menu.addSeparator();
    menu.addAction(tr("Save this view…"), this, &RunsTable::saveViewAs);
    QMenu *removal = menu.addMenu(tr("Remove a view"));
    removal->setEnabled(!views.isEmpty());
    for (const QString &name : views.keys())
        removal->addAction(menuText(name), this,
                           [&settings, name] { settings.setEntry("saved_views", name, QJsonValue::Undefined); });
}

void RunsTable::saveViewAs()
{
    auto *card = new FormCard(tr("Save the filter, columns and order"), tr("Save view"));
    QLineEdit *name = lineEdit(tr("View name"), tr("Failed on the GPU cluster"));
    card->addRow(tr("Name"), {name});
    connect(card, &FormCard::submitted, this, [this, card, name] {
        if (name->text().trimmed().isEmpty())
            return card->showError(Error(tr("The view needs a name.")));
        m_shell.session().settings().setEntry("saved_views", name->text().trimmed(), currentView());
        card->dismiss();
    });
    card->openIn(m_formSlot);
}

} // namespace trainyard
