#pragma once

#include <QWidget>

namespace trainyard {

/// A line for each row across an axis for each column. Numbers are placed by value, other text in sorted order.
class ParallelCoordinates : public QWidget
{
    Q_OBJECT

public:
    ParallelCoordinates();

    /// Earlier rows are drawn stronger, and `marked` on top.
    void setRows(const QStringList &titles, const QList<QStringList> &rows, qsizetype marked);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    struct Axis
    {
        QString title;
        QList<double> heights; ///< By row, from 0 to 1.
        QMap<double, QString> labels;
    };
    static Axis axisOf(const QString &title, const QStringList &values);

    QList<Axis> m_axes;
    qsizetype m_marked = 0;
};

} // namespace trainyard
