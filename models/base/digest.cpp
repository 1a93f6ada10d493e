#include "digest.h"

#include "error.h"
#include "tr.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>

namespace trainyard {

// Qt's wait for a thread returns before the thread has freed its OpenSSL state, so OpenSSL's cleanup at exit can crash.
// Only the first call can decline that cleanup, and cpp-httplib makes one as soon as it is loaded.
[[gnu::used, gnu::section(".preinit_array")]] static void (*const declineCleanupAtExit)() = [] {
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
};

Digest::Digest(Kind kind) : m_context(EVP_MD_CTX_new(), EVP_MD_CTX_free)
{
    if (!EVP_DigestInit_ex(m_context.get(), kind == Kind::Md5 ? EVP_md5() : EVP_sha256(), nullptr))
        throw Error(Tr::tr("This system's OpenSSL does not allow the checksums that Azure uses."));
}

Digest &Digest::addData(QByteArrayView bytes)
{
    EVP_DigestUpdate(m_context.get(), bytes.data(), bytes.size());
    return *this;
}

QByteArray Digest::result()
{
    QByteArray hash(EVP_MD_CTX_get_size(m_context.get()), 0);
    EVP_DigestFinal_ex(m_context.get(), reinterpret_cast<uchar *>(hash.data()), nullptr);
    return hash;
}

} // namespace trainyard
