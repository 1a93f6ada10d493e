#include "run_finder.h"

#include "models/base/text.h"
#include "models/items/run_column.h"

namespace trainyard {

QuickPick::Finder runFinder(Session &session, const std::function<void(const Run &)> &onPick)
{
    return [runs = session.runs().runs(), onPick](const QString &text) {
        constexpr qsizetype mostShown = 50;
        const RunFilter filter(text);
        QList<RunPtr> matching;
        std::ranges::copy_if(runs, std::back_inserter(matching),
                             [&filter](const RunPtr &run) { return filter.matches(*run); });
        QList<RunPtr> newest(std::min(mostShown, matching.size()));
        const auto created = [](const RunPtr &run) { return run->created; };
        std::ranges::partial_sort_copy(matching, newest, std::greater(), created, created);

        QList<QuickPick::Entry> entries;
        for (const RunPtr &run : std::as_const(newest)) {
            const Cell status = statusCell(run->status);
            entries.append({{run->title(), dotted({status.text, run->experiment, formatMoment(run->created)}),
                             status.icon, status.iconTone},
                            [run, onPick] { onPick(*run); }});
        }
        return entries;
    };
}

} // namespace trainyard
