#pragma once

#include <QCoreApplication>

namespace trainyard {

/// The translation context of code that is not a QObject.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(Trainyard)
};

} // namespace trainyard
