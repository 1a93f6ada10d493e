#pragma once

#include "models/job/job.h"
#include "models/run/run.h"

#include <QWidget>

namespace trainyard {

class Facts;
class TextBox;

class RunDetails : public QWidget
{
    Q_OBJECT

public:
    RunDetails();

    void showRun(const Run &run);
    void showJob(const Job &job);

private:
    Facts *m_facts;
    Facts *m_source;
    Facts *m_params;
    Facts *m_tags;
    QWidget *m_jobPane;
    TextBox *m_yaml;
};

} // namespace trainyard
