#include "app/core/translations.h"
#include "app/local/supervisor.h"
#include "console.h"
#include "job_commands.h"
#include "models/base/error.h"

#include <QCoreApplication>

int main(int argc, char *argv[])
{
    using namespace trainyard;
    const QCoreApplication application(argc, argv);
    installTranslations();
    const QStringList arguments = QCoreApplication::arguments();
    try {
        if (arguments.size() == 3 && arguments[1] == "supervise") {
            supervise(arguments[2]);
            return 0;
        }
        return cli::runCommandLine(arguments);
    } catch (const Error &error) {
        if (error.kind != Error::Kind::Stopped) // By a reader that has had enough, such as head.
            cli::printNote("error: " + error.text());
        return 1;
    }
}
