#include "digest.h"

#include "error.h"
#include "tr.h"

#include <openssl/evp.h>

namespace trainyard {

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
