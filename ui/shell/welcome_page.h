#pragma once

#include "shell.h"

namespace trainyard {

/// The first start: run the example, or connect to Azure.
class WelcomePage : public Page
{
    Q_OBJECT

public:
    explicit WelcomePage(Shell &shell);

signals:
    void exampleRequested();
};

} // namespace trainyard
