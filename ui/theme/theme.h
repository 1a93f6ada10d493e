#pragma once

#include "models/items/table_model.h"

#include <QColor>
#include <QFont>
#include <QIcon>

namespace trainyard {

constexpr int standardRowHeight = 32;
constexpr int cornerRadius = 6;
constexpr double disabledOpacity = 0.6;

struct Theme
{
    QColor of(Tone tone) const;
    /// Colour-blind-safe, and the same for the same number.
    QColor series(qsizetype number) const { return seriesColours[number % seriesColours.size()]; }

    bool isDark;
    QColor panel; ///< Sidebars and the status bar.
    QColor window;
    QColor card;
    QColor field;
    QColor hover;
    QColor selected;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    QColor success;
    QColor warning;
    QColor danger;
    QList<QColor> seriesColours;
};

const Theme &theme();
/// Installs the style, the font and the palette. Widgets read `theme()` as they paint, so they follow at once.
void applyTheme(bool dark);

enum class Font { Body, Small, Strong, Heading, Title, Mono };
QFont fontFor(Font role);
/// Font::Mono, with ligatures only if the text is in a script whose letters must join.
QFont monoFontFor(const QString &text);

/// A Lucide icon that takes its colour from the theme as it is painted.
QIcon iconFor(const QString &name, Tone tone = Tone::Text);

/// A rounded box with a crisp one-pixel border. Either colour may be invalid.
void paintBox(QPainter &painter, const QRectF &rect, const QColor &fill, const QColor &border = {},
              qreal radius = cornerRadius);

} // namespace trainyard
