#include "app/core/translations.h"
#include "desktop.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QDebug>

int main(int argc, char *argv[])
{
    using namespace trainyard;
    const QApplication application(argc, argv);
    installTranslations();
    QApplication::setApplicationName("Trainyard");
    QApplication::setApplicationVersion(TRAINYARD_VERSION);
    QApplication::setDesktopFileName("trainyard");

    QCommandLineParser parser;
    parser.setApplicationDescription(
        QApplication::translate("main", "A console for training on Azure Machine Learning."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("JOB.yml", QApplication::translate("main", "A job file to open in the form."),
                                 "[JOB.yml]");
    parser.process(application);

    const Profile profile = Profile::standard();
    try {
        profile.create();
    } catch (const Error &error) {
        qCritical().noquote() << error.text();
        return 1;
    }
    Desktop desktop(profile, QApplication::applicationDirPath() + "/trainyard-cli");
    desktop.window().show();
    if (!parser.positionalArguments().isEmpty())
        desktop.window().openJobFile(parser.positionalArguments().first());
    return QApplication::exec();
}
