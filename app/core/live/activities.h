#pragma once

#include "app/core/progress.h"
#include "app/core/stored_file.h"
#include "app/core/task.h"

#include <QElapsedTimer>
#include <QObject>

namespace trainyard {

/// The one queue for transfers and other long work, which goes on whatever page is open.
class Activities : public QObject
{
    Q_OBJECT

public:
    enum class Kind { Transfer, Operation };
    enum class State { Waiting, Running, Done, KeptFiles, Failed, Canceled };
    /// Returns a few words on the result.
    using Work = std::function<QString(Progress &, const std::stop_token &)>;
    using Transfer = std::function<TransferCount(Existing, Progress &, const std::stop_token &)>;

    struct Result
    {
        State state;
        QString text;
    };

    struct Activity
    {
        bool isOver() const { return state >= State::Done; }
        qint64 bytesPerSecond() const { return progress->bytesDone * 1000 / std::max<qint64>(1, clock.elapsed()); }

        Kind kind;
        QString title;
        std::function<Result(Existing, Progress &, const std::stop_token &)> work;
        Existing existing = Existing::Keep;
        State state = State::Waiting;
        QString outcome;
        std::shared_ptr<Progress> progress = std::make_shared<Progress>();
        QElapsedTimer clock;
        Task task;
    };
    using ActivityPtr = std::shared_ptr<Activity>;

    using QObject::QObject;

    const QList<ActivityPtr> &all() const { return m_all; }
    qsizetype unfinishedCount() const;

    /// Transfers wait for their turn; operations start at once.
    void add(Kind kind, const QString &title, Work work);
    void addTransfer(const QString &title, const QString &destination, Existing existing, Transfer transfer);
    void cancel(const ActivityPtr &activity);
    /// Of a transfer that has kept files, overwrites them.
    void retry(const ActivityPtr &activity);
    void clearFinished();

signals:
    void changed();
    void ended();
    void failed(const trainyard::Error &error);

private:
    void startWaiting();
    void end(Activity &activity, State state, const QString &outcome);

    QList<ActivityPtr> m_all;
};

} // namespace trainyard
