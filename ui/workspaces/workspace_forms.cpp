#include "workspace_forms.h"

#include "models/base/files.h"
#include "models/base/tr.h"
#include "ui/widgets/button.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/form.h"

#include <QDir>

namespace trainyard {

void openByNameForm(Shell &shell, QLayout *slot)
{
    auto *card = new FormCard(Tr::tr("Open a workspace by name"), Tr::tr("Open"));
    const QList<Account> accounts =
        shell.session().accounts().isEmpty() ? QList{Account()} : shell.session().accounts();
    QList<Combo::Option> options;
    for (const Account &each : accounts)
        options.append({each.id(), each.title(), each.tenant});
    auto *account = new Combo(Tr::tr("Account"), options);
    QLineEdit *subscription = lineEdit(Tr::tr("Subscription id"));
    QLineEdit *group = lineEdit(Tr::tr("Resource group"));
    QLineEdit *name = lineEdit(Tr::tr("Workspace name"));

    const auto reading = std::make_shared<Task>();
    const auto read = [=](const std::function<QString()> &locate, const Task::OnError &onError) {
        reading->start(
            [locate](const std::stop_token &) {
                const QString path = locate();
                return std::pair(path, path.isEmpty() ? WorkspaceAddress() : WorkspaceAddress::fromConfigFile(path));
            },
            [card, subscription, group, name](const std::pair<QString, WorkspaceAddress> &found) {
                if (found.first.isEmpty())
                    return;
                subscription->setText(found.second.subscription);
                group->setText(found.second.group);
                name->setText(found.second.name);
                card->showStatus(Tr::tr("From %1").arg(withTilde(found.first)));
            },
            onError);
    };
    Button *fromFile = (new Button(Tr::tr("Read a config.json…")))->onClick([=] {
        choosePath(card, PathKind::File, Tr::tr("Choose a config.json"), {}, [=](const QString &path) {
            read([path] { return path; }, [card](const Error &error) { card->showError(error); });
        });
    });
    read([] { return WorkspaceAddress::findConfigFile(QDir::currentPath()); },
         [](const Error &) {}); // A config.json nearby may well be a model's.

    card->addRow(Tr::tr("Account"), {{account, 1}, fromFile});
    card->addRow(Tr::tr("Subscription id"), {subscription});
    card->addRow(Tr::tr("Resource group"), {group});
    card->addRow(Tr::tr("Workspace"), {name});
    QObject::connect(card, &FormCard::submitted, card, [=, &shell] {
        const Account &through = accounts[account->currentIndex()];
        const WorkspaceAddress address{subscription->text().trimmed(), group->text().trimmed(), name->text().trimmed()};
        card->run([directory = shell.session().directory(), through,
                   address](const std::stop_token &stop) { return directory->locate(through, address, stop); },
                  [&shell, through](const WorkspaceAddress &found) {
                      shell.session().addAccount(through);
                      shell.session().open(found);
                      shell.showPage(PageId::Runs);
                  });
    });
    card->openIn(slot);
}

void openNewWorkspaceForm(Shell &shell, QLayout *slot, const QList<WorkspaceAddress> &subscriptions)
{
    auto *card = new FormCard(Tr::tr("New workspace"), Tr::tr("Create…"));
    QList<Combo::Option> options;
    for (const WorkspaceAddress &each : subscriptions)
        options.append({each.id(), each.subscriptionName, each.subscription});
    auto *subscription = new Combo(Tr::tr("Subscription"), options);
    QLineEdit *group = lineEdit(Tr::tr("Resource group"), Tr::tr("Created if it does not exist"));
    QLineEdit *name = lineEdit(Tr::tr("Workspace name"));
    auto *region = new Combo(Tr::tr("Region"),
                             {{"eastus"},
                              {"eastus2"},
                              {"westus2"},
                              {"southcentralus"},
                              {"westeurope"},
                              {"northeurope"},
                              {"uksouth"},
                              {"japaneast"},
                              {"australiaeast"}},
                             Combo::Typing::On);
    card->addRow(Tr::tr("Subscription"), {subscription});
    card->addRow(Tr::tr("Resource group"), {group});
    card->addRow(Tr::tr("Name"), {name});
    card->addRow(Tr::tr("Region"), {region});
    QObject::connect(card, &FormCard::submitted, card, [=, &shell] {
        WorkspaceAddress address = subscriptions.value(subscription->currentIndex());
        address.group = group->text().trimmed();
        address.name = name->text().trimmed();
        address.location = region->value().trimmed();
        try {
            address.validateAsNew();
        } catch (const Error &error) {
            return card->showError(error);
        }
        confirm(card, Tr::tr("Create the workspace %1 in %2?").arg(address.name, address.subscriptionName),
                Tr::tr("A storage account, a key vault and Application Insights are created with it, and bill for what "
                       "they hold."),
                Tr::tr("Create"), [=, &shell] {
                    Session &session = shell.session();
                    session.activities().add(Activities::Kind::Operation, Tr::tr("Create %1").arg(address.name),
                                             [directory = session.directory(),
                                              account = session.accountWithId(address.accountId).value_or(Account()),
                                              address](Progress &progress, const std::stop_token &stop) {
                                                 directory->create(account, address, progress, stop);
                                                 return Tr::tr("Done");
                                             });
                    card->dismiss();
                });
    });
    card->openIn(slot);
}

} // namespace trainyard
