#include "log_search.h"

#include "log_line.h"
#include "models/base/error.h"
#include "models/base/tr.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <cstring>
#include <memory>
#include <span>

namespace trainyard {
namespace {

// QRegularExpression would need every block converted to UTF-16 first.
class ByteMatcher
{
public:
    explicit ByteMatcher(const QRegularExpression &expression)
    {
        const QByteArray pattern = "(*ANYCRLF)" + expression.pattern().toUtf8();
        // Matching bytes is up to twice as fast, and the same unless the pattern can take a letter beyond ASCII.
        static const QRegularExpression beyondAscii(R"([^ -~]|(?<!\\)(\\\\)*\.|\[[:^]|\\[a-ce-zA-Z])");
        uint32_t options = PCRE2_MULTILINE;
        if (expression.pattern().contains(beyondAscii))
            options |= PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF;
        if (expression.patternOptions() & QRegularExpression::CaseInsensitiveOption)
            options |= PCRE2_CASELESS;
        int code = 0;
        PCRE2_SIZE offset = 0;
        m_code.reset(pcre2_compile(PCRE2_SPTR(pattern.constData()), pattern.size(), options, &code, &offset, nullptr));
        if (!m_code)
            throw Error(Tr::tr("Not a valid pattern: %1.").arg(expression.errorString()));
        pcre2_jit_compile(m_code.get(), PCRE2_JIT_COMPLETE);
    }

    /// Calls `found` with the index of each matching line of the block.
    void matchLines(QByteArrayView block, const auto &found) const
    {
        qint64 line = 0;
        for (qsizetype start = 0; start < block.size(); ++line) {
            const auto match = find(block.sliced(start));
            if (!match)
                return;
            const qsizetype at = start + match->first;
            const qsizetype matchEnd = start + match->second;
            qsizetype end = lineEnd(block, start);
            for (; end < at; end = lineEnd(block, start), ++line)
                start = end + 1;
            // A pattern such as \s can reach into the next line, which does not count.
            if (start < block.size() && (matchEnd <= end || find(block.sliced(start, end - start))))
                found(line);
            start = end + 1;
        }
    }

private:
    static qsizetype lineEnd(QByteArrayView block, qsizetype from)
    {
        const void *feed = std::memchr(block.data() + from, '\n', block.size() - from);
        return feed ? static_cast<const char *>(feed) - block.data() : block.size();
    }

    std::optional<std::pair<qsizetype, qsizetype>> find(QByteArrayView text) const
    {
        if (pcre2_match(m_code.get(), PCRE2_SPTR(text.data()), text.size(), 0, 0, m_data.get(), nullptr) < 0)
            return std::nullopt;
        const PCRE2_SIZE *span = pcre2_get_ovector_pointer(m_data.get());
        return std::pair(qsizetype(span[0]), qsizetype(span[1]));
    }

