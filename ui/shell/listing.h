#pragma once

#include "app/core/cache.h"
#include "shell.h"

class QLineEdit;

namespace trainyard {

class Label;
class Table;

/// A table that is filled from the cache and then from its source, with a filter, the data's age, and what to show
/// while it is loading, empty or failing. Its owner lays out `filterField()` and `ageLabel()`.
class Listing : public QWidget
{
    Q_OBJECT

public:
    template <typename Model>
    Listing(Shell &shell, Table *table, Model *model, const QString &filterText) : Listing(shell, table, filterText)
    {
        m_applyFilter = [model](const QString &text) { model->setFilter(text); };
    }

    QLineEdit *filterField() const { return m_filter; }
    Label *ageLabel() const { return m_age; }
    void setEmptyState(const QString &icon, const QString &sentence, const Remedy &remedy = {});

    /// Call when the table is about to show something else altogether.
    void reset();

    template <typename Fetch, typename OnValue>
    void load(const QString &cachePath, Fetch fetch, OnValue onValue)
    {
        m_retry = [this, cachePath, fetch, onValue] { load(cachePath, fetch, onValue); };
        fetchThroughCache(
            m_task, cachePath, fetch,
            [this, onValue](const auto &dated) {
                if (m_fetched.isValid() && dated.fetched <= m_fetched)
                    return;
                onValue(dated.value);
                showLoaded(dated.fetched);
            },
            [this](const Error &error) { showFailed(error); });
    }
    /// Shows rows that arrive while the first load is still going on.
    void showPartial();
    bool hasLoaded() const { return m_fetched.isValid(); }

private:
    Listing(Shell &shell, Table *table, const QString &filterText);

    void showLoaded(const QDateTime &fetched);
    void showFailed(const Error &error);
    void showState();

    Shell &m_shell;
    Table *m_table;
    QLineEdit *m_filter;
    Label *m_age;
    Notice *m_notice;
    StateView *m_state;
    std::function<void(const QString &)> m_applyFilter;
    std::function<void()> m_showEmpty;
    std::function<void()> m_retry;
    QDateTime m_fetched;
    Task m_task;
};

} // namespace trainyard
