#pragma once

#include "job_draft.h"
#include "models/job/finding.h"
#include "ui/shell/shell.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/layouts.h"

namespace trainyard {

/// A field's key. For a row of a list it is looked up each time, since the row's name can change.
struct Key
{
    Key(const char *dotted) : Key(KeyPath(dotted)) {}
    Key(const KeyPath &path) : get([path] { return path; }) {}
    explicit Key(std::function<KeyPath()> lookUp) : get(std::move(lookUp)) {}

    Key operator/(const QString &child) const
    {
        return Key([parent = get, child] { return parent() / child; });
    }

    std::function<KeyPath()> get;
};

/// The choices that a field's description offers, after one for no value if that has a label.
QList<Combo::Option> choicesOf(const KeyPath &key, const QString &unsetLabel = {});

/// Makes widgets that show a field of the draft, write to it, and carry its findings.
class FormBinder : public QObject
{
    Q_OBJECT

public:
    explicit FormBinder(Shell &shell);

    Shell &shell() const { return m_shell; }
    Workspace &workspace() const { return *m_workspace; }
    virtual const Job &job() const { return m_shell.draft().job(); }
    virtual const ComputeCatalogue &catalogue() const { return m_catalogue; }
    void setText(const KeyPath &key, const QString &text);
    void edit(const std::function<void(Job &)> &change, const QString &topic = {}) { apply(change, topic); }

    /// Calls `show` now, and whenever the draft or the catalogue changes.
    void watch(QObject *owner, const std::function<void()> &show);
    void showIf(QWidget *widget, const std::function<bool()> &condition);

    QLineEdit *line(const QString &name, const Key &key, const QString &placeholder = {}, Font font = Font::Body);
    QLineEdit *number(const QString &name, const Key &key, const QString &placeholder);
    TextBox *text(const QString &name, const Key &key, int leastLines, int mostLines);
    Combo *combo(const QString &name, const Key &key, const QList<Combo::Option> &options, Combo::Typing typing);
    /// The field's first choice stands for no value.
    Combo *choice(const QString &name, const Key &key);
    QWidget *chooser(const Key &key, PathKind kind, const QString &title);
    void choosePathFor(QWidget *parent, const KeyPath &key, PathKind kind, const QString &title);

    /// For a widget that reads and writes its field by itself: marks it, and gives it the draft's undo.
    template <typename Widget>
    Widget *adopt(Widget *widget, const Key &key)
    {
        adoptWidget(widget, key);
        return widget;
    }
    /// `content`, with the most pressing finding about any of the keys below it.
    QWidget *withMessage(QWidget *content, const QList<Key> &keys, int indent);
    QWidget *row(const QString &label, const QList<LayoutItem> &fields, const QList<Key> &keys = {});

    const Findings &findings() const { return m_findings; }
    void setFindings(const Findings &findings);
    void reveal(const KeyPath &field) { emit revealRequested(field); }
    void refreshCatalogue();
    /// Has `changed` tell of the draft and of the catalogue.
    void followDraft();

    /// Also for the text view, whose own undo would hide the draft's.
    bool eventFilter(QObject *watched, QEvent *event) override;

signals:
    void changed();
    /// A fix has changed something that the checks read.
    void diskChanged();
    void findingsChanged();
    /// A folded section that holds the widget should open.
    void attentionWanted(const QWidget *widget);
    void revealRequested(const trainyard::KeyPath &field);

protected:
    virtual void apply(const std::function<void(Job &)> &change, const QString &topic);

private:
    void adoptWidget(QWidget *widget, const Key &key);
    const Finding *problemAt(const QList<Key> &keys, bool withChildren) const;

    Shell &m_shell;
    const WorkspacePtr m_workspace;
    ComputeCatalogue m_catalogue;
    Findings m_findings;
    Task m_loading;
};

} // namespace trainyard
