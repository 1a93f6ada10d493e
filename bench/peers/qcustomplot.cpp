// Usage: qcustomplot RUNS POINTS. Prints the median milliseconds of a frame. A program of its own, since QCustomPlot is
// GPL.
#include <qcustomplot.h>

int main(int argc, char *argv[])
{
    const QApplication application(argc, argv);
    const int points = QApplication::arguments().value(2).toInt();
    QCustomPlot plot;
    for (int run = 0; run < QApplication::arguments().value(1).toInt(); ++run) {
        QList<QCPGraphData> data(points);
        for (int i = 0; i < points; ++i)
            data[i] = {double(i), i % (points / 20) == points / 40
                                      ? 6
                                      : 2 * std::exp(-3.0 * i / points) + QRandomGenerator::global()->bounded(0.2)};
        plot.addGraph()->data()->set(data, true);
    }
    plot.rescaleAxes();
    plot.resize(1200, 600);
    plot.show();
    QApplication::processEvents();
    QList<double> times;
    for (int frame = 0; frame < 21; ++frame) {
        QElapsedTimer timer;
        timer.start();
        plot.xAxis->setRange(double(points) * frame / 4000, points);
        plot.replot(QCustomPlot::rpImmediateRefresh);
        times << double(timer.nsecsElapsed()) / 1e6;
    }
    std::sort(times.begin(), times.end());
    std::printf("%f\n", times[10]);
}
