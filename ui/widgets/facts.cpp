#include "facts.h"

#include "label.h"
#include "layouts.h"

#include <QGridLayout>

namespace trainyard {

Facts::Facts(const QString &title, int nameWidth, Font font)
    : m_grid(new QGridLayout)
    , m_nameWidth(nameWidth)
    , m_font(font)
{
    m_grid->setHorizontalSpacing(16);
    m_grid->setVerticalSpacing(6);
    m_grid->setColumnStretch(1, 1);
    setLayout(title.isEmpty() ? column({m_grid}) : column({new Label(title, Tone::Text, Font::Heading), m_grid}));
    hide();
}

void Facts::setPairs(Pairs pairs)
{
    constexpr qsizetype mostShown = 300;
    pairs.removeIf([](const auto &pair) { return pair.second.isEmpty(); });
    if (std::exchange(m_pairs, pairs) == pairs)
        return;
    if (const qsizetype more = pairs.size() - mostShown; more > 0)
        pairs = pairs.first(mostShown) << std::pair(QString(), QObject::tr("and %1 more").arg(more));
    clearLayout(m_grid);
    for (int line = 0; line < pairs.size(); ++line) {
        Label *name = (new Label(pairs[line].first, Tone::Muted, m_font))->eliding();
        name->setFixedWidth(m_nameWidth);
        m_grid->addWidget(name, line, 0, Qt::AlignTop);
        m_grid->addWidget((new Label(pairs[line].second, Tone::Text, m_font))->wrapping(), line, 1);
    }
    setVisible(!pairs.isEmpty());
}

} // namespace trainyard
