#pragma once

#include "app/core/live/log_watcher.h"
#include "log_finder.h"
#include "ui/widgets/layouts.h"

class QLineEdit;
class QMenu;

namespace trainyard {

class Button;
class Label;
class LogView;
class Shell;
class StateView;

/// A run's logs: the choice of ranks, the search, and the view.
class LogPanel : public Surface
{
    Q_OBJECT

public:
    LogPanel(Shell &shell, LogWatcher &watcher);

    void showLine(const LogFile &file, qint64 line);
    void focusSearch();

private:
    bool isChosen(const LogFile &file) const;
    void choose(const QSet<QString> &names);
    void fillSourceMenu(QMenu &menu);
    void fillOptionsMenu(QMenu &menu);
    void refresh();
    void showSource();
    void showMatches();
    void stepThroughMatches(int direction);
    void goToFirstError();
    void saveRawBytes();

    Shell &m_shell;
    LogWatcher &m_watcher;
    MergedLog m_log;
    QSet<QString> m_chosen; ///< Empty for every rank.
    LogFinder m_finder;
    Task m_errorSearch;
    bool m_jumpsToMatch = false;
    Button *m_source;
    QLineEdit *m_search;
    Label *m_count;
    Button *m_regex;
    Button *m_onlyMatches;
    Label *m_remark;
    LogView *m_view;
    StateView *m_state;
};

} // namespace trainyard
