#include "yaml.h"

#include <QMap>
#include <QRegularExpression>

#include <yaml.h>

namespace trainyard {
namespace {

// What a YAML 1.1 reader, such as the one in `az ml`, would not take for text.
bool looksTyped(const QString &text)
{
    static const QRegularExpression typed(
        R"(^(|~|=|<<|null|true|false|yes|no|on|off|[-+]?\.(inf|nan)|[-+]?0[xbo][\da-f_]+)"
        R"(|[-+]?\.?\d[\d_:.]*(e[-+]?\d+)?|\d{4}-\d\d?-\d\d?([T\s].*)?)$)",
        QRegularExpression::CaseInsensitiveOption);
    return typed.match(text).hasMatch();
}

class Writer
{
    Q_DISABLE_COPY_MOVE(Writer)

public:
    Writer()
    {
        yaml_emitter_initialize(&m_emitter);
        yaml_emitter_set_unicode(&m_emitter, 1);
        yaml_emitter_set_width(&m_emitter, -1);
        const auto append = [](void *bytes, unsigned char *data, size_t size) {
            static_cast<QByteArray *>(bytes)->append(reinterpret_cast<char *>(data), qsizetype(size));
            return 1;
        };
        yaml_emitter_set_output(&m_emitter, append, &m_bytes);
    }

    ~Writer() { yaml_emitter_delete(&m_emitter); }

    QString write(const Node &root)
    {
        send(yaml_stream_start_event_initialize, YAML_UTF8_ENCODING);
        send(yaml_document_start_event_initialize, nullptr, nullptr, nullptr, 1);
        value(root);
        send(yaml_document_end_event_initialize, 1);
        send(yaml_stream_end_event_initialize);
        return QString::fromUtf8(m_bytes);
    }

private:
    void send(auto initialize, auto... arguments)
    {
        yaml_event_t event;
        if (initialize(&event, arguments...))
            yaml_emitter_emit(&m_emitter, &event);
    }

    void scalar(const QString &text, bool bare)
    {
        const QByteArray bytes = text.toUtf8();
        // Only escapes are safe for what ends a line in YAML 1.1 but not in 1.2, and for blank lines at the end.
        static const QRegularExpression rareBreak(R"([\x{85}\x{2028}\x{2029}]|(^|\n)\n\z)");
        const yaml_scalar_style_t style = text.contains(rareBreak) || (!bare && looksTyped(text))
                                              ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                          : text.contains('\n') ? YAML_LITERAL_SCALAR_STYLE
                                                                : YAML_ANY_SCALAR_STYLE;
        send(yaml_scalar_event_initialize, nullptr, nullptr, reinterpret_cast<const yaml_char_t *>(bytes.constData()),
             int(bytes.size()), 1, 1, style);
    }

    void value(const Node &node)
    {
        if (node.isMap()) {
            send(yaml_mapping_start_event_initialize, nullptr, nullptr, 1, YAML_BLOCK_MAPPING_STYLE);
            for (const Node &child : node.children) {
                scalar(child.key, false);
                value(child);
            }
            send(yaml_mapping_end_event_initialize);
        } else if (node.isList()) {
            send(yaml_sequence_start_event_initialize, nullptr, nullptr, 1, YAML_BLOCK_SEQUENCE_STYLE);
            for (const Node &child : node.children)
                value(child);
            send(yaml_sequence_end_event_initialize);
        } else {
            scalar(node.text, node.bare || node.isNull());
        }
    }

    yaml_emitter_t m_emitter{};
    QByteArray m_bytes;
};

// `written` is the same tree read back from the text, which tells each node's line.
void placeComments(const Node &node, const Node &written, QStringList &lines, QMap<qsizetype, QStringList> &above)
{
    for (size_t i = 0; i < std::min(node.children.size(), written.children.size()); ++i) {
        const Node &child = node.children[i];
        const qsizetype row = written.children[i].line - 1;
        above[row] += child.commentsAbove;
        if (!child.commentBeside.isEmpty())
            lines[row] += "  " + child.commentBeside;
        placeComments(child, written.children[i], lines, above);
    }
}

} // namespace

QString writeYaml(const Node &root)
{
    static const QRegularExpression indentation("^ *");
    const QString bareText = root.children.empty() && !root.isScalar() ? QString() : Writer().write(root);
    QStringList lines = bareText.split('\n');
    QMap<qsizetype, QStringList> above{{lines.size() - 1, root.commentsAbove}};
    placeComments(root, parseYaml(bareText), lines, above);
    for (const auto [row, comments] : above.asKeyValueRange()) {
        const QString indent = indentation.match(lines[row]).captured();
        QString block;
        for (const QString &comment : comments)
            block += (comment.isEmpty() ? comment : indent + comment) + '\n';
        lines[row].prepend(block);
    }
    return lines.join('\n');
}

} // namespace trainyard
