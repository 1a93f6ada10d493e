#include "timeline.h"

#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/items/run_column.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace trainyard {

Timeline::Timeline()
{
    setAccessibleName(Tr::tr("Timeline"));
}

void Timeline::showRun(const Run &run, double hourlyCost)
{
    const QString firstPhase = run.queued.isValid() || run.status == RunStatus::Preparing ? Tr::tr("Preparing")
                               : run.status == RunStatus::Queued                          ? Tr::tr("Queued")
                                                                                          : Tr::tr("Waiting");
    QList<std::pair<QString, QDateTime>> starts{{firstPhase, run.created},
                                                {Tr::tr("Queued"), run.queued},
                                                {run.isFinished() ? Tr::tr("Ran") : Tr::tr("Running"), run.started},
                                                {Tr::tr("Finalizing"), run.finalizing}};
    starts.removeIf([](const auto &start) { return !start.second.isValid(); });
    m_phases.clear();
    QStringList texts;
    for (qsizetype i = 0; i < starts.size(); ++i) {
        const bool isLast = i + 1 == starts.size();
        const QDateTime end = !isLast            ? starts[i + 1].second
                              : run.isFinished() ? run.ended
                                                 : QDateTime::currentDateTimeUtc();
        const qint64 seconds = starts[i].second.secsTo(end);
        if (end.isValid() && (isLast || seconds > 0))
            m_phases.append({texts.emplace_back(starts[i].first + ' ' + formatDuration(seconds)),
                             isLast && run.status != RunStatus::Completed ? statusCell(run.status).icon : "check",
                             isLast && !run.isFinished()});
    }
    if (hourlyCost > 0 && run.secondsRunning() >= 0)
        m_phases.append({texts.emplace_back(
            Tr::tr("· about %1").arg(formatDollars(hourlyCost * double(run.secondsRunning()) / 3600)))});
    setAccessibleDescription(texts.join(", "));
    updateGeometry();
    update();
}

int Timeline::widthOf(const Phase &phase) const
{
    return fontMetrics().horizontalAdvance(phase.text) + (phase.icon.isEmpty() ? 6 : 32);
}

QSize Timeline::sizeHint() const
{
    int width = 0;
    for (const Phase &phase : m_phases)
        width += widthOf(phase);
    return {width, 20};
}

// From the right, so that it is the earliest phases that give way in a narrow window.
void Timeline::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    int right = width();
    for (auto phase = m_phases.crbegin(); phase != m_phases.crend() && right >= widthOf(*phase);
         right -= widthOf(*phase++)) {
        const Tone tone = phase->isCurrent ? Tone::Accent : phase->icon == "check" ? Tone::Success : Tone::Muted;
        iconFor(phase->icon, tone).paint(&painter, {right - widthOf(*phase) + 12, 0, 14, height()});
        painter.setPen(phase->isCurrent ? theme().text : theme().muted);
        painter.drawText(0, 0, right, height(), Qt::AlignRight | Qt::AlignVCenter, phase->text);
    }
}

} // namespace trainyard
