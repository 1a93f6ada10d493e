#pragma once

#include <QWidget>

namespace trainyard {

/// The title of each curve, after its colour.
class Legend : public QWidget
{
public:
    explicit Legend(QStringList titles) : m_titles(std::move(titles)) {}

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return placesIn(width).last().bottom() + 1; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QList<QRect> placesIn(int width) const;

    const QStringList m_titles;
};

} // namespace trainyard
