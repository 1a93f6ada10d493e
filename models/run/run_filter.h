#pragma once

#include "run.h"

#include <memory>

namespace trainyard {

/// A run with the text that plain filter words search, made once and off the GUI thread.
struct ListedRun : Run
{
    explicit ListedRun(Run run);

    QString searchText;
};
using RunPtr = std::shared_ptr<const ListedRun>;

/// Terms such as `resnet status:failed compute:gpu loss<0.5 tag:best -experiment:old`, all of which must hold.
class RunFilter
{
public:
    explicit RunFilter(const QString &text = {});

    bool isEmpty() const { return m_terms.isEmpty(); }
    /// Archived runs match only a filter with `is:archived`.
    bool matches(const ListedRun &run) const;

private:
    struct Term
    {
        bool holdsFor(const ListedRun &run) const;
        bool compares(const QString &actual) const;

        bool negated = false;
        QString key;
        QString relation;
        QString value;
        std::optional<double> number;
    };

    QList<Term> m_terms;
    bool m_wantsArchived = false;
};

} // namespace trainyard
