#pragma once

#include "ui/theme/theme.h"

#include <QWidget>

class QGridLayout;

namespace trainyard {

/// Names and values, one pair a line. Pairs without a value are left out.
class Facts : public QWidget
{
public:
    using Pairs = QList<std::pair<QString, QString>>;

    explicit Facts(const QString &title = {}, int nameWidth = 128, Font font = Font::Body);
    void setPairs(Pairs pairs);

private:
    QGridLayout *m_grid;
    const int m_nameWidth;
    const Font m_font;
    Pairs m_pairs;
};

} // namespace trainyard
