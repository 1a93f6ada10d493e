#pragma once

#include "form_binder.h"

namespace trainyard {

/// Binds widgets to what runs: the selected step if the draft is a pipeline, and otherwise the draft itself.
class StepBinder : public FormBinder
{
    Q_OBJECT

public:
    explicit StepBinder(FormBinder &whole);

    const Job &job() const override { return m_job; }
    const ComputeCatalogue &catalogue() const override { return m_whole.catalogue(); }
    FormBinder &whole() const { return m_whole; }
    /// Empty unless the draft is a pipeline with steps.
    QString step() const { return m_step; }
    void select(const QString &step);

protected:
    void apply(const std::function<void(Job &)> &change, const QString &topic) override;

private:
    KeyPath prefix() const { return m_step.isEmpty() ? KeyPath() : KeyPath("jobs") / m_step; }
    KeyPath within(const KeyPath &field) const { return KeyPath(field.keys.mid(prefix().keys.size())); }
    void update();
    void takeFindings();

    FormBinder &m_whole;
    qsizetype m_position = 0; ///< Unlike its name, a step keeps this through a rename.
    QString m_step;
    Job m_job;
};

} // namespace trainyard
