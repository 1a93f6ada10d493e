#include "run_filter.h"

#include "models/base/text.h"

#include <QRegularExpression>

namespace trainyard {

ListedRun::ListedRun(Run run) : Run(std::move(run))
{
    searchText = (QStringList{displayName, name, experiment, compute, runStatusLabel(status)} + tags.values())
                     .join('\n')
                     .toLower();
}

RunFilter::RunFilter(const QString &text)
{
    static const QRegularExpression term(
        R"re((-(?=\S))?(?:(?|"([^"]*)"|([^\s:<>=!"]+))(?|(:)|\s*(<=|>=|!=|<|>|=)\s*))?(?|"([^"]*)"?|(\S*)))re");
    for (const QRegularExpressionMatch &match : term.globalMatch(text)) {
        // A term that is still being typed filters nothing.
        if (match.capturedLength(4) > 0)
            m_terms.append({match.hasCaptured(1), match.captured(2), match.captured(3), match.captured(4).toLower(),
                            parseExact(match.captured(4))});
    }
    m_wantsArchived =
        std::ranges::any_of(m_terms, [](const Term &each) { return each.key == "is" && each.value == "archived"; });
}

bool RunFilter::matches(const ListedRun &run) const
{
    return (!run.archived || m_wantsArchived)
           && std::ranges::all_of(m_terms, [&run](const Term &term) { return term.holdsFor(run) != term.negated; });
}

bool RunFilter::Term::compares(const QString &actual) const
{
    if (relation == u':')
        return actual.contains(value, Qt::CaseInsensitive);
    bool isNumber = false;
    const double left = number ? actual.toDouble(&isNumber) : 0;
    const bool isEqual = isNumber && left == number;
    if (relation == u'=' || relation == u"!=")
        return (isEqual || actual.compare(value, Qt::CaseInsensitive) == 0) == (relation == u'=');
    return isNumber && ((relation.size() == 2 && isEqual) || (relation[0] == u'<' ? left < number : left > number));
}

bool RunFilter::Term::holdsFor(const ListedRun &run) const
{
    static const QHash<QString, QString Run::*> members{{"experiment", &Run::experiment},
                                                        {"compute", &Run::compute},
                                                        {"user", &Run::createdBy},
                                                        {"parent", &Run::parent}};
    if (key.isEmpty())
        return run.searchText.contains(value);
    if (key == u"status")
        return compares(runStatusLabel(run.status)) || (relation != u"!=" && compares(runStatusWord(run.status)));
    if (key == u"name")
        return compares(run.title()) || compares(run.name);
    if (key == u"is")
        return value == u"archived" ? run.archived : value == u"active" && !run.isFinished();
    if (const auto member = members.constFind(key); member != members.cend())
        return compares(run.**member);
    if (key == u"tag") {
        return std::any_of(run.tags.keyValueBegin(), run.tags.keyValueEnd(),
                           [this](const auto &tag) { return compares(tag.first + '=' + tag.second); });
    }
    for (const QMap<QString, QString> *values : {&run.lastMetrics, &run.params, &run.tags}) {
        if (const auto found = values->constFind(key); found != values->cend())
            return compares(*found);
    }
    return run.searchText.contains(key.toLower() + relation + value); // "sweep:learning" may just be part of a name.
}

} // namespace trainyard
