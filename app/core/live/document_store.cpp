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
    if (m_content.value(key) == value)
        return;
    m_content.insert(key, value);
    const QPointer self(this);
    Task::inOrder(
        [self, path = m_path, format = m_format, key, value] {
            const FileLock lock(path);
            QJsonObject content = readStored(path, format);
            content.insert(key, value);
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
