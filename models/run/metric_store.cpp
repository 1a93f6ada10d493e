#include "metric_store.h"

#include "models/base/error.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"

#include <QDir>
#include <QJsonArray>

#include <charconv>
#include <cmath>

namespace trainyard {
namespace {

// A series file is this line, its percent-encoded name on a second line, and then raw points.
constexpr QByteArrayView formatLine = "trainyard-metric 1\n";
constexpr int tablesFormat = 1;
constexpr qint64 pointSize = sizeof(MetricPoint);
static_assert(pointSize == 24 && QSysInfo::ByteOrder == QSysInfo::LittleEndian);

QByteArray headerOf(const QString &name)
{
    return formatLine.toByteArray() + name.toUtf8().toPercentEncoding() + '\n';
}

void appendNumber(QByteArray &text, auto number, char separator)
{
    char digits[32];
    text.append(digits, std::to_chars(digits, std::end(digits), number).ptr - digits).append(separator);
}

} // namespace

QString MetricStore::pathOf(const QString &name) const
{
    return m_folder + '/' + shortHash(name) + ".points";
}

QStringList MetricStore::names() const
{
    QStringList names;
    for (const QString &entry : QDir(m_folder).entryList({"*.points"}, QDir::Files, QDir::NoSort)) {
        QFile file(m_folder + '/' + entry);
        openFile(file, QIODevice::ReadOnly);
        if (file.readLine() != formatLine)
            throw Error(Tr::tr("%1 is damaged, or a newer Trainyard wrote it.").arg(file.fileName()));
        names << QString::fromUtf8(QByteArray::fromPercentEncoding(file.readLine().trimmed()));
    }
    names.sort();
    return names;
}

qint64 MetricStore::count(const QString &name) const
{
    return std::max<qint64>(0, QFileInfo(pathOf(name)).size() - headerOf(name).size()) / pointSize;
}

void MetricStore::read(const QString &name, qint64 first,
                       const std::function<void(std::span<const MetricPoint>)> &visit) const
{
    qint64 left = count(name) - first;
    if (left <= 0)
        return;
    QFile file(pathOf(name));
    openFile(file, QIODevice::ReadOnly | QIODevice::Unbuffered);
    file.seek(headerOf(name).size() + first * pointSize);
    for (std::vector<MetricPoint> block; left > 0; left -= qint64(block.size())) {
        block.resize(std::min<qint64>(left, 16'384));
        const auto bytes = qint64(block.size()) * pointSize;
        if (file.read(reinterpret_cast<char *>(block.data()), bytes) != bytes)
            throwFileError(file);
        visit(block);
    }
}

void MetricStore::append(const QString &name, std::span<const MetricPoint> points) const
{
    if (points.empty())
        return;
    QFile file(pathOf(name));
    const QByteArray header = headerOf(name);
    if (!file.exists())
        writeFile(file.fileName(), header);
    openFile(file, QIODevice::ReadWrite | QIODevice::Unbuffered);
    // Overwrites the half point that a crash may have left.
    file.seek(file.size() - (file.size() - header.size()) % pointSize);
    writeAll(file, QByteArrayView(reinterpret_cast<const char *>(points.data()), qsizetype(points.size_bytes())));
}

QMap<QString, MetricTable> MetricStore::tables() const
{
    QMap<QString, MetricTable> tables;
    const QJsonObject stored = readStored(m_folder + "/tables.json", tablesFormat)["tables"].toObject();
    for (const QString &name : stored.keys()) {
        MetricTable &table = tables[name];
        table.columns = stored[name]["columns"].toVariant().toStringList();
        for (const QJsonValue row : stored[name]["rows"].toArray())
            table.rows.append({row[0].toInteger(), row[1].toInteger(), row[2].toVariant().toStringList()});
    }
    return tables;
}

void MetricStore::setTable(const QString &name, const MetricTable &table) const
{
    QJsonArray rows;
    for (const MetricTable::Row &row : table.rows)
        rows.append(QJsonArray{row.step, row.time, QJsonArray::fromStringList(row.cells)});
    const QString path = m_folder + "/tables.json";
    QJsonObject stored = readStored(path, tablesFormat)["tables"].toObject();
    stored[name] = QJsonObject{{"columns", QJsonArray::fromStringList(table.columns)}, {"rows", rows}};
    writeStored(path, tablesFormat, {{"tables", stored}});
}

void MetricStore::writeCsv(const std::function<void(const QByteArray &)> &write) const
{
    write("metric,step,timestamp,value\n");
    const auto startRow = [](QByteArray &text, const QByteArray &metric, qint64 step, qint64 time) {
        text.append(metric).append(',');
        appendNumber(text, step, ',');
        appendNumber(text, time, ',');
    };
    for (const QString &name : names()) {
        const QByteArray metric = csvText(name).toUtf8();
        read(name, 0, [&](std::span<const MetricPoint> points) {
            QByteArray text;
            for (const MetricPoint &point : points) {
                startRow(text, metric, point.step, point.time);
                if (std::isfinite(point.value))
                    appendNumber(text, point.value, '\n');
                else
                    text += formatExact(point.value).toUtf8() + '\n';
            }
            write(text);
        });
    }
    const QMap<QString, MetricTable> all = tables();
    for (const auto [name, table] : all.asKeyValueRange()) {
        QByteArray text;
        for (const MetricTable::Row &row : table.rows) {
            for (qsizetype i = 0; i < table.columns.size(); ++i) {
                const QString metric = table.columns.size() == 1 ? name : name + '/' + table.columns[i];
                startRow(text, csvText(metric).toUtf8(), row.step, row.time);
                text += (parseExact(row.cells.value(i)) ? row.cells[i] : csvText(row.cells.value(i))).toUtf8() + '\n';
            }
        }
        write(text);
    }
}

} // namespace trainyard
