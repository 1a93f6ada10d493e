#include "manual.h"

#include "models/base/files.h"
#include "models/base/tr.h"
#include "models/items/list_model.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table.h"

#include <QHeaderView>
#include <QRegularExpression>
#include <QTextBrowser>
#include <QTextTable>

namespace trainyard {

static QString textOf(const QString &page)
{
    static const QRegularExpression screenshot(R"(!\[.*\n)"); // The window itself is right there.
    return readText(":/docs/" + page).remove(screenshot);
}

static void showPage(QTextBrowser &browser, const QString &page)
{
    browser.setMarkdown(textOf(page));
    for (QTextBlock block = browser.document()->begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();

        const bool isPart = QTextCursor(block).currentTable() || format.hasProperty(QTextFormat::BlockCodeLanguage);
        format.setTopMargin(isPart ? 0 : format.headingLevel() > 1 ? 20 : 8);
        format.setBottomMargin(isPart ? 0 : 8);
        format.setNonBreakableLines(false);
        QTextCursor(block).setBlockFormat(format);
    }
    for (QTextFrame *frame : browser.document()->rootFrame()->childFrames()) {
        QTextTableFormat format = frame->frameFormat().toTableFormat();
        format.setBorderCollapse(true);
        format.setBorder(1);
        format.setBorderBrush(theme().border);
        format.setCellPadding(6);
        format.setTopMargin(8);
        format.setBottomMargin(8);
        frame->setFrameFormat(format);
    }
}

void openManual(QWidget *parent)
{
    const auto title = [](const QString &page) { return Cell{textOf(page).section('\n', 0, 0).mid(2)}; };
    auto *pages = new ListModel<QString>({{{}, title}}, std::identity(), nullptr);
    pages->setItems({"jobs.md", "monitoring.md", "azure.md", "this-computer.md", "command-line.md", "sdk-v1.md",
                     "reliability.md", "performance.md"});
    auto *list = new Table(Tr::tr("Pages"), pages);
    pages->setParent(list);
    list->horizontalHeader()->hide();
    list->setFixedWidth(210);
    auto *browser = named(Tr::tr("Page"), new QTextBrowser);
    browser->setFrameShape(QFrame::NoFrame);
    browser->setOpenLinks(false);
    browser->viewport()->setAutoFillBackground(false);
    QObject::connect(list, &Table::selectionEdited, browser, [list, pages, browser] {
        for (const int row : list->selectedRowNumbers())
            showPage(*browser, pages->at(row));
    });
    QObject::connect(browser, &QTextBrowser::anchorClicked, list, [list](const QUrl &link) {
        if (!link.path().isEmpty())
            list->selectKey(link.path());
    });
    list->selectFirstIfNone();
    openDialog(parent, Tr::tr("Manual"), row({list, {browser, 1}}, 16), {1040, 720});
}

} // namespace trainyard
