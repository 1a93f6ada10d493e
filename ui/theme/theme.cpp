#include "theme.h"

#include "style.h"

#include <QApplication>
#include <QPainter>
#include <QToolTip>
#include <QWidget>

namespace trainyard {
namespace {

// clang-format off
const Theme lightTheme{
    .isDark = false, .panel = 0xf4f5f7, .window = 0xffffff, .card = 0xffffff, .field = 0xfafbfc, .hover = 0xeceef2,
    .selected = 0xe3edfc, .border = 0xdde1e7, .text = 0x1b2028, .muted = 0x5b6472, .accent = 0x1b5fd1,
    .onAccent = 0xffffff, .success = 0x15733c, .warning = 0x8f5b00, .danger = 0xc22a2a,
    .seriesColours = {0x1b5fd1, 0xb04f00, 0x007a5e, 0xa03a9c, 0x0a7595, 0x7d6a00, 0xc22a52, 0x5b6472}};

const Theme darkTheme{
    .isDark = true, .panel = 0x0f1216, .window = 0x14171c, .card = 0x1a1e25, .field = 0x1a1e25, .hover = 0x222730,
    .selected = 0x1c2b44, .border = 0x2b313b, .text = 0xe6e9ee, .muted = 0x949dab, .accent = 0x5c9dff,
    .onAccent = 0x0b1220, .success = 0x46c483, .warning = 0xe5b03f, .danger = 0xf7776f,
    .seriesColours = {0x5c9dff, 0xf0a04b, 0x3fc7a0, 0xd394e8, 0x63cfe8, 0xd8d265, 0xf585a5, 0xaab2bf}};
// clang-format on

const Theme *currentTheme = &lightTheme;

QPalette paletteOf(const Theme &colours)
{
    QPalette palette(colours.card, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.muted);
    }
    QColor selection = colours.accent;
    selection.setAlpha(70);
    palette.setColor(QPalette::Highlight, selection);
    palette.setColor(QPalette::Base, colours.field);
    palette.setColor(QPalette::AlternateBase, colours.panel);
    palette.setColor(QPalette::ToolTipBase, colours.card);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Link, colours.accent);
    return palette;
}

} // namespace

QColor Theme::of(Tone tone) const
{
    return std::array{text, muted, accent, success, warning, danger, onAccent}[size_t(tone)];
}

const Theme &theme()
{
    return *currentTheme;
}

void applyTheme(bool dark)
{
    currentTheme = dark ? &darkTheme : &lightTheme;
    if (!qobject_cast<Style *>(QApplication::style())) {
        QApplication::setStyle(new Style);
        QApplication::setFont(fontFor(Font::Body));
    }
    QApplication::setPalette(paletteOf(theme()));
    QToolTip::setPalette(paletteOf(theme()));
    for (QWidget *window : QApplication::topLevelWidgets())
        window->update();
}

QFont fontFor(Font role)
{
    QFont font(role == Font::Mono ? "JetBrains Mono" : "Inter");
    font.setStyleHint(role == Font::Mono ? QFont::Monospace : QFont::SansSerif);
    font.setPixelSize(std::array{13, 12, 13, 14, 20, 12}[size_t(role)]);
    font.setWeight(role >= Font::Strong && role <= Font::Title ? QFont::DemiBold : QFont::Normal);
    // Code is shown as typed: no ligatures for "--" or "!=".
    font.setStyleStrategy(
        QFont::StyleStrategy(QFont::NoSubpixelAntialias | (role == Font::Mono ? QFont::PreferNoShaping : 0)));
    font.setHintingPreference(QFont::PreferVerticalHinting);
    return font;
}

QFont monoFontFor(const QString &text)
{
    QFont font = fontFor(Font::Mono);
    if (std::ranges::any_of(text, [](QChar letter) { return letter.joiningType() == QChar::Joining_Dual; }))
        font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

void paintBox(QPainter &painter, const QRectF &rect, const QColor &fill, const QColor &border, qreal radius)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(border.isValid() ? QPen(border) : Qt::NoPen);
    painter.setBrush(fill.isValid() ? QBrush(fill) : Qt::NoBrush);
    painter.drawRoundedRect(border.isValid() ? rect.adjusted(0.5, 0.5, -0.5, -0.5) : rect, radius, radius);
    painter.restore();
}

} // namespace trainyard
