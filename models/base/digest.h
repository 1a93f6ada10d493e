#pragma once

#include <QByteArray>

#include <memory>

struct evp_md_ctx_st;

namespace trainyard {

/// For the content of files. OpenSSL hashes several times as fast as QCryptographicHash in Qt 6.4.
class Digest
{
public:
    enum class Kind { Md5, Sha256 };

    explicit Digest(Kind kind);

    Digest &addData(QByteArrayView bytes);
    /// Ends the digest.
    QByteArray result();

private:
    std::shared_ptr<evp_md_ctx_st> m_context;
};

} // namespace trainyard
