#include "fake_azure.h"

#include "app/azure/azure_directory.h"
#include "helpers.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace trainyard::test {

FakeAzure::FakeAzure()
{
    m_process.setWorkingDirectory(SOURCE_FOLDER "/tests/support");
    m_process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    m_process.start("/usr/bin/python3", {"-B", "-m", "fake_azure", toolsFolder() + "/azurite"});
    const QJsonValue started = nextAnswer();
    for (const char *name : {"https_proxy", "no_proxy", "NO_PROXY", "REQUESTS_CA_BUNDLE"})
        qunsetenv(name);
    qputenv("HTTPS_PROXY", started["proxy"].toString().toUtf8());
    qputenv("SSL_CERT_FILE", started["certificate"].toString().toUtf8());
}

FakeAzure::~FakeAzure()
{
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

QJsonValue FakeAzure::nextAnswer()
{
    while (!m_process.canReadLine()) {
        if (!m_process.waitForReadyRead(120'000))
            qFatal("The fake Azure does not answer. Run the tests with ./dev test, which installs Azurite.");
    }
    const QJsonObject answer = QJsonDocument::fromJson(m_process.readLine()).object();
    if (answer.contains("failure"))
        qFatal("%s", qPrintable(answer["failure"].toString()));
    return answer["result"];
}

QJsonValue FakeAzure::call(const QString &method, const QJsonObject &arguments)
{
    m_process.write(QJsonDocument(QJsonArray{method, arguments}).toJson(QJsonDocument::Compact) + '\n');
    return nextAnswer();
}

void FakeAzure::reset()
{
    call("reset");
    qputenv("AZURE_TENANT_ID", tenant.toUtf8());
    qputenv("AZURE_CLIENT_ID", "principal");
    qputenv("AZURE_CLIENT_SECRET", secret.toUtf8());
}

void FakeAzure::fail(const QString &pattern, int status, QJsonObject details)
{
    details["match"] = pattern;
    details["status"] = status;
    call("fault", details);
}

QList<QJsonObject> FakeAzure::requests(const QString &pattern)
{
    const QRegularExpression expression(pattern);
    QList<QJsonObject> found;
    for (const QJsonValue request : call("traffic").toArray()) {
        if (request["line"].toString().contains(expression))
            found << request.toObject();
    }
    return found;
}

QJsonObject FakeAzure::properties(const QString &path)
{
    return call("resource", {{"path", path}})["properties"].toObject();
}

void FakeAzure::writeLog(const QString &run, const QString &path, const QByteArray &bytes, bool append)
{
    call("write_log", {{"run", run}, {"path", path}, {"latin1", QString::fromLatin1(bytes)}, {"append", append}});
}

void FakeAzure::putBlob(const QString &datastore, const QString &path, const QString &text)
{
    call("put_blob", {{"datastore", datastore}, {"path", path}, {"text", text}});
}

WorkspacePtr FakeAzure::open(const Profile &profile)
{
    return azure::openDirectory(profile, nullptr)->open(*Account::fromEnvironment(), address);
}

} // namespace trainyard::test
