#include "step_binder.h"

#include "models/job/pipeline.h"

namespace trainyard {

StepBinder::StepBinder(FormBinder &whole) : FormBinder(whole.shell()), m_whole(whole)
{
    whole.watch(this, [this] { update(); });
    connect(&whole, &FormBinder::findingsChanged, this, &StepBinder::takeFindings);
    connect(&whole, &FormBinder::revealRequested, this, [this](const KeyPath &field) {
        if (field.startsWith("jobs"))
            select(field.keys.value(1));
        if (field.startsWith(prefix()))
            reveal(within(field));
    });
    connect(this, &FormBinder::diskChanged, &whole, &FormBinder::diskChanged);
}

void StepBinder::select(const QString &step)
{
    m_position = std::max<qsizetype>(0, stepNames(m_whole.job()).indexOf(step));
    update();
    takeFindings();
}

void StepBinder::update()
{
    const QStringList steps = stepNames(m_whole.job());
    m_step = steps.value(std::min(m_position, steps.size() - 1));
    m_job = m_step.isEmpty() ? m_whole.job() : stepOf(m_whole.job(), m_step);
    emit changed();
}

void StepBinder::takeFindings()
{
    Findings own = m_whole.findings();
    own.removeIf([this](const Finding &finding) { return !finding.field.startsWith(prefix()); });
    for (Finding &finding : own)
        finding.field = within(finding.field);
    setFindings(own);
}

void StepBinder::apply(const std::function<void(Job &)> &change, const QString &topic)
{
    Job edited = m_job;
    change(edited);
    m_whole.edit([&](Job &job) { job.root.ensure(prefix()).assign(edited.root); },
                 topic.isEmpty() ? topic : m_step + '/' + topic);
}

} // namespace trainyard
