#pragma once

#include <QSyntaxHighlighter>

class QPlainTextEdit;

namespace trainyard {

/// Colours keys, comments and placeholders, and follows the theme.
class YamlHighlighter : public QSyntaxHighlighter
{
public:
    explicit YamlHighlighter(QPlainTextEdit *editor);

protected:
    void highlightBlock(const QString &text) override;
    bool eventFilter(QObject *watched, QEvent *event) override;
};

} // namespace trainyard
