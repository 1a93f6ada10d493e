#include "translations.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

namespace trainyard {

void installTranslations(const QLocale &locale)
{
    const auto install = [&locale](const QString &name, const QString &folder) {
        auto *translator = new QTranslator(QCoreApplication::instance());
        return translator->load(locale, name, "_", folder) && QCoreApplication::installTranslator(translator);
    };
    const QStringList folders = QStandardPaths::locateAll(QStandardPaths::GenericDataLocation, "trainyard/translations",
                                                          QStandardPaths::LocateDirectory);
    // Qt's own texts follow ours, so that the window is in one language.
    if (std::ranges::any_of(folders, [&install](const QString &folder) { return install("trainyard", folder); }))
        install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
}

} // namespace trainyard
