#pragma once

#include <QDateTime>
#include <QStringList>

#include <optional>

// How values are spelled for people, and read from them.
namespace trainyard {

enum class Noun { Core, ExistingFile, File, Gpu, Line, Node, Process, Run, Tag, Trial, Variable, Worker };

/// "1 file", "1,200 files".
QString countOf(qint64 count, Noun noun);
QString formatBytes(qint64 bytes);
QString formatDollars(double amount);
/// "$1.20/h"; empty for a price that is not known.
QString formatHourlyPrice(double amount);
/// "45 s", "6 min", "1 h 12 min".
QString formatDuration(qint64 seconds);
/// "14:05", "yesterday", "30 Dec".
QString formatMoment(const QDateTime &moment);
/// The shortest text that reads back as the same double.
QString formatExact(double value);
/// Reads any number that `formatExact` writes.
std::optional<double> parseExact(const QString &text);
/// Joins the parts that are not empty with a middle dot.
QString dotted(QStringList parts);

/// Seconds in "5400", "90m", "1.5h" or "1d 12h".
std::optional<qint64> parseDuration(const QString &text);

/// For a field: as readable as it can be while `parseDuration` gives the same seconds back.
QString editableDuration(qint64 seconds);
/// The candidate that `word` is a likely slip for, or nothing.
QString nearestWord(const QString &word, const QStringList &candidates);

/// Each long text with an ellipsis for the words that all of them start and end with.
QStringList whereTheyDiffer(const QStringList &texts);
/// Twenty hex digits that stand for the text in a file name.
QString shortHash(const QString &text);

/// A CSV cell that a spreadsheet keeps as text.
QString csvText(const QString &text);

} // namespace trainyard
