#include "error.h"

#include "tr.h"

namespace trainyard {

Error::Error(QString what, QString whatNext, Kind errorKind)
    : message(std::move(what))
    , advice(std::move(whatNext))
    , kind(errorKind)
{
}

QString Error::text() const
{
    QStringList parts{subject.isEmpty() ? message : subject + ": " + message};
    if (!advice.isEmpty())
        parts << advice;
    if (!requestId.isEmpty())
        parts << Tr::tr("(Azure request %1)").arg(requestId);
    return parts.join(' ');
}

void throwIfStopped(const std::stop_token &stop)
{
    if (stop.stop_requested())
        throw Error(Tr::tr("Stopped."), {}, Error::Kind::Stopped);
}

} // namespace trainyard
