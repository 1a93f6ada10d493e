#pragma once

#include <QWidget>

namespace trainyard {

/// Names and values, one pair a line. Pairs without a value are left out.
class Facts : public QWidget
{
public:
    using Pairs = QList<std::pair<QString, QString>>;

    explicit Facts(const QString &title = {}, int nameWidth = 128);
    void setPairs(Pairs pairs);

private:
    class QGridLayout *m_grid;
    const int m_nameWidth;
    Pairs m_pairs;
};

} // namespace trainyard
