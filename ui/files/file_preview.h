#pragma once

#include "app/core/stored_file.h"
#include "app/core/task.h"

#include <QImage>
#include <QWidget>

class QBoxLayout;

namespace trainyard {

class Label;
class StateView;

/// Shows the start of a text, CSV or JSON file, or an image, without downloading the rest.
class FilePreview : public QWidget
{
    Q_OBJECT

public:
    FilePreview();

    using Source = std::function<StoredFile(const std::stop_token &)>;
    void showFile(const QString &name, const Source &source);
    void showNothing();

private:
    struct Content
    {
        qint64 fileSize = 0;
        bool isCut = false;
        QString text;
        QList<QStringList> rows;
        QImage image;
    };

    static Content read(const StoredFile &file, const QString &suffix, const std::stop_token &stop);
    void showContent(const Content &content);

    Label *m_title;
    Label *m_size;
    QBoxLayout *m_slot;
    StateView *m_state;
    Task m_task;
};

} // namespace trainyard
