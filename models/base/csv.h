#pragma once

#include <QStringList>

namespace trainyard {

/// The first rows of delimited text. Comma, semicolon or tab: whichever splits most of them alike.
QList<QStringList> parseCsv(const QString &text, qsizetype mostRows);

} // namespace trainyard
