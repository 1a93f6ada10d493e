#include "wire_values.h"

#include "models/base/text.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QLocale>
#include <QRegularExpression>

namespace trainyard::azure {

QString isoDuration(qint64 seconds)
{
    return QString("PT%1S").arg(seconds);
}

qint64 secondsIn(const QString &isoDuration)
{
    return parseDuration(QString(isoDuration).remove('P').remove('T')).value_or(0);
}

QJsonValue jsonOf(const Node &node)
{
    if (node.isMap()) {
        QJsonObject object;
        for (const Node &child : node.children)
            object.insert(child.key, jsonOf(child));
        return object;
    }
    if (node.isList()) {
        QJsonArray array;
        std::ranges::transform(node.children, std::back_inserter(array), jsonOf);
        return array;
    }
    // As a number, 007 or 3.10 would not reach the script as it was typed.
    static const QRegularExpression plainNumber(R"(^-?(0|[1-9]\d*)(\.(0|\d*[1-9])(e[-+]\d+)?)?$)");
    if (node.bare && node.text.contains(plainNumber)) {
        bool fits = false;
        const qint64 whole = node.text.toLongLong(&fits); // A double would round a long seed.
        return fits ? QJsonValue(whole) : node.text.contains('.') ? QJsonValue(node.text.toDouble()) : node.text;
    }
    if (node.bare && (node.text.toLower() == "true" || node.text.toLower() == "false"))
        return node.text.toLower() == "true";
    return node.isNull() ? QJsonValue() : node.text;
}

Node nodeOf(const QJsonValue &value)
{
    Node node{.kind = value.isObject() ? Node::Kind::Map : value.isArray() ? Node::Kind::List : Node::Kind::Null};
    for (const QJsonValue item : value.toArray())
        node.children.push_back(nodeOf(item));
    for (const QString &key : value.toObject().keys())
        node.children.emplace_back(nodeOf(value[key])).key = key;
    if (value.isString() || value.isDouble() || value.isBool()) {
        // `az ml` would read 1e-05 as text.
        const bool isFraction = value.toVariant().typeId() == QMetaType::Double;
        node = Node::scalar(isFraction ? QString::number(value.toDouble(), 'f', QLocale::FloatingPointShortest)
                                       : value.toVariant().toString());
        node.bare = !value.isString();
    }
    return node;
}

} // namespace trainyard::azure
