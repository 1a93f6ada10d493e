#include "yaml_highlighter.h"

#include "ui/theme/theme.h"

#include <QPlainTextEdit>
#include <QRegularExpression>

namespace trainyard {

YamlHighlighter::YamlHighlighter(QPlainTextEdit *editor) : QSyntaxHighlighter(editor->document())
{
    editor->installEventFilter(this);
}

void YamlHighlighter::highlightBlock(const QString &text)
{
    static const QRegularExpression token(R"re((^[\s-]*\K[\w$.<-]+(?=:(?:\s|$)))|(\$\{\{[^}]*\}\})|((?<!\S)#.*))re");
    for (const QRegularExpressionMatch &match : token.globalMatch(text))
        setFormat(int(match.capturedStart()), int(match.capturedLength()),
                  match.hasCaptured(1)   ? theme().accent
                  : match.hasCaptured(2) ? theme().success
                                         : theme().muted);
}

bool YamlHighlighter::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        rehighlight();
    return false;
}

} // namespace trainyard
