#include "text.h"

#include "tr.h"

#include <QCryptographicHash>
#include <QLocale>
#include <QRegularExpression>

#include <cmath>
#include <numeric>

namespace trainyard {

static const QLocale &english()
{
    static const QLocale locale(QLocale::English, QLocale::UnitedStates);
    return locale;
}

QString countOf(qint64 count, Noun noun)
{
    // The second form is a plural message, for the languages that have several.
    constexpr std::pair<const char *, const char *> forms[]{
        {QT_TRANSLATE_NOOP("Trainyard", "%1 core"), QT_TRANSLATE_N_NOOP("Trainyard", "%1 cores")},
        {QT_TRANSLATE_NOOP("Trainyard", "%1 existing one"), QT_TRANSLATE_N_NOOP("Trainyard", "%1 existing ones")},
        {QT_TRANSLATE_NOOP("Trainyard", "%1 file"), QT_TRANSLATE_N_NOOP("Trainyard", "%1 files")},
        {QT_TRANSLATE_NOOP("Trainyard", "%1 GPU"), QT_TRANSLATE_N_NOOP("Trainyard", "%1 GPUs")},
        {QT_TRANSLATE_NOOP("Trainyard", "%1 line"), QT_TRANSLATE_N_NOOP("Trainyard", "%1 lines")},
        {QT_TRANSLATE_NOOP("Trainyard", "%1 node"), QT_TRANSLATE_N_NOOP("Trainyard", "%1 nodes")},
        {QT_TRANSLATE_NOOP("Trainyard", "%1 process"), QT_TRANSLATE_N_NOOP("Trainyard", "%1 processes")},
        {QT_TRANSLATE_NOOP("Trainyard", "%1 run"), QT_TRANSLATE_N_NOOP("Trainyard", "%1 runs")},
        {QT_TRANSLATE_NOOP("Trainyard", "%1 tag"), QT_TRANSLATE_N_NOOP("Trainyard", "%1 tags")},
        {QT_TRANSLATE_NOOP("Trainyard", "%1 trial"), QT_TRANSLATE_N_NOOP("Trainyard", "%1 trials")},
        {QT_TRANSLATE_NOOP("Trainyard", "%1 variable"), QT_TRANSLATE_N_NOOP("Trainyard", "%1 variables")},
        {QT_TRANSLATE_NOOP("Trainyard", "%1 worker"), QT_TRANSLATE_N_NOOP("Trainyard", "%1 workers")},
    };
    const auto [one, many] = forms[int(noun)];
    return (count == 1 ? Tr::tr(one) : Tr::tr(many, nullptr, int(count))).arg(english().toString(count));
}

QString formatBytes(qint64 bytes)
{
    return english().formattedDataSize(bytes, bytes < 1'000'000 ? 0 : 1, QLocale::DataSizeSIFormat);
}

QString formatDollars(double amount)
{
    return '$' + english().toString(amount, 'f', 2);
}

QString formatHourlyPrice(double amount)
{
    return amount > 0 ? Tr::tr("%1/h").arg(formatDollars(amount)) : QString();
}

QString formatDuration(qint64 seconds)
{
    const qint64 minutes = seconds / 60;
    const qint64 hours = minutes / 60;
    const auto pair = [](const QString &large, qint64 small, const QString &unit) {
        return small == 0 ? large : large + ' ' + unit.arg(small);
    };
    if (minutes == 0)
        return Tr::tr("%1 s").arg(std::max<qint64>(seconds, 0));
    if (hours == 0)
        return pair(Tr::tr("%1 min").arg(minutes), minutes < 10 ? seconds % 60 : 0, Tr::tr("%1 s"));
    if (hours < 48)
        return pair(Tr::tr("%1 h").arg(hours), minutes % 60, Tr::tr("%1 min"));
    return pair(Tr::tr("%1 d").arg(hours / 24), hours % 24, Tr::tr("%1 h"));
}

QString formatMoment(const QDateTime &moment)
{
    if (!moment.isValid())
        return {};
    const QDateTime local = moment.toLocalTime();
    const QDate today = QDate::currentDate();
    const qint64 daysAgo = local.date().daysTo(today);
    if (daysAgo == 0)
        return local.toString("HH:mm");
    return daysAgo == 1 ? Tr::tr("yesterday") : local.toString(daysAgo < 300 ? "d MMM" : "d MMM yyyy");
}

QString formatExact(double value)
{
    if (std::isnan(value))
        return "NaN";
    if (std::isinf(value))
        return value > 0 ? "Infinity" : "-Infinity";
    return QString::number(value, 'g', QLocale::FloatingPointShortest);
}

std::optional<double> parseExact(const QString &text)
{
    bool valid = false;
    const double number = QStringView(text).chopped(text.endsWith(u"Infinity") ? 5 : 0).toDouble(&valid);
    return valid ? std::optional(number) : std::nullopt;
}

QString dotted(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(" · ");
}

std::optional<qint64> parseDuration(const QString &text)
{
    static const QRegularExpression term(R"(\G\s*(\d+(?:\.\d+)?)\s*(d|h|min|m|s|$)\s*)",
                                         QRegularExpression::CaseInsensitiveOption);
    static const QHash<QString, double> units{{"d", 86400}, {"h", 3600}, {"min", 60}, {"m", 60}, {"s", 1}, {"", 1}};
    double seconds = 0;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : term.globalMatch(text)) {
        // "1h30" could mean minutes or seconds.
        if (end > 0 && match.capturedLength(2) == 0)
            return std::nullopt;
        seconds += match.captured(1).toDouble() * units.value(match.captured(2).toLower());
        end = match.capturedEnd();
    }
    if (end != text.size() || seconds < 1 || seconds > 1e9)
        return std::nullopt;
    return qRound64(seconds);
}

