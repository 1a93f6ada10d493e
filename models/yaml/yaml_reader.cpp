#include "yaml.h"

#include "models/base/error.h"
#include "models/base/tr.h"

#include <QHash>
#include <QMap>
#include <QRegularExpression>
#include <QSet>

#include <yaml.h>

namespace trainyard {
namespace {

constexpr int maxDepth = 64;
constexpr int maxNodes = 200'000;
constexpr qsizetype charactersAsNode = 40; // So that long text, repeated by aliases, runs into the same limit.
constexpr qsizetype mostKeys = 5000;
constexpr qsizetype mostCharacters = 8'000'000;

QString toText(const yaml_char_t *text, qsizetype size = -1)
{
    return QString::fromUtf8(reinterpret_cast<const char *>(text), size);
}

int heightOf(const Node &node)
{
    int height = 0;
    for (const Node &child : node.children)
        height = std::max(height, heightOf(child) + 1);
    return height;
}

class Reader
{
    Q_DISABLE_COPY_MOVE(Reader)

public:
    Reader(const QString &text, QString source)
        : m_bytes(text.toUtf8())
        , m_lines(text.split(QRegularExpression(R"(\r\n|[\n\r\x{85}\x{2028}\x{2029}])"))) // As libyaml counts them.
        , m_source(std::move(source))
    {
        yaml_parser_initialize(&m_parser);
        yaml_parser_set_input_string(&m_parser, reinterpret_cast<const yaml_char_t *>(m_bytes.constData()),
                                     m_bytes.size());
    }

    ~Reader()
    {
        yaml_event_delete(&m_event);
        yaml_parser_delete(&m_parser);
    }

    Node read()
    {
        Node root;
        while (next() != YAML_STREAM_END_EVENT) {
            if (m_event.type != YAML_DOCUMENT_START_EVENT)
                continue;
            next();
            Node document = value(0);
            if (!root.isNull() && !document.isNull())
                fail(document.line, Tr::tr("The file holds more than one YAML document."));
            if (root.isNull())
                root = std::move(document);
        }
        QMap<int, Comment> comments = findComments();
        attachComments(root, comments);
        for (const Comment &comment : std::as_const(comments))
            root.commentsAbove << comment.text; // The root's own comments close the file.
        return root;
    }

private:
    struct Comment
    {
        QString text;
        bool ownLine;
    };
    struct Anchor
    {
        Node node;
        int size;
        int height;
    };

    [[noreturn]] void fail(int line, const QString &message, const QString &advice = {}) const
    {
        Error error(message, advice);
        error.subject = m_source.isEmpty() ? Tr::tr("Line %1").arg(line) : m_source + ':' + QString::number(line);
        throw error;
    }

    int line() const { return int(m_event.start_mark.line) + 1; }

    yaml_event_type_t next()
    {
        yaml_event_delete(&m_event);
        if (yaml_parser_parse(&m_parser, &m_event))
            return m_event.type;
        // An unclosed quote is only noticed at the end of the file; its start is the place to look.
        const bool unclosed = m_parser.error == YAML_SCANNER_ERROR && m_parser.context;
        const int at = int(unclosed ? m_parser.context_mark.line : m_parser.problem_mark.line);
        const QString problem = QString("%1 %2").arg(m_parser.problem, m_parser.context).trimmed();
        const bool hasTab = m_lines.value(qsizetype(m_parser.problem_mark.line)).contains('\t');
        fail(at + 1, Tr::tr("This is not valid YAML: %1.").arg(problem),
             hasTab ? Tr::tr("Indent with spaces, not tabs.")
             : m_bytes.contains("\u00a0")
                 ? Tr::tr("The text holds a no-break space, which YAML does not take for a space.")
                 : QString());
    }

    void count(int nodes, int depth)
    {
        m_nodes += nodes;
        if (depth > maxDepth || m_nodes > maxNodes)
            fail(
                line(),
                Tr::tr("The file nests deeper than %1 or expands to more than %2 values.").arg(maxDepth).arg(maxNodes));
    }

    Node value(int depth)
    {
        if (m_event.type == YAML_ALIAS_EVENT)
            return alias(depth);
        const int before = m_nodes;
        count(1, depth);
        const int start = line();
        const bool isScalar = m_event.type == YAML_SCALAR_EVENT;
        const bool isMap = m_event.type == YAML_MAPPING_START_EVENT;
        const QString anchor = toText(isScalar ? m_event.data.scalar.anchor
                                      : isMap  ? m_event.data.mapping_start.anchor
                                               : m_event.data.sequence_start.anchor);
        Node node = isScalar ? scalar() : isMap ? map(depth) : list(depth);
        node.line = start;
        if (!anchor.isEmpty())
            m_anchors.insert(anchor, {node, m_nodes - before, heightOf(node)});
        return node;
    }

