#pragma once

#include "app/core/task.h"

#include <QJsonObject>
#include <QObject>

namespace trainyard {

/// A small JSON file of the user's, read once at start and saved in the background, a key at a time, so that
/// two windows do not undo each other's changes.
class DocumentStore : public QObject
{
    Q_OBJECT

public:
    using Change = std::function<QJsonValue(const QJsonValue &)>;

    /// A damaged file is set aside. One from a newer release is left alone, and every save then fails.
    DocumentStore(QString path, int format, QObject *parent = nullptr);

    QJsonValue value(const QString &key) const { return m_content.value(key); }
    void setValue(const QString &key, const QJsonValue &value);
    /// For a list or a map, to which another window may have added. `change` also runs on the saving thread.
    void changeValue(const QString &key, const Change &change);
    /// In the map under `key`. An undefined value removes the entry.
    void setEntry(const QString &key, const QString &name, const QJsonValue &value);
    const std::optional<Error> &loadProblem() const { return m_loadProblem; }

signals:
    void saved();
    void failed(const trainyard::Error &error);

private:
    struct Unsaved;

    const QString m_path;
    const int m_format;
    const std::shared_ptr<Unsaved> m_unsaved;
    QJsonObject m_content;
    std::optional<Error> m_loadProblem;
};

} // namespace trainyard
