#include "log_line.h"

#include "log_search.h"

#include <QStringDecoder>

namespace trainyard {

// The nearest of the eight basic colours to a 256-colour index or an RGB triple.
static int takeExtendedColour(QList<int> &codes)
{
    const bool isIndexed = codes.value(0) == 5;
    const int index = codes.value(1);
    const int cube = index - 16;
    const int colour = !isIndexed    ? (codes.value(1) > 127) + 2 * (codes.value(2) > 127) + 4 * (codes.value(3) > 127)
                       : index < 16  ? index % 8
                       : index < 232 ? (cube / 36 > 2) + 2 * (cube / 6 % 6 > 2) + 4 * (cube % 6 > 2)
                                     : -1;
    codes = codes.mid(isIndexed ? 2 : 4);
    return colour;
}

static void applyGraphics(const QString &parameters, LogLine::Span &span)
{
    QList<int> codes;
    for (const QString &code : parameters.split(';'))
        codes << code.toInt();
    while (!codes.isEmpty()) {
        const int code = codes.takeFirst();
        if (code == 0 || code == 39)
            span.colour = -1;
        if (code == 0 || code == 1 || code == 22)
            span.bold = code == 1;
        if ((code >= 30 && code <= 37) || (code >= 90 && code <= 97))
            span.colour = code % 10;
        if (code == 38)
            span.colour = takeExtendedColour(codes);
        if (code == 48)
            takeExtendedColour(codes);
    }
}

LogLine LogLine::decode(QByteArrayView bytes)
{
    static const QRegularExpression control(
        R"(\x1b\[([0-?]*)[ -/]*([@-~])|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)?|[\x00-\x1f\x7f])");
    // A decoder holds back a character whose last bytes have not arrived.
    const QString raw = QStringDecoder(QStringDecoder::Utf8).decode(bytes);
    LogLine line;
    Span style;
    bool returned = false;
    const auto print = [&](QStringView text) {
        if (text.isEmpty())
            return;
        if (std::exchange(returned, false))
            line = {{}, {{0, style.colour, style.bold}}};
        line.text += text;
    };

    qsizetype position = 0;
    for (const QRegularExpressionMatch &match : control.globalMatch(raw)) {
        print(QStringView(raw).sliced(position, match.capturedStart() - position));
        position = match.capturedEnd();
        const QChar first = match.capturedView().first();
        if (first == '\r') {
            returned = true;
        } else if (first == '\t') {
            print(QString(8 - line.text.size() % 8, ' '));
        } else if (first == '\b') {
            line.text.chop(1);
        } else if (match.capturedView(2) == u"m") {
            applyGraphics(match.captured(1), style);
            line.spans.append({line.text.size(), style.colour, style.bold});
        }
    }
    print(QStringView(raw).sliced(position));
    return line;
}

LogLine::Level LogLine::level() const
{
    static const QRegularExpression error = LogQuery::errors().expression();
    static const QRegularExpression warning(R"(\bWARN(ING)?\b|Warning:)");
    return text.contains(error) ? Level::Error : text.contains(warning) ? Level::Warning : Level::Plain;
}

} // namespace trainyard