    Node alias(int depth)
    {
        const QString name = toText(m_event.data.alias.anchor);
        const auto anchor = m_anchors.constFind(name);
        if (anchor == m_anchors.cend())
            fail(line(), Tr::tr("No anchor “%1” is defined above this alias.").arg(name));
        count(anchor->size, depth + anchor->height);
        return anchor->node;
    }

    Node scalar()
    {
        static const QStringList nulls{"", "~", "null", "Null", "NULL"};
        const auto &event = m_event.data.scalar;
        for (size_t row = m_event.start_mark.line; row < m_event.end_mark.line; ++row)
            m_scalarEnds[int(row)] = INT_MAX;
        m_scalarEnds[int(m_event.end_mark.line)] = int(m_event.end_mark.column);
        for (size_t row = m_event.start_mark.line + 1; row < m_event.end_mark.line + (m_event.end_mark.column > 0);
             ++row)
            m_continuedRows.insert(int(row));

        count(int(qsizetype(event.length) / charactersAsNode), 0);
        Node node = Node::scalar(toText(event.value, qsizetype(event.length)));
        node.bare = event.plain_implicit;
        return node.bare && nulls.contains(node.text) ? Node() : node;
    }

    Node list(int depth)
    {
        Node node{.kind = Node::Kind::List};
        while (next() != YAML_SEQUENCE_END_EVENT)
            node.children.push_back(value(depth + 1));
        return node;
    }

    Node map(int depth)
    {
        Node node{.kind = Node::Kind::Map};
        QSet<QString> seen;
        std::vector<Node> merged;
        while (next() != YAML_MAPPING_END_EVENT) {
            const Node key = value(depth + 1);
            if (!key.isScalar())
                fail(key.line, Tr::tr("A key must be text."), Tr::tr("Put quotes around a value that starts with {."));
            next();
            Node child = value(depth + 1);
            if (key.bare && key.text == "<<") {
                merged = child.isList() ? child.children : std::vector{child};
                continue;
            }
            if (seen.contains(key.text))
                fail(key.line, Tr::tr("The key “%1” appears twice.").arg(key.text), Tr::tr("Remove one of them."));
            seen.insert(key.text);
            if (seen.size() > mostKeys)
                fail(key.line, Tr::tr("A map has more than %1 keys.").arg(mostKeys));
            child.key = key.text;
            child.line = key.line;
            node.children.push_back(std::move(child));
        }
        for (const Node &source : merged) {
            if (!source.isMap())
                fail(line(), Tr::tr("Only maps can be merged with <<."));
            std::ranges::copy_if(source.children, std::back_inserter(node.children),
                                 [&node](const Node &child) { return !node.find(child.key); });
        }
        return node;
    }

    // libyaml drops comments, but any # past a line's last scalar starts one.
    QMap<int, Comment> findComments() const
    {
        static const QRegularExpression comment(R"((?:^|\s)(#.*))");
        QMap<int, Comment> comments;
        for (int row = 0; row < m_lines.size(); ++row) {
            const std::u32string characters = m_lines[row].toStdU32String();
            const size_t end = std::min(size_t(m_scalarEnds.value(row)), characters.size());
            if (const auto match = comment.match(QString::fromStdU32String(characters.substr(end))); match.hasMatch())
                comments.insert(row + 1, {match.captured(1).trimmed(), m_lines[row].trimmed().startsWith('#')});
            else if (m_lines[row].trimmed().isEmpty() && !m_lines.value(row + 1).trimmed().isEmpty()
                     && !m_continuedRows.contains(row + 1))
                comments.insert(row + 1, {{}, true});
        }
        return comments;
    }

    static void attachComments(Node &node, QMap<int, Comment> &comments)
    {
        for (Node &child : node.children) {
            while (!comments.isEmpty() && comments.firstKey() < child.line)
                child.commentsAbove << comments.take(comments.firstKey()).text;
            if (comments.contains(child.line) && !comments[child.line].ownLine)
                child.commentBeside = comments.take(child.line).text;
            attachComments(child, comments);
        }
    }

    const QByteArray m_bytes;
    const QStringList m_lines;
    const QString m_source;
    yaml_parser_t m_parser{};
    yaml_event_t m_event{};
    QHash<QString, Anchor> m_anchors;
    QHash<int, int> m_scalarEnds;
    QSet<int> m_continuedRows; ///< Those on which an earlier scalar goes on.
    int m_nodes = 0;
};

} // namespace

Node parseYaml(const QString &text, const QString &source)
{
    if (text.size() > mostCharacters)
        throw Error(Tr::tr("The YAML is longer than %1 characters.").arg(mostCharacters));
    return Reader(text, source).read();
}

} // namespace trainyard
