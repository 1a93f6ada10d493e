#include "document_store.h"

#include "app/core/file_lock.h"
#include "models/base/files.h"

#include <QFileInfo>
#include <QPointer>

#include <mutex>

namespace trainyard {

/// Changes that come faster than the disk takes them, as during a drag, are saved together.
struct DocumentStore::Unsaved
{
    using Changes = QList<std::pair<QString, Change>>;

    void add(const QString &key, const Change &change)
    {
        const std::scoped_lock lock(mutex);
        changes.append({key, change});
    }
    Changes take()
    {
        const std::scoped_lock lock(mutex);
        return std::exchange(changes, {});
    }

    std::mutex mutex;
    Changes changes;
};

DocumentStore::DocumentStore(QString path, int format, QObject *parent)
    : QObject(parent)
    , m_path(std::move(path))
    , m_format(format)
    , m_unsaved(std::make_shared<Unsaved>())
{
    try {
        m_content = readStored(m_path, m_format);
    } catch (const Error &error) {
        const QString aside = damagedName(m_path);
        m_loadProblem =
            error.kind == Error::Kind::Malformed && QFile::rename(m_path, aside)
                ? Error(tr("%1 was damaged, so Trainyard starts without it.").arg(QFileInfo(m_path).fileName()),
                        tr("It was set aside as %1.").arg(withTilde(aside)))
                : error;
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

void DocumentStore::changeValue(const QString &key, const Change &change)
{
    m_content.insert(key, change(m_content.value(key)));
    m_unsaved->add(key, change);
    const QPointer self(this);
    Task::inOrder(
        [self, path = m_path, format = m_format, unsaved = m_unsaved] {
            const Unsaved::Changes changes = unsaved->take();
            if (changes.isEmpty())
                return;
            const FileLock lock(path);
            QJsonObject content = readStored(path, format);
            for (const auto &[name, apply] : changes)
                content.insert(name, apply(content.value(name)));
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
