#pragma once

#include <QRegularExpression>

namespace trainyard {

/// Git's patterns, from the one file that Azure's SDK reads: the folder's `.amlignore`, or else its `.gitignore`.
class IgnoreRules
{
public:
    struct Rule
    {
        QString text;
        QRegularExpression pattern;
        bool keeps = false;
        bool foldersOnly = false;
    };

    IgnoreRules() = default;
    IgnoreRules(const QString &text, QString fileName);

    static IgnoreRules ofFolder(const QString &folder);
    /// A pattern for exactly this relative path.
    static QString patternFor(const QString &path);
    /// Adds a line to `.amlignore`. A new one starts as a copy of `.gitignore`, which it replaces for uploads.
    static void append(const QString &folder, const QString &line);

    /// The last rule that matches the path itself. Its parents are the caller's concern.
    const Rule *match(const QString &path, bool isFolder) const;
    QString fileName() const { return m_fileName; }

private:
    QList<Rule> m_rules;
    QString m_fileName;
};

} // namespace trainyard
