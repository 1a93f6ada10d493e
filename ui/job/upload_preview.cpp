#include "upload_preview.h"

#include "fixes.h"
#include "models/base/files.h"
#include "models/base/text.h"
#include "models/base/tr.h"
#include "models/items/list_model.h"
#include "models/job/ignore_rules.h"
#include "models/job/snapshot.h"
#include "ui/widgets/button.h"
#include "ui/widgets/label.h"
#include "ui/widgets/table.h"

namespace trainyard {
namespace {

struct Entry
{
    enum class Kind { Secret, LeftOut, Sent };

    Kind kind;
    QString path;
    qint64 size;
    QString note;
};

QList<Entry> entriesOf(const Snapshot &snapshot)
{
    QList<Entry> entries;
    for (const Snapshot::Exclusion &exclusion : snapshot.exclusions)
        entries.append({Entry::Kind::LeftOut, exclusion.path, -1, exclusion.reason});
    for (const Snapshot::File &file : snapshot.files)
        entries.append({file.likelySecret ? Entry::Kind::Secret : Entry::Kind::Sent, file.path, file.size,
                        file.likelySecret ? Tr::tr("Looks like a secret") : QString()});
    std::ranges::stable_sort(entries, {}, &Entry::kind);
    return entries;
}

QList<ListModel<Entry>::Column> entryColumns()
{
    const auto tone = [](const Entry &entry) {
        return std::array{Tone::Danger, Tone::Muted, Tone::Text}[size_t(entry.kind)];
    };
    return {{Tr::tr("File"),
             [tone](const Entry &entry) {
                 return Cell{entry.path,
                             {},
                             std::array{"triangle-alert", "circle-slash", "file"}[size_t(entry.kind)],
                             tone(entry),
                             tone(entry)};
             }},
            {Tr::tr("Size"),
             [](const Entry &entry) {
                 return Cell{.text = entry.size < 0 ? QString() : formatBytes(entry.size), .tone = Tone::Muted};
             },
             [](const Entry &entry) { return double(entry.size); }},
            {Tr::tr("Rule or reason"),
             [tone](const Entry &entry) { return Cell{.text = entry.note, .tone = tone(entry)}; }}};
}

class UploadPreview : public QWidget
{
public:
    UploadPreview(FormBinder &form, const KeyPath &field)
        : m_folder(form.job().localPath(field))
        , m_model(new ListModel<Entry>(entryColumns(), &Entry::path, this))
        , m_table(new Table(Tr::tr("Upload"), m_model, {90, 240}))
        , m_state(new StateView(m_table))
        , m_summary(new Label({}, Tone::Muted))
    {
        const auto addRule = [this, &form, field](const QString &prefix) {
            return [this, &form, field, prefix] {
                carryOut(form, this, field,
                         {{}, prefix + IgnoreRules::patternFor(selected()->path), Fix::Kind::IgnoreRule, m_folder});
            };
        };
        Button *leaveOut = (new Button(Tr::tr("Leave it out")))->onClick(addRule({}));
        Button *send = (new Button(Tr::tr("Send it")))->onClick(addRule("!"));
        const auto enable = [this, leaveOut, send] {
            leaveOut->setEnabled(selected() && selected()->kind != Entry::Kind::LeftOut);
            send->setEnabled(selected() && selected()->kind != Entry::Kind::Sent
                             && !('/' + selected()->path).endsWith("/.git/"));
        };
        QLineEdit *filter = searchField(Tr::tr("Filter files"), Tr::tr("Filter files"));
        setLayout(column({row({{(new Label(withTilde(m_folder), Tone::Text, Font::Heading))->eliding(), 1}, m_summary}),
                          filter,
                          {m_state, 1},
                          row({leaveOut,
                               send,
                               {(new Label(Tr::tr("Both add a line to .amlignore."), Tone::Muted))->eliding(), 1},
                               (new Button(Tr::tr("Close")))->onClick([this] { window()->close(); })})},
                         10));
        connect(filter, &QLineEdit::textChanged, m_model, [this](const QString &text) { m_model->setFilter(text); });
        connect(m_table, &Table::selectionEdited, this, enable);
        connect(m_model, &QAbstractItemModel::layoutChanged, this, enable);
        connect(&form, &FormBinder::diskChanged, this, [this] { scan(); });
        enable();
        scan();
    }

private:
    const Entry *selected() const
    {
        const QList<int> rows = m_table->selectedRowNumbers();
        return rows.isEmpty() ? nullptr : &m_model->at(rows.first());
    }

    void scan()
    {
        m_scanning.start(
            [folder = m_folder](const std::stop_token &stop) {
                const Snapshot snapshot = Snapshot::scan(folder, stop);
                return std::pair(snapshot.summary(), entriesOf(snapshot));
            },
            [this](const std::pair<QString, QList<Entry>> &result) {
                m_summary->setText(result.first);
                m_model->setItems(result.second);
                m_state->showContent();
            },
            [this](const Error &error) { m_state->showError(error, [this] { scan(); }); });
    }

    const QString m_folder;
    ListModel<Entry> *m_model;
    Table *m_table;
    StateView *m_state;
    Label *m_summary;
    Task m_scanning;
};

} // namespace

void openUploadPreview(FormBinder &form, QWidget *parent, const KeyPath &field)
{
    openDialog(parent, Tr::tr("Upload preview"), column({new UploadPreview(form, field)}), {760, 520});
}

} // namespace trainyard
