#include "about_dialog.h"

#include "models/base/tr.h"
#include "ui/widgets/button.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/facts.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"

namespace trainyard {

void openAboutDialog(QWidget *parent)
{
    auto *facts = new Facts({}, 80);
    auto *close = new Button(Tr::tr("Close"));
    QDialog *dialog =
        openDialog(parent, Tr::tr("About Trainyard"),
                   column({row({new IconLabel("train-front", Tone::Accent, 28),
                                new Label("Trainyard", Tone::Text, Font::Title), stretch}),
                           new Label(Tr::tr("A console for training on Azure Machine Learning."), Tone::Muted), facts,
                           row({stretch, close})},
                          12));
    facts->setPairs({{Tr::tr("Version"), TRAINYARD_VERSION},
                     {Tr::tr("Licence"), "MIT"},
                     {"Qt", QString(qVersion()) + ", LGPL 3"},
                     {Tr::tr("Icons"), "Lucide, ISC"}});
    close->onClick([dialog] { dialog->accept(); });
}

} // namespace trainyard
