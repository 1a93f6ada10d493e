#include "cluster_form.h"

#include "models/base/text.h"
#include "models/base/tr.h"
#include "ui/widgets/button.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/form.h"
#include "ui/widgets/label.h"

namespace trainyard {
namespace {

/// Adds the rows, and returns a function that reads them or throws.
std::function<Scaling()> addScalingRows(FormCard &card, const Scaling &scaling)
{
    QLineEdit *least = numberField(Tr::tr("Minimum nodes"), scaling.minNodes);
    QLineEdit *most = numberField(Tr::tr("Maximum nodes"), scaling.maxNodes);
    QLineEdit *idle = lineEdit(Tr::tr("Idle time"), "2m");
    idle->setText(editableDuration(scaling.idleSeconds));
    idle->setFixedWidth(96);
    card.addRow(Tr::tr("Nodes"), {least, new Label(Tr::tr("to")), most, new Label(Tr::tr("released after")), idle,
                                  new Label(Tr::tr("idle")), stretch});
    return [least, most, idle] {
        const std::optional<qint64> seconds = parseDuration(idle->text());
        if (!seconds)
            throw Error(Tr::tr("The idle time is written as 120s, 2m or 1h."));
        const Scaling typed{least->text().toInt(), most->text().toInt(), *seconds};
        typed.validate();
        return typed;
    };
}

QString describeCost(const Scaling &scaling, double price)
{
    const QString most = price > 0 ? Tr::tr("It costs up to %1 an hour.").arg(formatDollars(scaling.maxNodes * price))
                                   : Tr::tr("Its price is not known.");
    return most + ' '
           + (scaling.minNodes == 0 ? Tr::tr("With no job to run, it costs nothing.")
                                    : Tr::tr("It keeps %1 even with no job to run, and bills for that.")
                                          .arg(countOf(scaling.minNodes, Noun::Node)));
}

} // namespace

QList<Combo::Option> sizeOptions(const ComputeCatalogue &catalogue, bool spot)
{
    QList<VmSize> sizes = catalogue.sizes;
    std::ranges::sort(sizes, {}, [](const VmSize &size) { return std::tuple(size.gpus, size.price, size.name); });
    QList<Combo::Option> options;
    for (const VmSize &size : std::as_const(sizes)) {
        const Quota *quota = catalogue.quotaFor(size, spot);
        options.append(
            {size.name,
             {},
             dotted({size.summary(), formatHourlyPrice(size.hourlyPrice(spot)),
                     quota && size.cores > 0 ? Tr::tr("quota for %1").arg(quota->free() / size.cores) : QString()})});
    }
    return options;
}

void changeCompute(Shell &shell, const QString &title,
                   const std::function<void(ComputeManager &, const std::stop_token &)> &change)
{
    shell.session().activities().add(
        Activities::Kind::Operation, title,
        [workspace = shell.session().workspace(), change](Progress &progress, const std::stop_token &stop) {
            progress.setStage(Tr::tr("Waiting for Azure"));
            change(*workspace->computeManager(), stop);
            return Tr::tr("Done");
        });
}

void openClusterForm(Shell &shell, QLayout *slot, const ComputeCatalogue &catalogue,
                     const std::function<void(const QString &)> &onStarted)
{
    auto *card = new FormCard(Tr::tr("New cluster"), Tr::tr("Create…"));
    QLineEdit *name = lineEdit(Tr::tr("Cluster name"), "gpu-cluster");
    auto *priority = new Segmented({Tr::tr("Dedicated"), Tr::tr("Spot")});
    // Someone who may not list the sizes can still type one.
    auto *size = new Combo(Tr::tr("Cluster VM size"), sizeOptions(catalogue, false),
                           catalogue.sizes.isEmpty() ? Combo::Typing::On : Combo::Typing::Off);
    QLineEdit *key = lineEdit(Tr::tr("SSH public key"), Tr::tr("Optional; without one, SSH stays closed"));
    card->addRow(Tr::tr("Name"), {{name, 1}, priority});
    card->addRow(Tr::tr("VM size"), {size});
    const auto scaling = addScalingRows(*card, {});
    card->addRow(Tr::tr("SSH key"), {key});
    QObject::connect(priority, &Segmented::chosen, size,
                     [size, catalogue](int index) { size->setOptions(sizeOptions(catalogue, index == 1)); });

    QObject::connect(card, &FormCard::submitted, card, [=, &shell] {
        try {
            const NewCluster cluster{name->text().trimmed(), size->value(), priority->current() == 1, scaling(),
                                     key->text().trimmed()};
            cluster.validate();
            if (catalogue.target(cluster.name))
                throw Error(Tr::tr("Compute named %1 exists already.").arg(cluster.name));
            confirm(card, Tr::tr("Create the cluster %1?").arg(cluster.name),
                    describeCost(cluster.scaling, catalogue.size(cluster.size).hourlyPrice(cluster.spot)),
                    Tr::tr("Create"), [=, &shell] {
                        changeCompute(shell, Tr::tr("Create %1").arg(cluster.name),
                                      [cluster](ComputeManager &manager, const std::stop_token &stop) {
                                          manager.create(cluster, stop);
                                      });
                        card->dismiss();
                        if (onStarted)
                            onStarted(cluster.name);
                    });
        } catch (const Error &error) {
            card->showError(error);
        }
    });
    card->openIn(slot);
}

void openResizeForm(Shell &shell, QLayout *slot, const Compute &cluster)
{
    auto *card = new FormCard(Tr::tr("Resize %1").arg(cluster.name), Tr::tr("Apply…"));
    const auto read = addScalingRows(*card, cluster.scaling);
    QObject::connect(card, &FormCard::submitted, card, [=, &shell] {
        try {
            const Scaling scaling = read();
            confirm(card, Tr::tr("Resize %1?").arg(cluster.name),
                    describeCost(scaling, cluster.size.hourlyPrice(cluster.spot)), Tr::tr("Resize"), [=, &shell] {
                        changeCompute(
                            shell, Tr::tr("Resize %1").arg(cluster.name),
                            [name = cluster.name, scaling](ComputeManager &manager, const std::stop_token &stop) {
                                manager.resize(name, scaling, stop);
                            });
                        card->dismiss();
                    });
        } catch (const Error &error) {
            card->showError(error);
        }
    });
    card->openIn(slot);
}

} // namespace trainyard
