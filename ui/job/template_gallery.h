#pragma once

#include "models/job/job.h"

class QWidget;

namespace trainyard {

class Shell;

void openTemplateGallery(Shell &shell, QWidget *parent);
void saveAsTemplate(Shell &shell, const Job &job);

} // namespace trainyard
