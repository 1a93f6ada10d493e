#pragma once

#include <QStringList>

#include <vector>

namespace trainyard {

/// The keys that lead to a node. A literal is split at its dots; users' names are appended whole with `/`.
class KeyPath
{
public:
    KeyPath() = default;
    KeyPath(const char *dottedKeys) : keys(QString(dottedKeys).split('.', Qt::SkipEmptyParts)) {}
    explicit KeyPath(QStringList parts) : keys(std::move(parts)) {}

    KeyPath operator/(const QString &key) const { return KeyPath(keys + QStringList{key}); }
    KeyPath parent() const { return KeyPath(keys.mid(0, keys.size() - 1)); }
    bool startsWith(const KeyPath &other) const { return keys.mid(0, other.keys.size()) == other.keys; }
    QString toString() const { return keys.join('.'); }
    bool operator==(const KeyPath &) const = default;

    QStringList keys;
};

/// A YAML value. Scalars stay text, so `007` and `3.10` keep their spelling, and maps keep their order.
struct Node
{
    enum class Kind { Null, Scalar, List, Map };

    static Node scalar(const QString &text);
    static Node list(const QStringList &items);

    bool isNull() const { return kind == Kind::Null; }
    bool isScalar() const { return kind == Kind::Scalar; }
    bool isList() const { return kind == Kind::List; }
    bool isMap() const { return kind == Kind::Map; }

    const Node *find(const QString &childKey) const;
    /// A null node where the path leads nowhere.
    const Node &at(const KeyPath &path) const;
    /// Turns whatever is on the way into maps.
    Node &ensure(const KeyPath &path);
    /// Replaces the value, keeping this node's key and comments.
    void assign(Node value);
    /// Also removes the maps that this leaves empty.
    void remove(const KeyPath &path);
    QStringList keys() const;
    /// The line of the deepest node on the path; 0 if none came from a file.
    int lineOf(const KeyPath &path) const;

    /// Compares meaning: not lines, comments, quoting or the order of keys.
    bool operator==(const Node &other) const;

    Kind kind = Kind::Null;
    QString key;
    QString text;
    bool bare = false; ///< Unquoted, so that other YAML readers may take it for a number or a boolean.
    std::vector<Node> children;
    int line = 0;
    QStringList commentsAbove; ///< An empty one is a blank line.
    QString commentBeside;
};

} // namespace trainyard
