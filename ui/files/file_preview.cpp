#include "file_preview.h"

#include "models/base/csv.h"
#include "models/base/text.h"
#include "models/items/list_model.h"
#include "ui/widgets/editors.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/table.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QScrollArea>
#include <QTextStream>

namespace trainyard {

constexpr qint64 textBytes = 64 << 10;
constexpr qint64 imageBytes = 16 << 20;
constexpr qsizetype mostRows = 500;
constexpr qsizetype longestLine = 2000;

FilePreview::FilePreview()
    : m_title((new Label({}, Tone::Text, Font::Strong))->eliding())
    , m_size(new Label({}, Tone::Muted, Font::Small))
    , m_slot(column({}))
    , m_state(new StateView(boxed(m_slot)))
{
    setAccessibleName(tr("Preview"));
    setLayout(column(
        {new Surface(Surface::Kind::Card, column({row({{m_title, 1}, m_size}), {m_state, 1}}, 8, {12, 12, 12, 12}))}));
    showNothing();
}

void FilePreview::showNothing()
{
    m_task.stop();
    m_title->clear();
    m_size->clear();
    m_state->showMessage("file", tr("Select a file to preview it."));
}

void FilePreview::showFile(const QString &name, const Source &source)
{
    m_title->setText(name);
    m_size->clear();
    m_state->showLoading();
    m_task.start(
        [source, suffix = QFileInfo(name).suffix().toLower()](const std::stop_token &stop) {
            return read(source(stop), suffix, stop);
        },
        [this](const Content &content) { showContent(content); },
        [this, name, source](const Error &error) { m_state->showError(error, [=, this] { showFile(name, source); }); });
}

FilePreview::Content FilePreview::read(const StoredFile &file, const QString &suffix, const std::stop_token &stop)
{
    // An SVG could pull in other files, so it is shown as the text that it is.
    const bool isImage = QStringList{"png", "jpg", "jpeg", "gif", "bmp", "webp"}.contains(suffix);
    const StoredFile::Piece piece = file.read(0, isImage && file.size <= imageBytes ? imageBytes : textBytes, stop);
    Content content{piece.fileSize, piece.bytes.size() < piece.fileSize};
    if (isImage) {
        content.image = content.isCut ? QImage() : QImage::fromData(piece.bytes);
        if (content.image.width() > 480)
            content.image = content.image.scaledToWidth(480, Qt::SmoothTransformation);
        return content;
    }
    QString text = QTextStream(piece.bytes).readAll();
    if (text.contains(QChar::Null))
        return content;
    if (const qsizetype lastBreak = text.lastIndexOf('\n'); content.isCut && lastBreak > 0)
        text.truncate(lastBreak);
    if (suffix == "csv" || suffix == "tsv")
        content.rows = parseCsv(text, mostRows);
    if (const QJsonDocument json = suffix == "json" && text.trimmed().count('\n') == 0
                                       ? QJsonDocument::fromJson(text.toUtf8())
                                       : QJsonDocument();
        !json.isNull())
        text = json.toJson();
    QStringList lines = text.split('\n');
    for (QString &line : lines)
        line = line.size() > longestLine ? line.left(longestLine) + " …" : line;
    content.text = lines.join('\n');
    return content;
}

void FilePreview::showContent(const Content &content)
{
    const bool isPartial = (content.isCut && !content.text.isEmpty()) || content.rows.size() == mostRows;
    m_size->setText(isPartial ? tr("The start of %1").arg(formatBytes(content.fileSize))
                              : formatBytes(content.fileSize));
    clearLayout(m_slot);
    if (content.text.contains(QChar::ReplacementCharacter))
        m_slot->addWidget(
            (new Label(
                 tr("The file is not all UTF-8, so some letters show as %1.").arg(QChar(QChar::ReplacementCharacter)),
                 Tone::Warning, Font::Small))
                ->wrapping());
    if (!content.image.isNull()) {
        auto *picture = named(tr("Image"), new Label);
        picture->setAlignment(Qt::AlignCenter);
        picture->setPixmap(QPixmap::fromImage(content.image));
        m_slot->addWidget(scrolling(picture));
    } else if (!content.rows.isEmpty()) {
        QStringList titles = content.rows.first();
        titles.resize(std::ranges::max(content.rows, {}, &QStringList::size).size());
        auto *model = textTableModel(titles, nullptr);
        model->setItems(content.rows.mid(1));
        auto *table = new Table(tr("Rows"), model);
        model->setParent(table);
        m_slot->addWidget(table);
    } else if (!content.text.isEmpty()) {
        auto *text = new TextBox(tr("Text"));
        text->setReadOnly(true);
        text->setFrameShape(QFrame::NoFrame);
        text->setLineWrapMode(QPlainTextEdit::NoWrap);
        text->showText(content.text);
        m_slot->addWidget(text);
    } else {
        return m_state->showMessage("file", content.fileSize == 0 ? tr("The file is empty.")
                                                                  : tr("There is no preview of this file."));
    }
    m_state->showContent();
}

} // namespace trainyard
