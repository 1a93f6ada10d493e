#pragma once

#include "app/core/directory.h"

#include <QObject>

namespace trainyard {

/// The system keychain. Create it on the GUI thread, where its jobs run; call it from workers.
class Keychain : public QObject, public SecretStore
{
    Q_OBJECT

public:
    QString read(const QString &key, const std::stop_token &stop) override;
    void write(const QString &key, const QString &secret) override;
    void remove(const QString &key) override;

signals:
    void failed(const QString &message);
};

} // namespace trainyard
