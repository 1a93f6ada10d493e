#include "document_store.h"

#include "app/core/file_lock.h"
#include "models/base/files.h"

#include <QDateTime>
#include <QPointer>

namespace trainyard {

DocumentStore::DocumentStore(QString path, int format, QObject *parent)
    : QObject(parent)
    , m_path(std::move(path))
    , m_format(format)
{
    try {
        m_content = readStored(m_path, m_format);
    } catch (Error &error) {
        const QString aside = m_path + QDateTime::currentDateTime().toString("'.damaged-'yyyyMMdd-HHmmss");
        if (error.kind != Error::Kind::Conflict && QFile::rename(m_path, aside))
            error.advice = tr("It was set aside as %1.").arg(aside);
        m_loadProblem = error;
    }
}

void DocumentStore::setValue(const QString &key, const QJsonValue &value)
{
    if (m_content.value(key) != value)
        changeValue(key, [value](const QJsonValue &) { return value; });
}

void DocumentStore::setEntry(const QString &key, const QString &name, const QJsonValue &value)
{
    changeValue(key, [name, value](const QJsonValue &stored) {
        QJsonObject entries = stored.toObject();
        entries.insert(name, value);
        return entries;
    });
}

void DocumentStore::changeValue(const QString &key, const std::function<QJsonValue(const QJsonValue &)> &change)
{
    m_content.insert(key, change(m_content.value(key)));
    const QPointer self(this);
    Task::inOrder(
        [self, path = m_path, format = m_format, key, change] {
            const FileLock lock(path);
            QJsonObject content = readStored(path, format);
            content.insert(key, change(content.value(key)));
            writeStored(path, format, content);
            Task::post({}, [self] {
                if (self)
                    emit self->saved();
            });
        },
        [self](const Error &error) {
            if (self)
                emit self->failed(error);
        });
}

} // namespace trainyard
