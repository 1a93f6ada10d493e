#include "session.h"

#include "models/base/text.h"

#include <QJsonArray>

namespace trainyard {

constexpr int settingsFormat = 1;
constexpr qsizetype mostRecent = 6;

template <typename Item>
static QList<Item> listFrom(const QJsonValue &array)
{
    QList<Item> items;
    for (const QJsonValue each : array.toArray())
        items << Item::fromJson(each.toObject());
    return items;
}

template <typename Item>
static void changeList(DocumentStore &settings, const QString &key, const auto &change)
{
    settings.changeValue(key, [change](const QJsonValue &stored) {
        QJsonArray array;
        for (const Item &item : change(listFrom<Item>(stored)))
            array << item.toJson();
        return array;
    });
}

template <typename Item>
static QList<Item> without(QList<Item> items, const Item &unwanted)
{
    items.removeIf([id = unwanted.id()](const Item &each) { return each.id() == id; });
    return items;
}

Session::Session(Profile profile, WorkspacePtr local, std::shared_ptr<Directory> directory)
    : m_profile(std::move(profile))
    , m_local(std::move(local))
    , m_directory(std::move(directory))
    , m_settings(m_profile.config + "/settings.json", settingsFormat)
{
    const QList<WorkspaceAddress> known = shortlist();
    const auto last = std::ranges::find(known, m_settings.value("workspace").toString(), &WorkspaceAddress::id);
    last == known.end() ? switchTo(m_local, {}) : open(*last);
}

QList<Account> Session::accounts() const
{
    QList<Account> all = listFrom<Account>(m_settings.value("accounts"));
    if (const auto fromEnvironment = Account::fromEnvironment())
        all << *fromEnvironment;
    return all;
}

std::optional<Account> Session::accountWithId(const QString &id) const
{
    const QList<Account> all = accounts();
    const auto found = std::ranges::find(all, id, &Account::id);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

void Session::addAccount(const Account &account)
{
    if (account.method != Account::Method::Environment)
        changeList<Account>(m_settings, "accounts",
                            [account](const auto &all) { return without(all, account) + QList{account}; });
    emit accountsChanged();
    if (m_current->accountId == account.id())
        runs().refresh();
}

void Session::signOut(const Account &account)
{
    if (m_current->accountId == account.id())
        openLocal();
    std::erase_if(m_opened, [&account](const auto &entry) { return entry.second.accountId == account.id(); });
    for (const char *key : {"favourites", "recent"}) {
        changeList<WorkspaceAddress>(m_settings, key, [id = account.id()](auto all) {
            all.removeIf([&id](const WorkspaceAddress &each) { return each.accountId == id; });
            return all;
        });
    }
    changeList<Account>(m_settings, "accounts", [account](const auto &all) { return without(all, account); });
    emit accountsChanged();
    // After the saves that closing its workspaces has just queued.
    Task::inOrder([directory = m_directory, account] { directory->signOut(account); });
}

QList<WorkspaceAddress> Session::addresses(const QString &key) const
{
    return listFrom<WorkspaceAddress>(m_settings.value(key));
}

QList<WorkspaceAddress> Session::shortlist() const
{
    QList<WorkspaceAddress> list = addresses("recent");
    list.removeIf([this](const WorkspaceAddress &each) { return isFavourite(each); });
    list = addresses("favourites") + list;
    list.removeIf([this](const WorkspaceAddress &each) { return !accountWithId(each.accountId); });
    return list;
}

bool Session::isFavourite(const WorkspaceAddress &address) const
{
    return std::ranges::count(addresses("favourites"), address.id(), &WorkspaceAddress::id) > 0;
}

void Session::setFavourite(const WorkspaceAddress &address, bool isFavourite)
{
    changeList<WorkspaceAddress>(m_settings, "favourites", [address, isFavourite](const auto &all) {
        return isFavourite ? without(all, address) + QList{address} : without(all, address);
    });
}

void Session::open(const WorkspaceAddress &address)
{
    const auto through = accountWithId(address.accountId);
    if (!through)
        return;
    changeList<WorkspaceAddress>(m_settings, "recent", [address](const auto &all) {
        return (QList{address} + without(all, address)).mid(0, mostRecent);
    });
    switchTo(m_directory->open(*through, address), address.accountId);
    m_settings.setValue("workspace", address.id());
}

void Session::openLocal()
{
    switchTo(m_local, {});
    m_settings.setValue("workspace", m_local->info().id);
}

bool Session::reopen(const QString &workspaceId)
{
    const auto found = m_opened.find(workspaceId);
    if (found == m_opened.end())
        return false;
    switchTo(found->second.workspace, found->second.accountId);
    m_settings.setValue("workspace", workspaceId);
    return true;
}

void Session::switchTo(const WorkspacePtr &workspace, const QString &accountId)
{
    Opened *next = &m_opened[workspace->info().id];
    if (next == m_current)
        return;
    if (!next->workspace) {
        *next = {workspace, accountId, std::make_unique<RunList>(workspace)};
        const auto whileCurrent = [this, next](void (Session::*signal)()) {
            return [this, next, signal] {
                if (next == m_current)
                    emit(this->*signal)();
            };
        };
        connect(next->runs.get(), &RunList::changed, this, whileCurrent(&Session::runsChanged));
        connect(next->runs.get(), &RunList::stateChanged, this, whileCurrent(&Session::runsStateChanged));
        connect(next->runs.get(), &RunList::runChanged, this,
                [this, next](const Run &before, const Run &after) { tellOfChange(*next, before, after); });
    }
    if (m_current)
        m_current->runs->setForeground(false);
    m_current = next;
    m_current->runs->setForeground(true);
    emit workspaceChanged();
}

void Session::noteSubmitted(const QString &workspaceId, const Run &run)
{
    m_ownRuns.insert(run.name);
    const auto found = m_opened.find(workspaceId);
    if (found != m_opened.end())
        found->second.runs->note(run);
}

void Session::tellOfChange(const Opened &opened, const Run &before, const Run &after)
{
    const auto through = accountWithId(opened.accountId);
    const bool isOwn =
        !through || m_ownRuns.contains(after.name)
        || (!after.createdBy.isEmpty() && after.createdBy.compare(through->user, Qt::CaseInsensitive) == 0);
    if (!isOwn || before.isFinished() || !after.parent.isEmpty())
        return;
    const auto tell = [&](const QString &text) {
        emit attention(after.title(), text, opened.workspace->info().id, after.name);
    };
    if (after.isFinished() && before.status != RunStatus::Canceling)
        tell(dotted({runStatusLabel(after.status), after.error}));
    for (const auto [metric, value] : after.lastMetrics.asKeyValueRange()) {
        if (value == "NaN" && before.lastMetrics.value(metric) != value)
            tell(tr("%1 is NaN").arg(metric));
    }
}

} // namespace trainyard
