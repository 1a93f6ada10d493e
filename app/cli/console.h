#pragma once

#include <QJsonValue>
#include <QStringList>

// Results go to standard output; progress, findings and errors to standard error.
namespace trainyard::cli {

void printResult(QByteArrayView bytes);
void printJson(const QJsonValue &value);
void printTable(const QList<QStringList> &rows);
void printNote(const QString &line);

} // namespace trainyard::cli
