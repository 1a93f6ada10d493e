#include "csv.h"

#include <QMap>
#include <QRegularExpression>

namespace trainyard {

static QList<QStringList> splitAt(QChar delimiter, const QString &text, qsizetype mostRows)
{
    const QRegularExpression field(
        QString(R"re(\G(?:"((?:[^"]++|"")*+)"|([^%1\r\n]*))([%1]|\r\n|\r|\n|\z))re").arg(delimiter));
    QList<QStringList> rows;
    QStringList row;
    for (auto matches = field.globalMatch(text); matches.hasNext() && rows.size() < mostRows;) {
        const QRegularExpressionMatch match = matches.next();
        row << (match.hasCaptured(2) ? match.captured(2) : match.captured(1).replace("\"\"", "\""));
        if (match.captured(3) == delimiter)
            continue;
        if (!row.join(QString()).isEmpty())
            rows << row;
        row.clear();
    }
    return rows;
}

QList<QStringList> parseCsv(const QString &text, qsizetype mostRows)
{
    // Excel reads and writes a first line that names the delimiter.
    static const QRegularExpression declaration(R"(^sep=([,;\t|])\r?\n)");
    if (const auto match = declaration.match(text); match.hasMatch())
        return splitAt(match.captured(1).front(), text.mid(match.capturedEnd()), mostRows);

    QChar best = ',';
    int mostAlike = 0;
    for (const QChar delimiter : {u'\t', u';', u','}) {
        QMap<qsizetype, int> rowsByWidth;
        for (const QStringList &row : splitAt(delimiter, text, 50)) {
            if (row.size() > 1 && ++rowsByWidth[row.size()] > mostAlike) {
                mostAlike = rowsByWidth[row.size()];
                best = delimiter;
            }
        }
    }
    return splitAt(best, text, mostRows);
}

} // namespace trainyard
