#include "sections.h"

#include "models/base/tr.h"
#include "models/job/command.h"
#include "models/job/snapshot.h"
#include "ui/widgets/button.h"
#include "ui/widgets/form.h"
#include "ui/widgets/label.h"
#include "ui/widgets/table.h"
#include "upload_preview.h"

#include <QCompleter>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QStringListModel>

namespace trainyard {
namespace {

/// Offers the job's inputs and outputs as `${{` is typed.
class PlaceholderCompleter : public QCompleter
{
public:
    PlaceholderCompleter(FormBinder &form, TextBox *editor)
        : QCompleter(editor)
        , m_form(form)
        , m_editor(editor)
        , m_choices(new QStringListModel(this))
    {
        setModel(m_choices);
        setWidget(editor);
        setFilterMode(Qt::MatchContains);
        popup()->setItemDelegate(new CellDelegate(this));
        connect(editor, &TextBox::edited, this, [this] { offer(); });
        connect(this, qOverload<const QString &>(&QCompleter::activated), this, [this](const QString &expression) {
            QTextCursor cursor = m_editor->textCursor();
            cursor.movePosition(QTextCursor::Left, QTextCursor::KeepAnchor, int(typed().capturedLength()));
            cursor.insertText(placeholderFor(expression));
        });
    }

protected:
    // The editor would take these keys for itself.
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
        if ((key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Tab) || watched != popup())
            return QCompleter::eventFilter(watched, event);
        popup()->hide();
        emit activated(popup()->currentIndex().data().toString());
        return true;
    }

private:
    QRegularExpressionMatch typed() const
    {
        static const QRegularExpression opening(R"(\$\{\{\s*([\w.]*)\z)");
        return opening.match(m_editor->text().left(m_editor->textCursor().position()));
    }

    void offer()
    {
        static const QRegularExpression closing(R"(^[\w.]*\s*\}\})");
        m_choices->setStringList(definedExpressions(m_form.job()));
        setCompletionPrefix(typed().captured(1));
        if (!typed().hasMatch() || completionCount() == 0
            || m_editor->text().mid(m_editor->textCursor().position()).contains(closing))
            return popup()->hide();
        QRect place = m_editor->cursorRect();
        place.setWidth(240);
        complete(place);
        popup()->setCurrentIndex(completionModel()->index(0, 0));
    }

    FormBinder &m_form;
    TextBox *m_editor;
    QStringListModel *m_choices;
};

/// "42 files, 318 kB", leading to the upload preview.
class UploadSummary : public Button
{
public:
    explicit UploadSummary(FormBinder &form) : Button({}, {}, Look::Link)
    {
        setAccessibleName(Tr::tr("Upload preview"));
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        hide();
        onClick([this, &form] { openUploadPreview(form, this, "code"); });
        connect(&form, &FormBinder::findingsChanged, this, [this, &form] {
            const QString folder = form.job().localPath("code");
            if (folder.isEmpty()) {
                m_scanning.stop();
                return hide();
            }
            m_scanning.start([folder](const std::stop_token &stop) { return Snapshot::scan(folder, stop).summary(); },
                             [this](const QString &summary) {
                                 setLabel(summary);
                                 show();
                             },
                             [this](const Error &) { hide(); }); // The checks say why.
        });
    }

private:
    Task m_scanning;
};

} // namespace

QWidget *runNamesRow(FormBinder &form)
{
    Combo *experiment = form.combo(Tr::tr("Experiment"), "experiment_name", {}, Combo::Typing::On);
    experiment->lineEdit()->setPlaceholderText("Default");
    RunList &runs = form.shell().session().runs();
    const auto offerExperiments = [experiment, &runs] {
        QMap<QString, Combo::Option> options;
        for (const RunPtr &run : experiment->hasFocus() ? QList<RunPtr>() : runs.runs()) {
            if (!options.contains(run->experiment))
                options.insert(run->experiment, {run->experiment});
        }
        if (!options.isEmpty())
            experiment->setOptions(options.values());
    };
    QObject::connect(&runs, &RunList::changed, experiment, offerExperiments);
    offerExperiments();

    return form.row(Tr::tr("Experiment"),
                    {{experiment, 1},
                     new Label(Tr::tr("Run name"), Tone::Muted),
                     {form.line(Tr::tr("Run name"), "display_name"), 1}},
                    {"experiment_name", "display_name"});
}

QWidget *codeSection(StepBinder &form)
{
    QWidget *names = runNamesRow(form.whole());
    TextBox *command = form.text(Tr::tr("Command"), "command", 1, 8);
    command->setPlaceholderText("python train.py --data ${{inputs.data}}");
    new PlaceholderCompleter(form, command);
    QWidget *commandRow = form.row(Tr::tr("Command"), {{command, 1}}, {"command"});
    QWidget *all = section(
        Tr::tr("Code"), {names,
                         form.row(Tr::tr("Folder"),
                                  {{form.line(Tr::tr("Code folder"), "code", Tr::tr("The folder with your script")), 1},
                                   new UploadSummary(form),
                                   form.chooser("code", PathKind::Folder, Tr::tr("Choose the code folder"))},
                                  {"code"}),
                         commandRow});
    form.showIf(names, [&form] { return !form.job().isStep; });
    form.showIf(commandRow, [&form] { return form.job().kind() != Job::Kind::Parallel; });
    return all;
}

} // namespace trainyard
