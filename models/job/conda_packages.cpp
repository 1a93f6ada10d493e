#include "conda_packages.h"

#include <QRegularExpression>

namespace trainyard {

CondaPackages CondaPackages::of(const Node &conda)
{
    CondaPackages packages;
    for (const Node &dependency : conda.at("dependencies").children) {
        if (dependency.isScalar() && dependency.text != "pip")
            packages.conda << dependency.text;
        for (const Node &package : dependency.at("pip").children)
            packages.pip << package.text;
    }
    return packages;
}

QStringList CondaPackages::split(const QString &typed)
{
    static const QRegularExpression package(
        R"((?:(?:-[a-z]|--\S*(?:url|links|host|binary))\s+)?(?:\[[^\]]*\]|\s*[<>=!~@]+\s*|,(?=\s*[<>=!~])|[^\s,])+)");
    QStringList packages;
    for (const QRegularExpressionMatch &match : package.globalMatch(typed))
        packages << match.captured().trimmed();
    return packages;
}

Node CondaPackages::appliedTo(Node file) const
{
    if (conda.isEmpty() && pip.isEmpty())
        return {};
    Node dependencies = Node::list(conda);
    if (!pip.isEmpty()) {
        static const QRegularExpression pipItself(R"(^pip\b(?!-))");
        if (conda.indexOf(pipItself) < 0)
            dependencies.children.push_back(Node::scalar("pip"));
        dependencies.children.emplace_back().ensure("pip").assign(Node::list(pip));
    }
    if (!file.isMap())
        file.ensure("channels").assign(Node::list({"conda-forge"}));
    file.ensure("dependencies").assign(dependencies);
    return file;
}

} // namespace trainyard
