#include "node.h"

#include <algorithm>

namespace trainyard {

Node Node::scalar(const QString &text)
{
    return {.kind = Kind::Scalar, .text = text};
}

Node Node::list(const QStringList &items)
{
    Node node{.kind = Kind::List};
    std::ranges::transform(items, std::back_inserter(node.children), &Node::scalar);
    return node;
}

const Node *Node::find(const QString &childKey) const
{
    const auto child = std::ranges::find(children, childKey, &Node::key);
    return isMap() && child != children.end() ? &*child : nullptr;
}

const Node &Node::at(const KeyPath &path) const
{
    static const Node nothing;
    const Node *node = this;
    for (const QString &step : path.keys) {
        node = node->find(step);
        if (!node)
            return nothing;
    }
    return *node;
}

Node &Node::ensure(const KeyPath &path)
{
    Node *node = this;
    for (const QString &step : path.keys) {
        if (!node->isMap())
            node->assign({.kind = Kind::Map});
        const auto child = std::ranges::find(node->children, step, &Node::key);
        node = child != node->children.end() ? &*child : &node->children.emplace_back(Node{.key = step});
    }
    return *node;
}

void Node::assign(Node value)
{
    kind = value.kind;
    text = std::move(value.text);
    bare = value.bare;
    children = std::move(value.children);
}

void Node::remove(const KeyPath &path)
{
    const auto child = std::ranges::find(children, path.keys.first(), &Node::key);
    if (!isMap() || child == children.end())
        return;
    const bool isTarget = path.keys.size() == 1;
    if (!isTarget)
        child->remove(KeyPath(path.keys.mid(1)));
    if (isTarget || (child->isMap() && child->children.empty()))
        children.erase(child);
}

QStringList Node::keys() const
{
    QStringList names;
    if (isMap())
        std::ranges::transform(children, std::back_inserter(names), &Node::key);
    return names;
}

int Node::lineOf(const KeyPath &path) const
{
    const Node *child = path.keys.isEmpty() ? nullptr : find(path.keys.first());
    return child ? std::max(child->line, child->lineOf(KeyPath(path.keys.mid(1)))) : 0;
}

bool Node::operator==(const Node &other) const
{
    if (kind != other.kind || text != other.text || children.size() != other.children.size())
        return false;
    if (!isMap())
        return children == other.children;
    return std::ranges::all_of(children, [&other](const Node &child) {
        const Node *twin = other.find(child.key);
        return twin && *twin == child;
    });
}

} // namespace trainyard
