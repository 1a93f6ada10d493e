#include "measure.h"

#include <QApplication>

#include <cstdio>

int main(int argc, char *argv[])
{
    using namespace trainyard::bench;
    const QApplication application(argc, argv);
    const QStringList chosen = QApplication::arguments().mid(1);
    if (chosen.value(0) == "launch") {
        launch(chosen.value(1));
        return 0;
    }
    std::puts("| What | Trainyard | Peer | Peer ÷ Trainyard |\n| --- | --- | --- | --- |");
    const std::pair<const char *, void (*)()> groups[]{
        {"charts", charts},   {"logs", logs},           {"runs", runs},         {"ingest", ingest},
        {"submits", submits}, {"transfers", transfers}, {"browsing", browsing}, {"growth", growth}};
    for (const auto &[name, run] : groups) {
        if (chosen.isEmpty() || chosen.contains(name))
            run();
    }
}
