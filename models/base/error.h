#pragma once

#include <QString>

#include <exception>
#include <stop_token>

namespace trainyard {

/// The one error type. Backends throw it; Task and the command line catch it.
class Error : public std::exception
{
public:
    enum class Kind { Other, Stopped, NotFound, Conflict, Malformed, Denied, SignIn, Network };

    explicit Error(QString what, QString whatNext = {}, Kind errorKind = Kind::Other);

    /// Subject, message, advice and request id as one paragraph.
    QString text() const;
    const char *what() const noexcept override { return "trainyard::Error"; }

    QString message;
    QString advice;
    Kind kind;
    QString subject; ///< The field, file or resource at fault.
    QString requestId;
};

void throwIfStopped(const std::stop_token &stop);

} // namespace trainyard
