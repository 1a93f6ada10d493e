#include "form_binder.h"

#include "app/core/live/catalogue.h"
#include "models/base/files.h"
#include "models/job/fields.h"
#include "ui/theme/style.h"
#include "ui/widgets/button.h"
#include "ui/widgets/form.h"
#include "ui/widgets/label.h"

#include <QDir>
#include <QKeyEvent>

namespace trainyard {

static Tone toneOf(const Finding *problem)
{
    return !problem ? Tone::Text : problem->blocks() ? Tone::Danger : Tone::Warning;
}

QList<Combo::Option> choicesOf(const KeyPath &key, const QString &unsetLabel)
{
    QList<Combo::Option> options;
    for (const Choice &each : QList<Choice>{{.label = unsetLabel}} + fieldAt(key)->choices) {
        if (!each.label.isEmpty())
            options.append({each.yaml, each.label});
    }
    return options;
}

FormBinder::FormBinder(Shell &shell) : m_shell(shell), m_workspace(shell.session().workspace()) {}

void FormBinder::followDraft()
{
    connect(&m_shell.draft(), &JobDraft::changed, this, &FormBinder::changed);
    connect(&m_shell.session().activities(), &Activities::ended, this, [this] { refreshCatalogue(); });
}

void FormBinder::apply(const std::function<void(Job &)> &change, const QString &topic)
{
    m_shell.draft().edit(change, topic);
}

void FormBinder::refreshCatalogue()
{
    fetchCatalogue(m_loading, m_workspace,
                   [this](const ComputeCatalogue &catalogue) {
                       m_catalogue = catalogue;
                       emit changed();
                   },
                   {});
}

void FormBinder::setText(const KeyPath &key, const QString &text)
{
    edit([&](Job &job) { job.setText(key, text); }, key.toString());
}

void FormBinder::watch(QObject *owner, const std::function<void()> &show)
{
    connect(this, &FormBinder::changed, owner, show);
    show();
}

void FormBinder::showIf(QWidget *widget, const std::function<bool()> &condition)
{
    watch(widget, [widget, condition] {
        if (const bool isWanted = condition(); !isWanted || widget->parentWidget())
            widget->setVisible(isWanted);
    });
}

QLineEdit *FormBinder::line(const QString &name, const Key &key, const QString &placeholder, Font font)
{
    QLineEdit *edit = adopt(lineEdit(name, placeholder, font), key);
    connect(edit, &QLineEdit::textEdited, this, [this, key](const QString &text) { setText(key.get(), text); });
    watch(edit, [this, edit, key] { showText(*edit, job().text(key.get())); });
    return edit;
}

QLineEdit *FormBinder::number(const QString &name, const Key &key, const QString &placeholder)
{
    QLineEdit *edit = line(name, key, placeholder);
    edit->setFixedWidth(64);
    return edit;
}

TextBox *FormBinder::text(const QString &name, const Key &key, int leastLines, int mostLines)
{
    TextBox *box = adopt(new TextBox(name, leastLines, mostLines), key);
    connect(box, &TextBox::edited, this, [this, key](const QString &text) { setText(key.get(), text); });
    watch(box, [this, box, key] { box->showText(job().text(key.get())); });
    return box;
}

Combo *FormBinder::combo(const QString &name, const Key &key, const QList<Combo::Option> &options, Combo::Typing typing)
{
    Combo *box = adopt(new Combo(name, options, typing), key);
    connect(box, &Combo::edited, this, [this, key](const QString &value) { setText(key.get(), value); });
    watch(box, [this, box, key] { box->setValue(job().text(key.get())); });
    return box;
}

Combo *FormBinder::choice(const QString &name, const Key &key)
{
    const QList<Combo::Option> options = choicesOf(key.get());
    Combo *box = adopt(new Combo(name, options), key);
    connect(box, &Combo::edited, this, [this, key](const QString &value) { setText(key.get(), value); });
    watch(box, [this, box, key, unset = options.first().value] {
        const QString value = job().text(key.get()).toLower();
        box->setValue(value.isEmpty() ? unset : value);
    });
    return box;
}

void FormBinder::choosePathFor(QWidget *parent, const KeyPath &key, PathKind kind, const QString &title)
{
    const QString current = job().localPath(key);
    choosePath(parent, kind, title, current.isEmpty() ? job().folder : current, [this, key](const QString &path) {
        const bool isBelow = job().folder != QDir::homePath() && (path + '/').startsWith(job().folder + '/');
        edit([&](Job &changing) {
            changing.setText(key, isBelow ? QDir(changing.folder).relativeFilePath(path) : withTilde(path));
        });
    });
}

QWidget *FormBinder::chooser(const Key &key, PathKind kind, const QString &title)
{
    Button *button = named(title, new Button(tr("Choose…")));
    return button->onClick([=, this] { choosePathFor(button, key.get(), kind, title); });
}

const Finding *FormBinder::problemAt(const QList<Key> &keys, bool withChildren) const
{
    const auto found = std::ranges::find_if(m_findings, [&](const Finding &finding) {
        return finding.severity <= Finding::Severity::Warning && std::ranges::any_of(keys, [&](const Key &key) {
                   return withChildren ? finding.field.startsWith(key.get()) : finding.field == key.get();
               });
    });
    return found == m_findings.end() ? nullptr : &*found;
}

void FormBinder::adoptWidget(QWidget *widget, const Key &key)
{
    widget->installEventFilter(this);
    connect(this, &FormBinder::findingsChanged, widget,
            [this, widget, key] { Style::setFieldTone(widget, toneOf(problemAt({key}, false))); });
    connect(this, &FormBinder::revealRequested, widget, [this, widget, key](const KeyPath &field) {
        if (field != key.get())
            return;
        emit attentionWanted(widget);
        QTimer::singleShot(0, widget, qOverload<>(&QWidget::setFocus)); // Once its section has unfolded.
    });
}

QWidget *FormBinder::withMessage(QWidget *content, const QList<Key> &keys, int indent)
{
    Label *message = (new Label({}, Tone::Text, Font::Small))->wrapping();
    QWidget *both = boxed(column({content, message}, 4));
    message->setContentsMargins(indent, 0, 0, 0);
    message->hide();
    connect(this, &FormBinder::findingsChanged, message, [this, message, keys] {
        const Finding *problem = problemAt(keys, true);
        message->setTone(toneOf(problem));
        message->say(problem ? problem->message : QString());
        if (problem && problem->blocks())
            emit attentionWanted(message);
    });
    return both;
}

QWidget *FormBinder::row(const QString &label, const QList<LayoutItem> &fields, const QList<Key> &keys)
{
    return withMessage(formRow(label, fields), keys, 110);
}

void FormBinder::setFindings(const Findings &findings)
{
    m_findings = findings;
    emit findingsChanged();
}

bool FormBinder::eventFilter(QObject *, QEvent *event)
{
    if (event->type() != QEvent::ShortcutOverride)
        return false;
    const auto *press = static_cast<QKeyEvent *>(event);
    return press->matches(QKeySequence::Undo) || press->matches(QKeySequence::Redo)
           || (press->key() == Qt::Key_Return && press->modifiers() == Qt::ControlModifier);
}

} // namespace trainyard
