#include "compute_details.h"

#include "cluster_form.h"
#include "models/base/text.h"
#include "ui/shell/layout_memory.h"
#include "ui/widgets/button.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/table.h"

#include <QPainter>

namespace trainyard {

using Action = ComputeManager::Action;

static Tone toneOfNode(const QString &state)
{
    static const QHash<QString, Tone> tones{{"running", Tone::Accent},
                                            {"idle", Tone::Success},
                                            {"preparing", Tone::Warning},
                                            {"unusable", Tone::Danger},
                                            {"preempted", Tone::Danger}};
    return tones.value(state, Tone::Muted);
}

/// A square for each node that the compute could have, filled for those that it has.
class NodePicture : public QWidget
{
public:
    NodePicture()
    {
        setAccessibleName(ComputeDetails::tr("Node states"));
        setFixedHeight(44);
    }

    void showCompute(const Compute &compute)
    {
        m_states.clear();
        QStringList counts;
        for (const auto [state, count] : compute.nodeStates.asKeyValueRange()) {
            m_states += QStringList(count, state);
            counts << QString::number(count) + ' ' + state;
        }
        if (const qsizetype unused = compute.scaling.maxNodes - m_states.size(); unused > 0) {
            m_states.resize(compute.scaling.maxNodes);
            counts << ComputeDetails::tr("%1 not allocated").arg(unused);
        }
        setAccessibleDescription(dotted(counts));
        update();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        const double pitch = std::min(20.0, double(width()) / double(std::max<qsizetype>(1, m_states.size())));
        for (int i = 0; i < m_states.size(); ++i) {
            const bool exists = !m_states[i].isEmpty();
            paintBox(painter, QRectF(i * pitch, 2, pitch * 0.8, 16),
                     exists ? theme().of(toneOfNode(m_states[i])) : theme().border, {}, std::min(3.0, pitch / 4));
        }
        painter.setPen(theme().muted);
        painter.drawText(rect(), Qt::AlignBottom, accessibleDescription());
    }

private:
    QStringList m_states;
};

ComputeDetails::ComputeDetails(Shell &shell, QLayout *formSlot)
    : Surface(Kind::Card)
    , m_shell(shell)
    , m_workspace(shell.session().workspace())
    , m_formSlot(formSlot)
    , m_title((new Label({}, Tone::Text, Font::Heading))->eliding())
    , m_actions(row({}))
    , m_notice(named(tr("Compute notice"), new Notice))
    , m_picture(new NodePicture)
{
    const auto runCell = [&runs = shell.session().runs()](const ComputeNode &node) {
        const RunPtr run = runs.find(node.run);
        return Cell{.text = run ? run->title() : node.run, .tone = Tone::Accent};
    };
    m_nodes = new ListModel<ComputeNode>(
        {{tr("Node"), [](const ComputeNode &node) { return Cell{node.id}; }},
         {tr("State"),
          [](const ComputeNode &node) { return Cell{.text = node.state, .tone = toneOfNode(node.state)}; }},
         {tr("Address"), [](const ComputeNode &node) { return Cell{.text = node.address, .tone = Tone::Muted}; }},
         {tr("Run"), runCell}},
        [](const ComputeNode &node) { return node.id + node.run; }, this);
    auto *table = remembered(shell, "nodes", new Table(tr("Nodes"), m_nodes, {90, 150, 150}));
    m_state = new StateView(table);
    m_title->setMinimumHeight(30);
    setLayout(column({row({{m_title, 1}, m_actions}), m_notice, m_picture, {m_state, 1}}, 8, {16, 12, 16, 12}));
    const auto openRun = [this](const QModelIndex &index) {
        if (const QString name = m_nodes->at(index)->run; !name.isEmpty())
            m_shell.openRun(name);
    };
    connect(table, &Table::clicked, this, openRun);
    connect(table, &Table::activated, this, openRun);
}

void ComputeDetails::showCompute(const Compute &compute)
{
    if (m_title->text() != compute.name)
        m_state->showLoading();
    m_title->setText(compute.name);
    m_picture->showCompute(compute);
    showActions(compute);
    showNotice(compute);
    const QString nothing = compute.kind == Compute::Kind::Local     ? tr("Nothing is running.")
                            : compute.kind == Compute::Kind::Cluster ? tr("No node is allocated.")
                                                                     : compute.state;
    m_loading.start(
        [workspace = m_workspace, compute](const std::stop_token &stop) {
            const bool hasNodes = compute.kind == Compute::Kind::Local || compute.kind == Compute::Kind::Cluster;
            return hasNodes ? workspace->compute().nodes(compute.name, stop) : QList<ComputeNode>();
        },
        [this, nothing](const QList<ComputeNode> &nodes) {
            m_nodes->setItems(nodes);
            nodes.isEmpty() ? m_state->showMessage("server", nothing) : m_state->showContent();
        },
        [this](const Error &error) {
            m_state->showMessage("server", error.kind == Error::Kind::Denied
                                               ? tr("Your role does not allow listing the nodes.")
                                               : error.text());
        });
}

void ComputeDetails::showActions(const Compute &compute)
{
    clearLayout(m_actions);
    if (!m_workspace->computeManager())
        return;
    if (compute.kind == Compute::Kind::Cluster)
        m_actions->addWidget(
            (new Button(tr("Resize…")))->onClick([this, compute] { openResizeForm(m_shell, m_formSlot, compute); }));
    if (const bool isStopped = compute.state == "Stopped"; compute.kind == Compute::Kind::Instance)
        m_actions->addWidget((new Button(isStopped ? tr("Start…") : tr("Stop…")))->onClick([=, this] {
            perform(compute, isStopped ? Action::Start : Action::Stop);
        }));
    m_actions->addWidget((new Button(tr("Delete…"), {}, Button::Look::Danger))->onClick([this, compute] {
        perform(compute, Action::Delete);
    }));
}

void ComputeDetails::fillMenu(QMenu &menu) const
{
    for (int i = 0; i < m_actions->count(); ++i) {
        auto *button = static_cast<Button *>(m_actions->itemAt(i)->widget());
        menu.addAction(button->text(), button, &Button::click);
    }
}

void ComputeDetails::showNotice(const Compute &compute)
{
    const std::optional<double> idle = compute.idleCost();
    const QString billing = !idle       ? QString()
                            : *idle > 0 ? tr("It costs %1 an hour even with no job to run.").arg(formatDollars(*idle))
                                        : tr("It bills even with no job to run.");
    const Remedy scaleToZero{
        tr("Scale to zero"), [this, compute] {
            const Scaling scaling{0, compute.scaling.maxNodes, compute.scaling.idleSeconds};
            changeCompute(m_shell, tr("Scale %1 to zero").arg(compute.name),
                          [name = compute.name, scaling](ComputeManager &manager, const std::stop_token &stop) {
                              manager.resize(name, scaling, stop);
                          });
        }};
    m_notice->say(compute.errors.isEmpty() ? Tone::Warning : Tone::Danger,
                  (compute.errors + QStringList{billing}).join(' ').trimmed(),
                  idle && compute.kind == Compute::Kind::Cluster ? scaleToZero : Remedy());
}

void ComputeDetails::perform(const Compute &compute, Action action)
{
    const QString price = compute.size.price > 0
                              ? tr("It costs %1 an hour until it is stopped.").arg(formatDollars(compute.size.price))
                              : tr("It bills until it is stopped.");
    const QString deletion = compute.kind == Compute::Kind::Attached
                                 ? tr("It is detached from the workspace; the resource itself stays.")
                                 : tr("Jobs on it fail, and what is on its disks is lost. This cannot be undone.");
    const auto [verb, phrase, consequence] =
        std::array{std::tuple(tr("Start"), tr("Start %1"), price),
                   std::tuple(tr("Stop"), tr("Stop %1"), tr("Whatever runs on it ends.")),
                   std::tuple(tr("Delete"), tr("Delete %1"), deletion)}[size_t(action)];
    const QString title = phrase.arg(compute.name);
    confirm(this, tr("%1?").arg(title), consequence, verb, [this, title, name = compute.name, action] {
        changeCompute(m_shell, title, [name, action](ComputeManager &manager, const std::stop_token &stop) {
            manager.perform(name, action, stop);
        });
    });
}

} // namespace trainyard
