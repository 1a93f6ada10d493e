#include "style.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QPainter>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QStyleOption>

namespace trainyard {
namespace {

constexpr const char *toneProperty = "fieldTone";
constexpr int fieldHeight = 30;
constexpr int fieldPadding = 8;
constexpr int arrowWidth = 28;

bool showsFocus(const QStyleOption &option)
{
    return option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

void paintField(QPainter &painter, const QStyleOption &option, const QWidget *widget)
{
    const auto tone = Tone(widget ? widget->property(toneProperty).toInt() : 0);
    const QColor border = tone != Tone::Text                      ? theme().of(tone)
                          : option.state & QStyle::State_HasFocus ? theme().accent
                                                                  : theme().border;
    paintBox(painter, option.rect, theme().field, border);
    if (tone != Tone::Text && (option.state & QStyle::State_HasFocus))
        paintBox(painter, option.rect.adjusted(1, 1, -1, -1), {}, border, cornerRadius - 1);
}

void paintIcon(QPainter &painter, const QString &name, const QRect &area, Tone tone, int side = 14)
{
    iconFor(name, tone).paint(&painter, QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, area));
}

void paintMenuItem(QPainter &painter, const QStyleOptionMenuItem &item)
{
    if (item.menuItemType == QStyleOptionMenuItem::Separator)
        return painter.fillRect(item.rect.x(), item.rect.center().y(), item.rect.width(), 1, theme().border);
    const bool isEnabled = item.state & QStyle::State_Enabled;
    if (isEnabled && (item.state & QStyle::State_Selected))
        paintBox(painter, item.rect, theme().selected, {}, 4);
    painter.setOpacity(isEnabled ? 1 : disabledOpacity);
    const bool hasGutter = item.menuHasCheckableItems || item.maxIconWidth > 0;
    const QRect gutter(item.rect.x() + 8, item.rect.y(), 16, item.rect.height());
    (item.checked ? iconFor("check", Tone::Accent) : item.icon).paint(&painter, gutter);
    const QRect text = item.rect.adjusted(hasGutter ? 32 : 10, 0, -10, 0);
    painter.setPen(isEnabled ? theme().text : theme().muted);
    painter.drawText(text, Qt::AlignVCenter | Qt::TextHideMnemonic | Qt::TextShowMnemonic,
                     item.text.section('\t', 0, 0));
    painter.setPen(theme().muted);
    painter.drawText(text, Qt::AlignVCenter | Qt::AlignRight, item.text.section('\t', 1));
    if (item.menuItemType == QStyleOptionMenuItem::SubMenu)
        paintIcon(painter, "chevron-right", {text.right() - 12, text.y(), 16, text.height()}, Tone::Muted);
}

void paintMenuBarPart(QPainter &painter, const QStyleOptionMenuItem &item)
{
    painter.fillRect(item.rect, theme().panel);
    painter.fillRect(item.rect.x(), item.menuRect.bottom(), item.rect.width(), 1, theme().border);
    if (item.state & QStyle::State_Selected)
        paintBox(painter, item.rect.adjusted(0, 2, 0, -3), theme().selected, {}, 4);
    painter.setPen(theme().text);
    painter.drawText(item.rect.adjusted(0, 0, 0, -1), Qt::AlignCenter | Qt::TextHideMnemonic | Qt::TextShowMnemonic,
                     item.text);
}

void paintHeader(QPainter &painter, const QStyleOptionHeader &header)
{
    const QRect area = header.rect.adjusted(10, 0, -10, 0);
    painter.setFont(fontFor(Font::Small));
    painter.setPen(theme().muted);
    QRect text;
    painter.drawText(area, int(header.textAlignment) | Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(header.text, Qt::ElideRight, area.width()), &text);
    if (header.sortIndicator != QStyleOptionHeader::None) {
        const int x = header.textAlignment & Qt::AlignRight ? text.left() - 16 : text.right() + 2;
        paintIcon(painter, header.sortIndicator == QStyleOptionHeader::SortUp ? "chevron-down" : "chevron-up",
                  {x, area.y(), 14, area.height()}, Tone::Muted, 12);
    }
}

void paintTab(QPainter &painter, const QStyleOptionTab &tab)
{
    const bool isCurrent = tab.state & QStyle::State_Selected;
    const QRect area = tab.rect.adjusted(0, 0, -16, 0);
    painter.setPen(isCurrent || (tab.state & QStyle::State_MouseOver) ? theme().text : theme().muted);
    painter.drawText(area.adjusted(0, 0, 0, -2), Qt::AlignCenter, tab.text);
    if (isCurrent)
        painter.fillRect(area.x(), area.bottom() - 1, area.width(), 2, theme().accent);
    if (showsFocus(tab))
        paintBox(painter, area.adjusted(0, 3, 0, -5), {}, theme().accent, 4);
}

void paintProgress(QPainter &painter, const QStyleOptionProgressBar &bar)
{
    QRectF track(bar.rect.x(), bar.rect.center().y() - 1, bar.rect.width(), 4);
    paintBox(painter, track, theme().border, {}, 2);
    track.setWidth(track.width() * std::max(0, bar.progress) / std::max(1, bar.maximum));
    paintBox(painter, track, theme().accent, {}, 2);
}

} // namespace

void Style::setFieldTone(QWidget *field, Tone tone)
{
    field->setProperty(toneProperty, int(tone));
    field->update();
}

void Style::polish(QWidget *widget)
{
    QProxyStyle::polish(widget);
    if (qobject_cast<QScrollBar *>(widget))
        widget->setAttribute(Qt::WA_OpaquePaintEvent, false);
    if (auto *editor = qobject_cast<QPlainTextEdit *>(widget))
        editor->viewport()->setAutoFillBackground(false);
}

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption *option, QPainter *painter,
                          const QWidget *widget) const
{
    switch (element) {
    case PE_PanelLineEdit:
        if (const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option); frame && frame->lineWidth > 0)
            paintField(*painter, *option, widget);
        return;
    case PE_Frame:
        return qobject_cast<const QPlainTextEdit *>(widget) ? paintField(*painter, *option, widget)
                                                            : paintBox(*painter, option->rect, {}, theme().border, 0);
    case PE_PanelButtonCommand:
        return paintBox(*painter, option->rect, option->state & State_MouseOver ? theme().hover : theme().card,
                        showsFocus(*option) ? theme().accent : theme().border);
    case PE_PanelMenu:
    case PE_PanelTipLabel:
        return paintBox(*painter, option->rect, theme().card, theme().border, 0);
    case PE_IndicatorCheckBox: {
        const bool isOn = option->state & State_On;
        paintBox(*painter, option->rect, isOn ? theme().accent : theme().field,
                 showsFocus(*option) ? theme().text
                 : isOn              ? theme().accent
                                     : theme().muted,
                 4);
        return paintIcon(*painter, isOn ? "check" : "", option->rect, Tone::OnAccent, 12);
    }
    case PE_FrameTabBarBase:
        return painter->fillRect(0, widget->height() - 1, widget->width(), 1, theme().border);
    case PE_PanelItemViewRow:
    case PE_PanelScrollAreaCorner:
    case PE_FrameMenu:
    case PE_FrameFocusRect:
    case PE_FrameStatusBarItem:
        return;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void Style::drawControl(ControlElement element, const QStyleOption *option, QPainter *painter,
                        const QWidget *widget) const
{
    painter->save();
    if (element == CE_Header || element == CE_HeaderEmptyArea)
        painter->fillRect(option->rect.x(), option->rect.bottom(), option->rect.width(), 1, theme().border);
    if (const auto *item = qstyleoption_cast<const QStyleOptionMenuItem *>(option); item && element == CE_MenuItem)
        paintMenuItem(*painter, *item);
    else if (item && (element == CE_MenuBarItem || element == CE_MenuBarEmptyArea))
        paintMenuBarPart(*painter, *item);
    else if (const auto *header = qstyleoption_cast<const QStyleOptionHeader *>(option); header && element == CE_Header)
        paintHeader(*painter, *header);
    else if (const auto *tab = qstyleoption_cast<const QStyleOptionTab *>(option); tab && element == CE_TabBarTab)
        paintTab(*painter, *tab);
    else if (const auto *bar = qstyleoption_cast<const QStyleOptionProgressBar *>(option);
             bar && element == CE_ProgressBar)
        paintProgress(*painter, *bar);
    else if (element != CE_Splitter && element != CE_HeaderEmptyArea && element != CE_MenuEmptyArea)
        QProxyStyle::drawControl(element, option, painter, widget);
    painter->restore();
}

void Style::drawComplexControl(ComplexControl control, const QStyleOptionComplex *option, QPainter *painter,
                               const QWidget *widget) const
{
    if (control == CC_ComboBox) {
        paintField(*painter, *option, widget);
        paintIcon(*painter, "chevron-down", subControlRect(control, option, SC_ComboBoxArrow, widget), Tone::Muted);
    } else if (control == CC_ScrollBar) {
        QColor colour = theme().muted;
        colour.setAlpha(option->state & (State_MouseOver | State_Sunken) ? 170 : 80);
        const auto *bar = static_cast<const QStyleOptionSlider *>(option);
        if (bar->maximum > bar->minimum)
            paintBox(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                     colour, {}, 3);
    } else if (control == CC_Slider) {
        const QPointF handle = QRectF(subControlRect(control, option, SC_SliderHandle, widget)).center();
        paintBox(*painter, QRectF(2, handle.y() - 2, option->rect.width() - 4, 4), theme().border, {}, 2);
        paintBox(*painter, QRectF(2, handle.y() - 2, handle.x(), 4), theme().accent, {}, 2);
        paintBox(*painter, QRectF(handle.x() - 7, handle.y() - 7, 14, 14), theme().accent,
                 showsFocus(*option) ? theme().text : QColor(), 7);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption *option, const QSize &size,
                              const QWidget *widget) const
{
    const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
    switch (type) {
    case CT_LineEdit:
    case CT_PushButton:
        return {usual.width(), fieldHeight};
    case CT_ComboBox:
        return {size.width() + arrowWidth + fieldPadding + 4, fieldHeight};
    case CT_TabBarTab:
        return {option->fontMetrics.horizontalAdvance(static_cast<const QStyleOptionTab *>(option)->text) + 22, 36};
    case CT_HeaderSection:
        return {usual.width(), standardRowHeight};
    case CT_MenuBarItem:
        return {size.width() + 20, 26};
    case CT_MenuItem:
        return {usual.width() + 24,
                static_cast<const QStyleOptionMenuItem *>(option)->menuItemType == QStyleOptionMenuItem::Separator
                    ? 9
                    : 28};
    default:
        return usual;
    }
}

QRect Style::subElementRect(SubElement element, const QStyleOption *option, const QWidget *widget) const
{
    const auto *frame = qstyleoption_cast<const QStyleOptionFrame *>(option);
    if (element == SE_LineEditContents && frame && frame->lineWidth > 0)
        return option->rect.adjusted(fieldPadding, 1, -fieldPadding, -1);
    return QProxyStyle::subElementRect(element, option, widget);
}

QRect Style::subControlRect(ComplexControl control, const QStyleOptionComplex *option, SubControl part,
                            const QWidget *widget) const
{
    const QRect &all = option->rect;
    if (control == CC_ComboBox && part == SC_ComboBoxArrow)
        return {all.right() - arrowWidth, all.y(), arrowWidth, all.height()};
    if (control == CC_ComboBox && part == SC_ComboBoxEditField)
        return all.adjusted(fieldPadding, 1, -arrowWidth, -1);
    if (control != CC_ScrollBar)
        return QProxyStyle::subControlRect(control, option, part, widget);

    // No arrow buttons: the groove is the whole bar.
    const auto *bar = static_cast<const QStyleOptionSlider *>(option);
    const bool isVertical = bar->orientation == Qt::Vertical;
    const int length = isVertical ? all.height() : all.width();
    const auto handle = int(
        std::clamp<qint64>(qint64(length) * bar->pageStep / (qint64(bar->maximum) - bar->minimum + bar->pageStep + 1),
                           std::min(32, length), length));
    const int start = sliderPositionFromValue(bar->minimum, bar->maximum, bar->sliderPosition, length - handle);
    const auto span = [&](int from, int to) {
        return isVertical ? QRect(0, from, all.width(), to - from) : QRect(from, 0, to - from, all.height());
    };
    return part == SC_ScrollBarGroove    ? all
           : part == SC_ScrollBarSlider  ? span(start, start + handle)
           : part == SC_ScrollBarSubPage ? span(0, start)
           : part == SC_ScrollBarAddPage ? span(start + handle, length)
                                         : QRect();
}

int Style::pixelMetric(PixelMetric metric, const QStyleOption *option, const QWidget *widget) const
{
    static const QHash<int, int> metrics{
        {PM_ScrollBarExtent, 10}, {PM_SplitterWidth, 12},    {PM_MenuHMargin, 4},      {PM_MenuVMargin, 4},
        {PM_MenuPanelWidth, 1},   {PM_IndicatorWidth, 16},   {PM_IndicatorHeight, 16}, {PM_ToolTipLabelFrameWidth, 6},
        {PM_SmallIconSize, 16},   {PM_ListViewIconSize, 16}, {PM_MenuBarHMargin, 8},   {PM_MenuBarItemSpacing, 0}};
    return metrics.contains(metric) ? metrics[metric] : QProxyStyle::pixelMetric(metric, option, widget);
}

int Style::styleHint(StyleHint hint, const QStyleOption *option, const QWidget *widget, QStyleHintReturn *data) const
{
    static const QHash<int, int> hints{{SH_ComboBox_Popup, 0},
                                       {SH_Menu_Scrollable, 1},
                                       {SH_EtchDisabledText, 0},
                                       {SH_UnderlineShortcut, 0},
                                       {SH_DialogButtonBox_ButtonsHaveIcons, 0},
                                       {SH_ItemView_ActivateItemOnSingleClick, 0},
                                       {SH_ComboBox_AllowWheelScrolling, 0},
                                       {SH_ScrollBar_Transient, 0}};
    return hints.contains(hint) ? hints[hint] : QProxyStyle::styleHint(hint, option, widget, data);
}

QIcon Style::standardIcon(StandardPixmap icon, const QStyleOption *option, const QWidget *widget) const
{
    // All but the first are for the file dialog, where the desktop offers none of its own.
    static const QHash<int, QString> names{{SP_LineEditClearButton, "x"},
                                           {SP_ArrowBack, "chevron-left"},
                                           {SP_ArrowForward, "chevron-right"},
                                           {SP_FileDialogToParent, "chevron-up"},
                                           {SP_FileDialogNewFolder, "plus"},
                                           {SP_FileDialogListView, "layout-grid"},
                                           {SP_FileDialogDetailedView, "list-tree"},
                                           {SP_ComputerIcon, "laptop"},
                                           {SP_DriveHDIcon, "server"},
                                           {SP_DirHomeIcon, "folder"},
                                           {SP_DirIcon, "folder"},
                                           {SP_DirLinkIcon, "folder"},
                                           {SP_FileIcon, "file"},
                                           {SP_FileLinkIcon, "file"}};
    return names.contains(icon) ? iconFor(names[icon], Tone::Muted) : QProxyStyle::standardIcon(icon, option, widget);
}

} // namespace trainyard
