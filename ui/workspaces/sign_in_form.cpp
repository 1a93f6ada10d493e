#include "workspace_forms.h"

#include "models/base/tr.h"
#include "ui/widgets/button.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/form.h"
#include "ui/widgets/label.h"

namespace trainyard {

using Method = Account::Method;

static QString hintFor(Method method)
{
    if (method == Method::AzureCli)
        return Tr::tr("Uses the account of “az login”. Nothing is stored here.");
    if (method == Method::ServicePrincipal)
        return Tr::tr("The secret is kept in the system keychain.");
    return Tr::tr(
        "Needs the client id of your organisation's app registration. The sign-in is kept in the system keychain.");
}

void openSignInForm(Shell &shell, QLayout *slot, const std::optional<Account> &known,
                    const std::function<void()> &onSignedIn)
{
    auto *card = new FormCard(Tr::tr("Sign in to Azure"), Tr::tr("Sign in"));
    const Account start = known.value_or(Account());
    auto *method =
        new Segmented({Tr::tr("Azure CLI"), Tr::tr("Browser"), Tr::tr("Device code"), Tr::tr("Service principal")});
    auto *cloud = new Combo(Tr::tr("Cloud"), {{"AzureCloud", Tr::tr("Public cloud")},
                                              {"AzureUSGovernment", Tr::tr("US Government")},
                                              {"AzureChinaCloud", Tr::tr("China")}});
    QLineEdit *tenant = lineEdit(Tr::tr("Tenant"));
    QLineEdit *client = lineEdit(Tr::tr("Client id"));
    QLineEdit *secret = passwordField(Tr::tr("Client secret"));
    Label *code = named(Tr::tr("Code to enter"), (new Label({}, Tone::Accent, Font::Title))->wrapping());
    method->setCurrent(int(std::min(start.method, Method::ServicePrincipal)));
    cloud->setValue(start.cloud);
    cloud->setFixedWidth(160);
    tenant->setText(start.tenant);
    client->setText(start.clientId);
    card->addRow(Tr::tr("Method"), {method, stretch, cloud});
    card->addRow(Tr::tr("Tenant"), {tenant});
    QWidget *clientRow = card->addRow(Tr::tr("Client id"), {client});
    QWidget *secretRow = card->addRow(Tr::tr("Client secret"), {secret});
    QWidget *codeRow = card->addRow(Tr::tr("Code"), {code});

    const auto showMethod = [=] {
        const auto chosen = Method(method->current());
        tenant->setPlaceholderText(chosen == Method::ServicePrincipal ? QString() : Tr::tr("Optional"));
        clientRow->setVisible(chosen != Method::AzureCli);
        secretRow->setVisible(chosen == Method::ServicePrincipal);
        codeRow->hide();
        card->reset(hintFor(chosen));
    };
    QObject::connect(method, &Segmented::chosen, card, showMethod);
    showMethod();

    const auto showPrompt = [=](const SignInPrompt &prompt) {
        code->setText(prompt.code);
        codeRow->setVisible(!prompt.code.isEmpty());
        card->showStatus(prompt.code.isEmpty() ? Tr::tr("Finish signing in in your browser.")
                                               : Tr::tr("Enter the code at %1").arg(prompt.page.toString()));
        openLink(prompt.page);
    };
    QObject::connect(card, &FormCard::submitted, card, [=, &shell] {
        const auto chosen = Method(method->current());
        const Account account{chosen, cloud->value(), tenant->text().trimmed(),
                              chosen == Method::AzureCli ? QString() : client->text().trimmed(), start.user};
        const QString typed = chosen == Method::ServicePrincipal ? secret->text().trimmed() : QString();
        card->run(
            [directory = shell.session().directory(), account, typed, showPrompt](const std::stop_token &stop) {
                return directory->signIn(
                    account, typed, [&](const SignInPrompt &prompt) { Task::post(stop, [=] { showPrompt(prompt); }); },
                    stop);
            },
            [&shell, onSignedIn](const Account &signedIn) {
                shell.session().addAccount(signedIn);
                if (onSignedIn)
                    onSignedIn();
            });
    });
    card->openIn(slot);
}

} // namespace trainyard