    std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)> m_code{nullptr, pcre2_code_free};
    std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> m_data{pcre2_match_data_create(1, nullptr),
                                                                               pcre2_match_data_free};
};

using Matchers = std::vector<ByteMatcher>;

/// A traceback comes first, as the surest.
QStringList signsOfFailure()
{
    return {R"(Traceback \(most)",       "Error:",      "Exception:",        R"(\bERROR\b)",       R"(\bFATAL\b)",
            R"(\bCRITICAL\b)",           R"(\berror:)", "command not found", "Segmentation fault", "out of memory",
            "No such file or directory", "^Killed"};
}

// A pass for each is thirty times as fast as one for them all, for which PCRE2 cannot skip ahead.
Matchers failureMatchers()
{
    Matchers matchers;
    for (const QString &pattern : signsOfFailure())
        matchers.emplace_back(QRegularExpression(pattern));
    return matchers;
}

/// In no order, and once for each matcher that matches.
QList<qint64> matchingLines(const LogIndex &log, std::span<const ByteMatcher> matchers, qint64 first, qint64 end,
                            const std::stop_token &stop)
{
    QList<qint64> lines;
    if (first >= end)
        return lines;
    log.scan(first, end, [&](QByteArrayView block, qint64 firstOfBlock) {
        throwIfStopped(stop);
        for (const ByteMatcher &matcher : matchers) {
            matcher.matchLines(block, [&](qint64 inBlock) {
                if (const qint64 line = firstOfBlock + inBlock; line >= first && line < end)
                    lines << line;
            });
        }
    });
    return lines;
}

QList<qint64> matchingRows(const MergedLog &log, std::span<const ByteMatcher> matchers, qint64 firstRow, qint64 endRow,
                           const std::stop_token &stop)
{
    const QList<qint64> first = log.linesAbove(firstRow);
    const QList<qint64> end = log.linesAbove(endRow);
    QList<qint64> rows;
    for (qsizetype i = 0; i < log.logs().size(); ++i) {
        const bool withOpenLine = endRow > log.settledRows() && log.logs()[i].hasOpenLine();
        for (const qint64 line : matchingLines(log.logs()[i], matchers, first[i], end[i] + withOpenLine, stop))
            rows << log.rowOf({i, line});
    }
    std::ranges::sort(rows);
    return rows;
}

std::optional<LogFailure> failureIn(const LogIndex &log, std::span<const ByteMatcher> signs,
                                    const std::stop_token &stop)
{
    constexpr qint64 linesSearched = 2000;
    constexpr qint64 longestExcerpt = 200;
    const qint64 end = log.lineCount() + log.hasOpenLine();
    const qint64 first = std::max<qint64>(0, end - linesSearched);
    QList<qint64> lines = matchingLines(log, signs.first(1), first, end, stop);
    const bool isTraceback = !lines.isEmpty();
    if (!isTraceback)
        lines = matchingLines(log, signs, first, end, stop);
    if (lines.isEmpty())
        return std::nullopt;

    static const QRegularExpression unindented(R"(^(?!(\[rank\d+\]: )?\s))");
    LogFailure failure{log.file, std::ranges::min(lines)};
    const qint64 count = isTraceback ? std::min(longestExcerpt, end - failure.line) : 1;
    for (const QByteArray &bytes : log.read(failure.line, count, LogIndex::LongLines::Shorten)) {
        failure.excerpt << LogLine::decode(bytes).text;
        if (failure.excerpt.size() > 1 && failure.excerpt.last().contains(unindented))
            break;
    }
    return failure;
}

} // namespace

LogQuery LogQuery::errors()
{
    return {signsOfFailure().join('|'), true};
}

QRegularExpression LogQuery::expression() const
{
    static const QRegularExpression capital(R"((?<!\\)\p{Lu})");
    QRegularExpression::PatternOptions options = QRegularExpression::UseUnicodePropertiesOption;
    options.setFlag(QRegularExpression::CaseInsensitiveOption, !text.contains(capital));
    return QRegularExpression(isRegex ? text : QRegularExpression::escape(text), options);
}

QList<qint64> searchLog(const MergedLog &log, const LogQuery &query, qint64 firstRow, qint64 endRow,
                        const std::stop_token &stop)
{
    return matchingRows(log, std::array{ByteMatcher(query.expression())}, firstRow, endRow, stop);
}

std::optional<qint64> firstErrorRow(const MergedLog &log, const std::stop_token &stop)
{
    constexpr qint64 slice = 200'000;
    const Matchers matchers = failureMatchers();
    for (qint64 first = 0; first <= log.settledRows(); first += slice) {
        if (const QList<qint64> rows = matchingRows(log, matchers, first, first + slice, stop); !rows.isEmpty())
            return rows.first();
    }
    return std::nullopt;
}

std::optional<LogFailure> findFailure(const LogSet &logs, const QString &runError, const std::stop_token &stop)
{
    static const QRegularExpression lostPeer(
        "Connection (closed|reset) by|Broken pipe|NCCL.*(abort|timeout|remote process)");
    const MergedLog ranks(logs, &LogFile::isProcessOutput);
    const Matchers signs = failureMatchers();
    std::optional<LogFailure> best;
    int bestScore = -1;
    for (const LogIndex &log : ranks.logs()) {
        const auto failure = failureIn(log, signs, stop);
        if (!failure)
            continue;
        const QRegularExpression label("\\b" + QRegularExpression::escape(log.file.label()) + "\\b",
                                       QRegularExpression::CaseInsensitiveOption);
        const bool isNamed = runError.contains(label) || runError.contains(log.file.name);
        if (const int score = 2 * isNamed + !failure->excerpt.last().contains(lostPeer); score > bestScore) {
            bestScore = score;
            best = failure;
        }
    }
    return best;
}

} // namespace trainyard
