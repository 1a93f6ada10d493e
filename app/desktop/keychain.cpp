#include "keychain.h"

#include "app/core/task.h"

#include <QDeadlineTimer>
#include <QTimer>

#include <qt6keychain/keychain.h>

#include <future>

namespace trainyard {

using namespace std::chrono_literals;

static const QString service = "Trainyard";
constexpr auto patience = 30s; // The keychain may be asking the user for its password.

template <typename Job>
static Job *jobFor(const QString &key)
{
    auto *job = new Job(service);
    job->setKey(key);
    job->setInsecureFallback(false);
    return job;
}

QString Keychain::read(const QString &key, const std::stop_token &stop)
{
    const auto answer = std::make_shared<std::promise<QString>>();
    std::future<QString> secret = answer->get_future();
    QMetaObject::invokeMethod(this, [key, answer] {
        auto *job = jobFor<QKeychain::ReadPasswordJob>(key);
        connect(job, &QKeychain::Job::finished, job, [job, answer] { answer->set_value(job->textData()); });
        job->start();
    });
    for (const QDeadlineTimer deadline(patience); !deadline.hasExpired(); throwIfStopped(stop)) {
        if (secret.wait_for(20ms) == std::future_status::ready)
            return secret.get();
    }
    return {};
}

void Keychain::write(const QString &key, const QString &secret)
{
    QMetaObject::invokeMethod(this, [this, key, secret] {
        const auto complain = [this](const QString &cause) {
            emit failed(
                tr("The keychain is locked or missing (%1), so this sign-in is kept only until Trainyard closes.")
                    .arg(cause));
        };
        auto *job = jobFor<QKeychain::WritePasswordJob>(key);
        job->setTextData(secret);
        auto *deadline = new QTimer(job);
        deadline->setSingleShot(true);
        deadline->callOnTimeout(this, [complain] { complain(tr("it does not answer")); });
        deadline->start(patience);
        connect(job, &QKeychain::Job::finished, this, [job, complain] {
            if (job->error() != QKeychain::NoError)
                complain(job->errorString());
        });
        job->start();
    });
}

void Keychain::remove(const QString &key)
{
    QMetaObject::invokeMethod(this, [this, key] {
        auto *job = jobFor<QKeychain::DeletePasswordJob>(key);
        connect(job, &QKeychain::Job::finished, this, [this, job] {
            if (job->error() != QKeychain::NoError && job->error() != QKeychain::EntryNotFound)
                emit failed(tr("The keychain could not be asked to remove the sign-in (%1).").arg(job->errorString()));
        });
        job->start();
    });
}

} // namespace trainyard