QString editableDuration(qint64 seconds)
{
    const QString readable = formatDuration(seconds);
    return parseDuration(readable) == seconds ? readable : QString::number(seconds) + 's';
}

static qsizetype editDistance(const QString &a, const QString &b)
{
    QList<qsizetype> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : a) {
        qsizetype diagonal = row[0]++;
        for (qsizetype j = 1; j <= b.size(); ++j)
            diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1])}));
    }
    return row.last();
}

QString nearestWord(const QString &word, const QStringList &candidates)
{
    QString nearest;
    qsizetype least = std::max<qsizetype>(2, word.size() / 3) + 1;
    for (const QString &candidate : candidates) {
        const qsizetype distance = editDistance(word.toLower(), candidate.toLower());
        if (distance < least && distance < candidate.size()) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

QStringList whereTheyDiffer(const QStringList &texts)
{
    constexpr qsizetype shortEnough = 24;
    if (std::ranges::max(texts, {}, &QString::size).size() <= shortEnough)
        return texts;
    QList<QStringList> words;
    for (const QString &text : texts)
        words << text.split(' ');
    const qsizetype fewest = std::ranges::min(words, {}, &QStringList::size).size();
    const auto isShared = [&words](const auto &wordOf) {
        return std::ranges::count(words, wordOf(words.first()), wordOf) == words.size();
    };
    qsizetype start = 0;
    qsizetype end = 0;
    while (start < fewest && isShared([start](const QStringList &each) { return each[start]; }))
        ++start;
    while (start + end < fewest && isShared([end](const QStringList &each) { return each[each.size() - 1 - end]; }))
        ++end;
    start = std::max<qsizetype>(0, start - 1); // The word before is usually the option's name.
    QStringList shortened;
    for (const QStringList &each : std::as_const(words))
        shortened << (start > 0 ? "… " : "") + each.mid(start, each.size() - start - end).join(' ')
                         + (end > 0 ? " …" : "");
    return shortened;
}

QString shortHash(const QString &text)
{
    return QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex().left(20);
}

QString csvText(const QString &text)
{
    static const QRegularExpression formula(R"(^[=+\-@\t\r])");
    static const QRegularExpression needsQuotes(R"([",\r\n])");
    QString cell = text.contains(formula) ? '\'' + text : text;
    return cell.contains(needsQuotes) ? '"' + cell.replace('"', "\"\"") + '"' : cell;
}

} // namespace trainyard
