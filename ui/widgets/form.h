#pragma once

#include "app/core/task.h"
#include "layouts.h"

#include <QPointer>

namespace trainyard {

class Button;
class Label;

/// A label in the form's left column, and its fields.
QWidget *formRow(const QString &label, const QList<LayoutItem> &fields);
QWidget *section(const QString &title, const QList<LayoutItem> &rows);

/// A small form that opens inside a page. What was typed stays while its work runs, and if that fails.
class FormCard : public Surface
{
    Q_OBJECT

public:
    FormCard(const QString &title, const QString &action);

    QWidget *addRow(const QString &label, const QList<LayoutItem> &fields);
    /// Takes the place of whatever `slot` holds.
    void openIn(QLayout *slot);
    void showError(const Error &error);
    void showStatus(const QString &text);
    /// Gives up the work in progress, if there is any.
    void reset(const QString &status);

    /// Runs `work` with the button disabled, and closes the card once `onDone` has had the result.
    template <typename Work, typename OnDone>
    void run(Work work, OnDone onDone)
    {
        setBusy(true);
        m_task.start(
            std::move(work),
            [this, onDone](const auto &...value) {
                dismiss();
                onDone(value...);
            },
            [this](const Error &error) { showError(error); });
    }

    void dismiss();

signals:
    void submitted();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void setBusy(bool isBusy);

    QBoxLayout *m_rows;
    Label *m_status;
    Button *m_action;
    QPointer<QWidget> m_earlierFocus;
    Task m_task;
};

} // namespace trainyard
