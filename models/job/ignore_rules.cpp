#include "ignore_rules.h"

#include "models/base/files.h"

#include <QFileInfo>

namespace trainyard {
namespace {

QString globToPattern(const QString &glob)
{
    static const QRegularExpression token(
        R"((?<![^/])\*{2,}(?:/|$)|\*+|\[[!^]?+\]?+(?:\[:\w+:\]|\\.|[^\]])*\]|\\.|\X)");
    QString pattern;
    for (const QRegularExpressionMatch &match : token.globalMatch(glob)) {
        const QString part = match.captured();
        const bool wholeSegment = match.capturedStart() == 0 || glob[match.capturedStart() - 1] == '/';
        if (part.startsWith("**") && part.endsWith('/'))
            pattern += "(?:.*/)?";
        else if (part.startsWith("**") && wholeSegment && match.capturedEnd() == glob.size())
            pattern += ".+";
        else if (part.startsWith('*'))
            pattern += "[^/]*";
        else if (part == "?")
            pattern += "[^/]";
        else if (part.startsWith('[') && part.size() > 1)
            pattern += "(?!/)" + (part[1] == '!' ? "[^" + part.mid(2) : part);
        else
            pattern += QRegularExpression::escape(part.startsWith('\\') ? part.mid(1) : part);
    }
    return pattern;
}

QString ignoreFileOf(const QString &folder)
{
    for (const char *name : {".amlignore", ".gitignore"}) {
        if (QFileInfo(folder + '/' + name).isFile())
            return name;
    }
    return {};
}

} // namespace

IgnoreRules::IgnoreRules(const QString &text, QString fileName) : m_fileName(std::move(fileName))
{
    static const QRegularExpression trailingBlanks(R"((?<!\\)[ \t]+$)");
    for (QString glob : text.split('\n')) {
        glob.remove(trailingBlanks);
        if (glob.isEmpty() || glob.startsWith('#'))
            continue;
        Rule rule{.text = glob, .keeps = glob.startsWith('!'), .foldersOnly = glob.endsWith('/')};
        glob = glob.mid(rule.keeps).chopped(rule.foldersOnly);
        const QString start = glob.contains('/') ? "^" : "(?:^|/)";
        rule.pattern = QRegularExpression(start + globToPattern(glob.mid(glob.startsWith('/'))) + "\\z");
        if (rule.pattern.isValid())
            m_rules << rule;
    }
}

IgnoreRules IgnoreRules::ofFolder(const QString &folder)
{
    const QString name = ignoreFileOf(folder);
    return name.isEmpty() ? IgnoreRules() : IgnoreRules(readText(folder + '/' + name), name);
}

QString IgnoreRules::patternFor(const QString &path)
{
    static const QRegularExpression special(R"(([*?\[\\]| $))");
    return '/' + QString(path).replace(special, R"(\\1)");
}

void IgnoreRules::append(const QString &folder, const QString &line)
{
    const QString current = ignoreFileOf(folder);
    QString text = current.isEmpty() ? QString() : readText(folder + '/' + current);
    if (!text.isEmpty() && !text.endsWith('\n'))
        text += '\n';
    writeFile(folder + "/.amlignore", (text + line + '\n').toUtf8());
}

const IgnoreRules::Rule *IgnoreRules::match(const QString &path, bool isFolder) const
{
    const auto rule = std::find_if(m_rules.crbegin(), m_rules.crend(), [&](const Rule &each) {
        return (isFolder || !each.foldersOnly) && each.pattern.match(path).hasMatch();
    });
    return rule == m_rules.crend() ? nullptr : &*rule;
}

} // namespace trainyard
