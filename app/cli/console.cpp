#include "console.h"

#include "models/base/error.h"
#include "models/base/tr.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <cstdio>

namespace trainyard::cli {

// Names and messages come from other people, and must not steer the terminal.
static QString printable(QString text)
{
    static const QRegularExpression control(R"([\x00-\x09\x0b-\x1f\x7f-\x9f])");
    return text.replace(control, " ");
}

void printResult(QByteArrayView bytes)
{
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != size_t(bytes.size()) || std::fflush(stdout) != 0)
        throw Error(Tr::tr("The output could not be written: %1.").arg(qt_error_string(errno)), {},
                    errno == EPIPE ? Error::Kind::Stopped : Error::Kind::Other);
}

void printJson(const QJsonValue &value)
{
    printResult((value.isArray() ? QJsonDocument(value.toArray()) : QJsonDocument(value.toObject())).toJson());
}

void printTable(const QList<QStringList> &rows)
{
    QList<qsizetype> widths(rows.first().size());
    for (const QStringList &row : rows)
        std::ranges::transform(row, widths, widths.begin(),
                               [](const QString &cell, qsizetype width) { return std::max(cell.size(), width); });
    QString text;
    for (const QStringList &row : rows) {
        for (qsizetype i = 0; i < row.size(); ++i)
            text += printable(row[i].simplified()).leftJustified(i + 1 < row.size() ? widths[i] + 2 : 0);
        text += '\n';
    }
    printResult(text.toUtf8());
}

void printNote(const QString &line)
{
    std::fputs(printable(line + '\n').toUtf8().constData(), stderr);
}

} // namespace trainyard::cli
