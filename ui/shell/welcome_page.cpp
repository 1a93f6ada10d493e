#include "welcome_page.h"

#include "ui/widgets/button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

namespace trainyard {

static QWidget *offer(const QString &icon, const QString &title, const QString &text, Button *button)
{
    auto *card = new Surface(Surface::Kind::Card,
                             column({new IconLabel(icon, Tone::Accent, 24), new Label(title, Tone::Text, Font::Heading),
                                     (new Label(text, Tone::Muted))->wrapping(), stretch, row({button, stretch})},
                                    10, {20, 20, 20, 20}));
    card->setFixedSize(300, 210);
    return card;
}

WelcomePage::WelcomePage(Shell &shell) : Page(shell)
{
    QWidget *example =
        offer("laptop", tr("Try it on this computer"),
              tr("Train a small model for half a minute, and watch its logs and charts live. It needs no account."),
              (new Button(tr("Run the example"), "play", Button::Look::Primary))->onClick([this] {
                  emit exampleRequested();
              }));
    QWidget *azure =
        offer("cloud", tr("Use your workspace"),
              tr("Sign in to Azure Machine Learning to browse compute and data, submit jobs and follow every rank."),
              (new Button(tr("Connect to Azure"), "log-in"))->onClick([&shell] {
                  shell.session().accounts().isEmpty() ? shell.signIn({}) : shell.showPage(PageId::Workspaces);
              }));
    QLayout *content =
        column({new Label(tr("Welcome to Trainyard"), Tone::Text, Font::Title),
                new Label(tr("Fill in a job, have it checked, submit it, and watch it train."), Tone::Muted), 12,
                row({example, azure}, 16)});
    setLayout(column({{0, 2}, row({stretch, content, stretch}), {0, 3}}));
}

} // namespace trainyard
