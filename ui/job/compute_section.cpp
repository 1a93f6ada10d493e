#include "sections.h"

#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/job/compute_checks.h"
#include "models/job/fields.h"
#include "models/job/pipeline.h"
#include "ui/compute/cluster_form.h"
#include "ui/widgets/button.h"
#include "ui/widgets/form.h"
#include "ui/widgets/label.h"

namespace trainyard {
namespace {

using Kind = Distribution::Kind;

const KeyPath processesKey = "distribution.process_count_per_instance";

QString describe(const Compute &target)
{
    const double price = target.size.hourlyPrice(target.spot);
    return dotted(
        {target.size.gpus > 0 ? Tr::tr("%1 a node").arg(countOf(target.size.gpus, Noun::Gpu)) : target.size.summary(),
         target.kind == Compute::Kind::Cluster
             ? Tr::tr("%1 of %2 nodes busy").arg(target.busyNodes()).arg(target.scaling.maxNodes)
             : target.state,
         price > 0 ? Tr::tr("%1/h each").arg(formatDollars(price)) : QString()});
}

// A step with no compute of its own runs on the pipeline's.
Placement placementOf(FormBinder &form, Job job)
{
    if (job.isStep && job.text("compute").isEmpty())
        job.setText("compute", form.shell().draft().job().text("settings.default_compute"));
    return Placement::of(job, form.catalogue());
}

// Processes a node follow the GPUs, until the user sets a number of their own.
void changePlacement(FormBinder &form, const std::function<void(Job &)> &change, const QString &topic = {})
{
    const auto fitting = [&form](const Job &job) {
        return QString::number(std::max(1, placementOf(form, job).size.gpus));
    };
    form.edit(
        [&](Job &job) {
            const bool followsGpus = job.text(processesKey).isEmpty() || job.text(processesKey) == fitting(job);
            change(job);
            if (const Kind kind = job.distribution().kind; followsGpus && (kind == Kind::Mpi || kind == Kind::PyTorch))
                job.setText(processesKey, fitting(job));
        },
        topic);
}

void setKind(Job &job, Kind kind)
{
    if (kind == Kind::Single) {
        job.root.remove("distribution");
        return job.root.remove("resources.instance_count");
    }
    job.setText("distribution.type", fieldAt("distribution.type")->choices[int(kind) - 1].yaml);
    if (kind == Kind::TensorFlow) {
        job.root.remove(processesKey);
        return job.setText("distribution.worker_count", QString::number(job.distribution().workers));
    }
    job.root.remove("distribution.worker_count");
    job.root.remove("distribution.parameter_server_count");
}

QWidget *serverlessRow(FormBinder &form)
{
    Combo *size = form.adopt(new Combo(Tr::tr("VM size")), "resources.instance_type");
    QObject::connect(size, &Combo::edited, size, [&form](const QString &name) {
        changePlacement(form, [&](Job &job) { job.setText("resources.instance_type", name); });
    });
    form.watch(size, [&form, size] {
        const Placement placement = placementOf(form, form.job());
        size->setOptions(QList<Combo::Option>{{{}, Tr::tr("Azure's default")}}
                         + sizeOptions(form.catalogue(), placement.spot));
        size->setValue(form.catalogue().size(form.job().text("resources.instance_type")).name);
    });
    Combo *tier = form.choice(Tr::tr("Priority"), "queue_settings.job_tier");
    tier->setFixedWidth(120);
    QWidget *line = form.row(Tr::tr("VM size"), {{size, 1}, tier}, {"resources.instance_type", "queue_settings"});
    form.showIf(line, [&form] {
        return form.workspace().can(Workspace::Ability::RunImages) && form.job().computeName().isEmpty()
               && form.shell().draft().job().computeName().isEmpty();
    });
    return line;
}

QWidget *sizeRow(FormBinder &form)
{
    const auto isTensorFlow = [&form] { return form.job().distribution().kind == Kind::TensorFlow; };
    QLineEdit *nodes = form.number(Tr::tr("Nodes"), "resources.instance_count", "1");
    QWidget *perNode = boxed(row({new Label("×"), form.number(Tr::tr("Processes a node"), processesKey, "1"),
                                  new Label(Tr::tr("processes a node"))}));
    QWidget *roles =
        boxed(row({form.number(Tr::tr("Workers"), "distribution.worker_count", "1"), new Label(Tr::tr("workers")),
                   form.number(Tr::tr("Parameter servers"), "distribution.parameter_server_count", "0"),
                   new Label(Tr::tr("parameter servers"))}));
    Label *total = named(Tr::tr("Total"), (new Label({}, Tone::Muted))->eliding());
    QWidget *line = form.row(Tr::tr("Size"), {nodes, new Label(Tr::tr("nodes")), perNode, roles, {total, 1}},
                             {"resources.instance_count", "distribution"});
    form.showIf(perNode,
                [&form, isTensorFlow] { return !isTensorFlow() && form.job().distribution().kind != Kind::Single; });
    form.showIf(roles, isTensorFlow);
    form.showIf(line, [&form] {
        return form.job().distribution().kind != Kind::Single || form.job().distribution().nodes != 1
               || form.job().kind() == Job::Kind::Parallel;
    });
    form.watch(total, [&form, total] {
        const Distribution distribution = form.job().distribution();
        const int gpus = distribution.nodes * placementOf(form, form.job()).size.gpus;
        const QString processes = "= " + countOf(distribution.processes(), Noun::Process);
        total->setText(gpus > 0 ? Tr::tr("%1 on %2").arg(processes, countOf(gpus, Noun::Gpu)) : processes);
    });
    return line;
}

} // namespace

QList<Combo::Option> targetOptions(FormBinder &form)
{
    const QList<Compute> &targets = form.catalogue().targets;
    if (!form.workspace().can(Workspace::Ability::RunImages)) {
        QList<Combo::Option> options{{{}, form.workspace().info().name, targets.value(0).size.summary()}};
        if (const QString named = form.job().computeName(); !named.isEmpty())
            options.append({named, {}, Tr::tr("Not used here: the job runs on this computer")});
        return options;
    }
    QList<Combo::Option> options{{{}, Tr::tr("Serverless"), Tr::tr("Azure provides the machines for this job")}};
    if (form.job().isStep)
        options.first() = {{}, Tr::tr("The pipeline's compute")};
    for (const Compute &target : targets)
        options.append({target.name, {}, describe(target)});
    return options;
}

QWidget *computeSection(FormBinder &form)
{
    const auto useTarget = [&form](const QString &name) {
        changePlacement(form, [&name](Job &job) {
            job.setText("compute", name.isEmpty() ? name : "azureml:" + name);
            // These choose serverless machines, and their row is hidden for any other compute.
            for (const KeyPath &key : name.isEmpty()
                                          ? QList<KeyPath>()
                                          : QList<KeyPath>{"resources.instance_type", "queue_settings.job_tier"})
                job.root.remove(key);
        });
    };
    Combo *target = form.adopt(new Combo(Tr::tr("Compute")), "compute");
    QObject::connect(target, &Combo::edited, target, useTarget);
    form.watch(target, [&form, target] {
        target->setOptions(targetOptions(form));
        target->setValue(form.job().computeName());
    });
    QBoxLayout *clusterSlot = column({});
    QList<LayoutItem> targetFields{{target, 1}};
    if (form.workspace().computeManager())
        targetFields << (new Button(Tr::tr("New cluster…")))->onClick([&form, clusterSlot, useTarget] {
            openClusterForm(form.shell(), clusterSlot, form.catalogue(), useTarget);
        });

    auto *kind = new Segmented({Tr::tr("Single process"), "MPI", "PyTorch", "TensorFlow"});
    // The numbers come back after a look at a kind that has no use for them.
    const auto kept = std::make_shared<Job>();
    QObject::connect(kind, &Segmented::chosen, kind, [&form, kept](int index) {
        const QList<KeyPath> numbers{"resources.instance_count", processesKey};
        for (const KeyPath &key : numbers) {
            if (const QString number = form.job().text(key); !number.isEmpty())
                kept->setText(key, number);
        }

        const auto change = [&](Job &job) {
            for (const KeyPath &key : numbers)
                job.setText(key, kept->text(key));
            setKind(job, Kind(index));
        };
        kept->text(processesKey).isEmpty() ? changePlacement(form, change) : form.edit(change);
    });
    form.watch(kind, [&form, kind] { kind->setCurrent(int(form.job().distribution().kind)); });
    QWidget *kindRow = form.row(Tr::tr("Distribution"), {kind, stretch});
    QWidget *all =
        section(Tr::tr("Compute and distribution"), {form.row(Tr::tr("Compute"), targetFields, {"compute"}),
                                                     clusterSlot, serverlessRow(form), kindRow, sizeRow(form)});
    form.showIf(kindRow, [&form] {
        // Unless the step overrides it, its component says how it is distributed.
        return form.job().kind() != Job::Kind::Parallel
               && (hasOwnCode(form.job()) || form.job().root.find("distribution"));
    });
    return all;
}

} // namespace trainyard
