#include "log_panel.h"

#include "log_view.h"
#include "models/base/text.h"
#include "ui/shell/shell.h"
#include "ui/widgets/button.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/label.h"

#include <QApplication>
#include <QMenu>

#include <numeric>

namespace trainyard {

LogPanel::LogPanel(Shell &shell, LogWatcher &watcher)
    : Surface(Kind::Card)
    , m_shell(shell)
    , m_watcher(watcher)
    , m_source(named(tr("Logs shown"), new Button({})))
    , m_search(searchField(tr("Search the logs"), tr("Search the logs")))
    , m_count(named(tr("Matches"), new Label({}, Tone::Muted)))
    , m_regex(Button::iconOnly(tr("Regular expression"), "regex"))
    , m_onlyMatches(Button::iconOnly(tr("Matching lines only"), "list-filter"))
    , m_remark((new Label({}, Tone::Warning, Font::Small))->eliding())
    , m_view(new LogView)
    , m_state(new StateView(m_view))
{
    const auto search = [this] {
        const LogQuery query{m_search->text(), m_regex->isChecked()};
        m_view->setHighlight(query.expression());
        m_jumpsToMatch = true;
        m_finder.setQuery(query);
    };
    connect(m_search, &QLineEdit::textChanged, this, search);
    connect(m_search, &QLineEdit::returnPressed, this,
            [this] { stepThroughMatches(QApplication::keyboardModifiers() & Qt::ShiftModifier ? -1 : 1); });
    connect(&m_finder, &LogFinder::changed, this, &LogPanel::showMatches);
    connect(&watcher, &LogWatcher::logsChanged, this, &LogPanel::refresh);
    connect(m_view, &LogView::failed, this, [this](const Error &error) { m_remark->say(error.text()); });

    Button *follow =
        (new Button(tr("Follow"), "arrow-down-to-line"))->toggling([this](bool isOn) { m_view->setFollowing(isOn); });
    follow->setChecked(true);
    connect(m_view, &LogView::followingChanged, follow, &Button::setChecked);
    setLayout(column({row({m_source->withMenu([this](QMenu &menu) { fillSourceMenu(menu); }),
                           {m_search, 1},
                           m_count,
                           row({m_regex->toggling([search](bool) { search(); }),
                                m_onlyMatches->toggling([this](bool) { showMatches(); })},
                               0),
                           (new Button(tr("First error"), "triangle-alert"))->onClick([this] { goToFirstError(); }),
                           follow,
                           Button::iconOnly(tr("Log options"), "ellipsis")->withMenu([this](QMenu &menu) {
                               fillOptionsMenu(menu);
                           })}),
                      m_remark,
                      {m_state, 1}},
                     8, {12, 10, 8, 8}));
    m_count->hide();
    m_remark->hide();
    refresh();
}

void LogPanel::focusSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

bool LogPanel::isChosen(const LogFile &file) const
{
    if (!m_chosen.isEmpty())
        return m_chosen.contains(file.name);
    // Until the job itself prints, the image build or the launcher is what there is to watch.
    const bool hasRanks =
        std::ranges::any_of(m_watcher.logs().logs(), [](const LogIndex &log) { return log.file.isProcessOutput(); });
    return hasRanks ? file.isProcessOutput() : !file.name.startsWith("system_logs/");
}

void LogPanel::choose(const QSet<QString> &names)
{
    m_chosen = names;
    if (std::ranges::any_of(names, [](const QString &name) { return name.startsWith("system_logs/"); }))
        m_watcher.includeSystemLogs();
    refresh();
}

void LogPanel::fillSourceMenu(QMenu &menu)
{
    const auto addChoice = [this](QMenu &to, const QString &text, bool isOn, const QSet<QString> &names) {
        addCheckable(to, menuText(text), isOn, [this, names](bool) { choose(names); });
    };
    addChoice(menu, tr("All ranks"), m_chosen.isEmpty(), {});
    const MergedLog all(m_watcher.logs(), [](const LogFile &file) { return !file.overwritten; });
    QMenu *several = all.logs().size() > 2 ? menu.addMenu(tr("Add or remove")) : nullptr;
    QSet<QString> shown;
    for (const LogIndex &log : m_log.logs())
        shown.insert(log.file.name);
    menu.addSeparator();
    for (const LogIndex &log : all.logs()) {
        const QSet<QString> one{log.file.name};
        const QString text = log.file.isProcessOutput() ? log.file.label() : log.file.name;
        addChoice(menu, log.file.unavailable ? tr("%1 (unavailable)").arg(text) : text, m_chosen == one, one);
        if (several)
            addChoice(*several, text, shown.contains(one), shown.contains(one) ? shown - one : shown + one);
    }
}

void LogPanel::fillOptionsMenu(QMenu &menu)
{
    addCheckable(menu, tr("Wrap lines"), m_view->isWrapping(), [this](bool isOn) { m_view->setWrapping(isOn); });
    const bool isWhole = std::ranges::none_of(m_log.logs(), [](const LogIndex &log) { return log.file.onlyTheEnd; });
    menu.addAction(tr("Save the raw logs…"), this, &LogPanel::saveRawBytes)
        ->setEnabled(isWhole && m_log.rowCount() > 0);
}

void LogPanel::refresh()
{
    const auto bytesOf = [](const MergedLog &log) {
        return std::transform_reduce(log.logs().begin(), log.logs().end(), qint64(0), std::plus(),
                                     std::mem_fn(&LogIndex::size));
    };
    const MergedLog before =
        std::exchange(m_log, MergedLog(m_watcher.logs(), [this](const LogFile &file) { return isChosen(file); }));
    showSource();
    if (m_log.extends(before) && bytesOf(m_log) == bytesOf(before) && m_log.rowCount() > 0)
        return;
    m_finder.setLog(m_log);
    showMatches();
}

void LogPanel::showSource()
{
    const QList<LogIndex> &logs = m_log.logs();
    const bool areRanks = !logs.isEmpty() && logs.first().file.isProcessOutput();
    QSet<QString> ranks; // A retry has the same file name in another folder.
    for (const LogIndex &log : logs)
        ranks.insert(log.file.name.section('/', -1));
    m_source->setLabel(logs.size() == 1 && (!areRanks || !m_chosen.isEmpty()) ? logs.first().file.label()
                       : !m_chosen.isEmpty()                                  ? tr("%1 logs").arg(logs.size())
                       : areRanks && ranks.size() > 1                         ? tr("All %1 ranks").arg(ranks.size())
                                                                              : tr("Output"));
    QStringList remarks;
    for (const LogIndex &log : logs) {
        if (log.file.onlyTheEnd)
            remarks << tr("Showing the end while the rest is fetched.");
        if (log.file.unavailable)
            remarks << tr("%1 is unavailable.").arg(log.file.name);
    }
    remarks.removeDuplicates();
    m_remark->say(remarks.join(' '));
}

void LogPanel::showMatches()
{
    const QList<qint64> &matches = m_finder.matches();
    const bool filters = m_finder.isActive() && m_onlyMatches->isChecked();
    m_view->setLog(m_log, filters ? std::optional(matches) : std::nullopt);
    if (!matches.isEmpty() && std::exchange(m_jumpsToMatch, false) && !filters)
        m_view->goTo(matches.first());

    const qsizetype current = std::ranges::lower_bound(matches, m_view->markedRow()) - matches.begin();
    const QString total = countOf(matches.size(), Noun::Line) + (m_finder.isDone() ? "" : "…");
    m_count->setTone(m_finder.problem().isEmpty() ? Tone::Muted : Tone::Danger);
    m_count->say(!m_finder.isActive()                                ? QString()
                 : !m_finder.problem().isEmpty()                     ? tr("Not a valid pattern")
                 : matches.value(current, -2) == m_view->markedRow() ? tr("%1 of %2").arg(current + 1).arg(total)
                                                                     : total);
    m_count->setToolTip(plainToolTip(m_finder.problem()));

    if (m_log.rowCount() == 0)
        m_state->showMessage("file-text",
                             m_watcher.isComplete() ? tr("Nothing was written to this log.") : tr("Waiting for logs…"));
    else if (filters && matches.isEmpty() && m_finder.isDone())
        m_state->showMessage("search", tr("No line matches."), {tr("Clear the search"), [this] { m_search->clear(); }});
    else
        m_state->showContent();
}

void LogPanel::stepThroughMatches(int direction)
{
    const QList<qint64> &matches = m_finder.matches();
    if (matches.isEmpty())
        return;
    const qint64 from = m_view->markedRow() < 0 ? m_view->topRow() - 1 : m_view->markedRow();
    const qsizetype next = direction > 0 ? std::ranges::upper_bound(matches, from) - matches.begin()
                                         : std::ranges::lower_bound(matches, from) - matches.begin() - 1;
    m_view->goTo(matches[(next + matches.size()) % matches.size()]);
    showMatches();
}

void LogPanel::goToFirstError()
{
    m_errorSearch.start([log = m_log](const std::stop_token &stop) { return firstErrorRow(log, stop); },
                        [this](std::optional<qint64> row) {
                            if (!row)
                                return m_shell.notify(tr("No line of these logs looks like an error."));
                            m_onlyMatches->setChecked(false);
                            showMatches();
                            m_view->goTo(*row);
                        },
                        m_shell.reporter());
}

void LogPanel::showLine(const LogFile &file, qint64 line)
{
    m_search->clear();
    choose(m_log.logs().size() == 1 && isChosen(file) ? m_chosen : QSet{file.name});
    const auto log = std::ranges::find(m_log.logs(), file.path, [](const LogIndex &each) { return each.file.path; });
    if (log != m_log.logs().end())
        m_view->goTo(m_log.rowOf({log - m_log.logs().begin(), line}));
}

void LogPanel::saveRawBytes()
{
    choosePath(this, PathKind::Folder, tr("Save the raw logs in"), {}, [this](const QString &folder) {
        QList<std::pair<QString, QString>> places;
        for (const LogIndex &log : m_log.logs()) {
            const QString suffix = log.file.overwritten ? ".earlier-" + QString::number(places.size()) : QString();
            places.append({m_watcher.run().name + '/' + log.file.name + suffix, log.file.path});
        }
        m_shell.download(tr("Logs of %1").arg(m_watcher.run().title()), folder, Existing::Overwrite,
                         [places](const std::stop_token &) {
                             QList<StoredFile> files;
                             for (const auto &[name, path] : places)
                                 files << StoredFile::onDisk(name, path);
                             return files;
                         });
    });
}

} // namespace trainyard
