#pragma once

#include "app/core/profile.h"
#include "app/core/workspace.h"
#include "models/base/error.h"
#include "models/base/files.h"

#include <QTemporaryDir>
#include <QTest>

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString whole = QString() + (text);                                                                      \
        QVERIFY2(whole.contains(part), qPrintable("“" + QString(part) + "” is not in: " + whole));                     \
    } while (false)

namespace trainyard::test {

/// Where ./dev test has put Azurite and MLflow's client.
QString toolsFolder();

/// A temporary folder, with a space in its name since users' folders have them.
class Folder
{
public:
    using Files = QMap<QString, QByteArray>;

    explicit Folder(const Files &files = {});
    QString path() const { return m_directory.path(); }
    QString operator/(const QString &name) const { return m_directory.filePath(name); }
    void write(const Files &files) const;
    /// Also makes it executable.
    void writeScript(const QString &name, const QByteArray &body) const;
    Profile profile() const;
    Job job(const QString &yaml) const;

private:
    QTemporaryDir m_directory;
};

QJsonValue json(const QByteArray &object);

/// The text of the Error that `action` throws; empty if it throws none.
QString errorOf(const std::function<void()> &action);
/// Keeps the event loop turning, and ends the test program if the condition does not come true.
void waitUntil(const std::function<bool()> &condition, const std::function<QString()> &describe = {});
/// "severity field: message detail" for each finding.
QString describe(const Findings &findings);

struct ProgramResult
{
    int code;
    QString output;
    QString errors;
};
ProgramResult runProgram(const QString &program, const QStringList &arguments, const QString &folder = {},
                         const QByteArray &input = {});

Run submit(Workspace &workspace, const Job &job);

struct Finished
{
    Run run;
    QMap<QString, QString> logs; ///< By the file's name, without its folder.
};
Finished finish(Workspace &workspace, const QString &runName);
QString metricsCsv(Workspace &workspace, const Run &run);
QString contentOf(const StoredFile &file);

/// A script that prints and logs a step every 50 ms, until the file named by its argument exists.
QByteArray steppingScript();

} // namespace trainyard::test
