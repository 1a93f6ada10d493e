#include "models/job/job_file.h"
#include "models/yaml/yaml.h"
#include "tests/support/window_test.h"
#include "ui/widgets/editors.h"

#include <QJsonDocument>

using namespace trainyard;
using namespace trainyard::test;

class JobFormTest : public WindowTest
{
    Q_OBJECT

    const Job &draft() { return user().window().draft().job(); }
    void startWithCode()
    {
        folder().write({{"src/train.py", "pass"}});
        openFormOnAzure();
        user().type("Code folder", folder() / "src");
    }
    void addInput(const QString &name, const QString &type, const QString &value, bool isArgument = true)
    {
        user().click("Add input");
        user().type("Name of input", name);
        user().choose("Type of input", type);
        user().type("Value of input", value);
        if (!isArgument)
            return;
        user().click("Input options");
        user().pick({"Add to the command"});
    }

private slots:
    void twoNodePyTorchWithAMountedFolderAndACondaFile()
    {
        azure().putBlob("workspaceblobstore", "datasets/patents/a.txt", "text");
        folder().write({{"environment.yml", "dependencies: [python=3.11]\n"},
                        {"config.json", QJsonDocument(FakeAzure::address.toJson()).toJson()}});
        azure().call("configure", {{"executes", false}});
        folder().write({{"src/train.py", "pass"}});
        user().click("Workspaces");
        user().click("Open by name…");
        user().click("Read a config.json…");
        user().answerFileDialog(folder() / "config.json");
        user().waitFor("config.json\n");
        user().click("Open");
        user().find("Filter runs");

        user().click("New job");
        user().type("Experiment", "patents");
        user().type("Run name", "lr 3e-4, warm-up 500");
        user().click("Choose the code folder");
        user().answerFileDialog(folder() / "src");
        user().type("Command", "python train.py");
        user().choose("Compute", "gpu");
        user().click("PyTorch");
        user().type("Nodes", "2");
        user().waitFor("= 8 processes on 8 GPUs");
        user().choose("Image", "mcr.microsoft.com/azureml/openmpi4.1.0-ubuntu22.04");
        user().type("Conda file", folder() / "environment.yml");
        addInput("data", "Folder", {});
        user().click("Input options");
        user().pick({"Datastore…"});
        user().openRow("Files", "datasets");
        user().clickRow("Files", "patents");
        user().screenshot("picker");
        user().click("Use this");
        addInput("lr", "Value", "3e-4");
        addInput("model", "Value", "sentence-transformers/all mpnet");
        user().click("Limits and resources");
        user().type("Time limit", "1.5h");
        user().type("Shared memory", "8g");
        user().click("Limits and resources");
        user().type("Processes a node", "8");
        user().waitFor("8 processes a node, but a node has 4 GPUs");
        user().waitFor("$10.00 an hour, at most $15.00");
        user().screenshot("job");
        user().click("Use 4");

        const QJsonValue job = submitted();
        QCOMPARE(job["command"],
                 "python train.py --data ${{inputs.data}} --lr ${{inputs.lr}} --model '${{inputs.model}}'");
        QCOMPARE(job["distribution"], (QJsonObject{{"distributionType", "PyTorch"}, {"processCountPerInstance", 4}}));
        QCOMPARE(job["resources"], (QJsonObject{{"instanceCount", 2}, {"shmSize", "8g"}}));
        QCOMPARE(job["inputs"]["data"],
                 (QJsonObject{{"jobInputType", "uri_folder"},
                              {"uri", "azureml://datastores/workspaceblobstore/paths/datasets/patents/"}}));
        QCOMPARE(job["inputs"]["lr"]["value"], "3e-4");
        QCOMPARE(azure().properties(job["environmentId"].toString())["condaFile"], "dependencies: [python=3.11]\n");
        user().click("Studio");
        waitUntil([&] { return !user().openedLinks().isEmpty(); });
        VERIFY_CONTAINS(user().openedLinks().first().toString(),
                        "https://ml.azure.com/runs/" + azure().runNames().first() + "?wsid=");
    }

    void mpiWithManyInputsAndAPrivateImage()
    {
        startWithCode();
        user().type("Command", "python train.py seq_len=128");
        user().choose("Compute", "gpu");
        user().click("MPI");
        user().type("Nodes", "2");
        user().type("Image", "team.azurecr.io/bert:1");
        user().click("Private…");
        user().click("Connect");
        user().waitFor("can now pull images from team.azurecr.io");
        addInput("config", "File", "azureml://datastores/keyed/paths/bert.json");
        user().choose("Mode of input", "Download");
        addInput("train", "Folder", "azureml://datastores/keyed/paths/train/");
        addInput("test", "Folder", "azureml://datastores/keyed/paths/test/");
        addInput("root", "Folder", "azureml://datastores/keyed/paths/", false);
        user().click("Input options");
        user().pick({"Put at a fixed path on the node"});
        user().type("Fixed path", "/mnt/all");
        user().click("Variables and tags");
        user().click("Add tag");
        user().type("Name of tag", "phase");
        user().type("Value of tag", "1");
        user().screenshot("job-inputs");

        const QJsonValue job = submitted();
        QCOMPARE(job["command"], "mkdir -p /mnt && ln -sfnT \"${{inputs.root}}\" /mnt/all || exit 1\n"
                                 "python train.py seq_len=128 --config ${{inputs.config}} --train ${{inputs.train}} "
                                 "--test ${{inputs.test}}");
        QCOMPARE(job["distribution"], (QJsonObject{{"distributionType", "Mpi"}, {"processCountPerInstance", 4}}));
        QCOMPARE(job["inputs"].toObject().size(), 4);
        QCOMPARE(job["inputs"]["config"]["mode"], "Download");
        QCOMPARE(job["tags"], (QJsonObject{{"phase", "1"}}));
        QCOMPARE(
            azure().requests("^PUT .*/connections/").first().value("json")["properties"]["credentials"]["password"],
            "looked-up-password");
        QVERIFY(!jobYaml(draft()).contains("password"));
    }

    void everySourceOfAnEnvironment()
    {
        azure().call("store", {{"path", "environments/mine/versions/2"}, {"properties", QJsonObject()}});
        startWithCode();
        user().type("Image", "python");
        user().type("Conda packages", "python=3.12");
        user().type("Pip packages", "torch==2.8 numpy>=1,<2");
        QCOMPARE(parseYaml(draft().condaText()).at("dependencies"),
                 parseYaml("[python=3.12, pip, {pip: ['torch==2.8', 'numpy>=1,<2']}]"));
        user().click("Registered");
        user().choose("Environment", "sklearn-1.5");
        QCOMPARE(draft().text("environment"), "azureml://registries/azureml/environments/sklearn-1.5/labels/latest");
        user().choose("Environment", "mine");
        user().choose("Version", "2");
        QCOMPARE(draft().text("environment"), "azureml:mine:2");
        user().click("Dockerfile");
        user().type("Dockerfile text", "FROM a\nRUN b");
        QCOMPARE(draft().root.at("environment"), parseYaml("build: {dockerfile: \"FROM a\\nRUN b\"}"));
        user().screenshot("job-dockerfile");
        user().click("Image and conda");
        QCOMPARE(draft().text("environment.image"), "python");
    }

    void serverlessTensorFlowWithOutputsVariablesAndIdentity()
    {
        startWithCode();
        user().type("Command", "python train.py");
        user().type("Image", "tf");
        user().choose("VM size", "Standard_NC64as_T4_v3");
        user().choose("Priority", "Spot");
        user().click("TensorFlow");
        user().type("Workers", "2");
        user().type("Parameter servers", "1");
        user().waitFor("$1.00 an hour, with no time limit");
        for (const char *fold : {"Outputs", "Limits and resources", "Variables and tags", "Id and description"})
            user().click(fold);
        user().click("Add output");
        user().click("Output options");
        user().pick({"Add to the command"});
        user().type("Docker arguments", "-v /a:/a");
        user().choose("Identity", "Managed identity");
        user().click("Add variable");
        user().type("Value of variable", "true");
        user().type("Run id", "chosen-id");
        user().screenshot("job-folds");

        const QJsonValue job = submitted();
        QCOMPARE(azure().runNames(), QStringList{"chosen-id"});
        QVERIFY(job["computeId"].isUndefined());
        QCOMPARE(job["resources"],
                 (QJsonObject{{"instanceType", "Standard_NC64as_T4_v3"}, {"dockerArgs", "-v /a:/a"}}));
        QCOMPARE((QStringList{job["queueSettings"]["jobTier"].toString(), job["identity"]["identityType"].toString(),
                              job["environmentVariables"]["NAME"].toString()}),
                 (QStringList{"Spot", "Managed", "true"}));
        QCOMPARE(job["distribution"]["parameterServerCount"], 1);
        QCOMPARE(job["command"], "python train.py --model ${{outputs.model}}");
    }

    void formAndTextAreOneJob()
    {
        folder().write(
            {{"job.yml", "# Keep me\r\ncommand: echo hi\r\nservices:\r\n  lab:\r\n    type: jupyter_lab\r\n"}});
        user().click("New job");
        user().click("Open…");
        user().answerFileDialog(folder() / "job.yml");
        user().waitFor("echo hi");
        user().type("Run name", "007");
        user().click("Save");
        user().waitFor("Saved to");
        QCOMPARE(readText(folder() / "job.yml"),
                 "# Keep me\ncommand: echo hi\nservices:\n  lab:\n    type: jupyter_lab\ndisplay_name: \"007\"\n");

        user().click("YAML");
        user().type("Job YAML", "command: echo text\ncomptue: x");
        user().waitFor("Did you mean “compute”?");
        user().waitFor("Line 2");
        user().screenshot("job-yaml");
        user().type("Job YAML", "command: \"unclosed");
        user().restart();
        user().click("New job");
        user().waitFor("This is not valid YAML");
        QCOMPARE(user().find<TextBox>("Job YAML")->text(), "command: \"unclosed");
        user().type("Job YAML", "command: echo mended");
        user().click("Form");
        QCOMPARE(user().find<TextBox>("Command")->text(), "echo mended");
    }

    void nothingTypedOrEditedElsewhereIsLost()
    {
        folder().write(
            {{"job.yml",
              "command: ls\ninputs: {lr: 1, rate: 2}\ndistribution: {type: mpi, process_count_per_instance: 3}\n"}});
        user().click("New job");
        user().type("Command", "echo unsaved");
        user().click("Open…");
        user().answerFileDialog(folder() / "job.yml");
        user().click("Bring the draft back");
        QCOMPARE(draft().text("command"), "echo unsaved");
        user().window().draft().history().redo();

        for (const char *kind : {"TensorFlow", "Single process", "PyTorch"})
            user().click(kind);
        QCOMPARE(draft().distribution().processesPerNode, 3);
        user().type("Name of input", "lr");
        user().press(Qt::Key_Return);
        user().waitFor("The name “lr” is taken");
        QCOMPARE(draft().root.at("inputs").keys(), (QStringList{"lr", "rate"}));

        folder().write({{"job.yml", "command: edited elsewhere"}});
        user().click("Save");
        user().waitFor("The file has changed since");
        QCOMPARE(readText(folder() / "job.yml"), "command: edited elsewhere");
        user().click("Overwrite");
        user().waitFor("Saved to");
    }

    void theDraftFollowsItsFileUntilItHasChangesOfItsOwn()
    {
        folder().write({{"project/job.yml", "command: first"}});
        user().window().openJobFile(folder() / "project/job.yml");
        QTRY_COMPARE(draft().text("command"), "first");
        folder().write({{"project/job.yml", "command: second"}});
        user().restart();
        user().click("New job");
        user().waitFor("Updated from the file");
        QCOMPARE(user().find<TextBox>("Command")->text(), "second");

        user().type("Command", "mine");
        folder().write({{"project/job.yml", "command: third"}});
        user().waitFor("The file has changes that this draft lacks");
        user().screenshot("file-changed");
        QCOMPARE(draft().text("command"), "mine");
        user().click("Open it again");
        QTRY_COMPARE(draft().text("command"), "third");
        user().waitWhile("The file has changes");
        user().click("Bring the draft back");
        user().waitFor("The file has changes that this draft lacks");
        user().click("Save");
        user().click("Overwrite");
        user().waitFor("Saved to");

        user().window().draft().clear();
        user().window().draft().history().undo();
        folder().write({{"project/job.yml", "command: fourth"}});
        QTRY_COMPARE(draft().text("command"), "fourth");

        QVERIFY(QDir().rename(folder() / "project", folder() / "moved"));
        user().waitFor("moved or deleted");
        user().click("Save");
        user().waitFor("is no longer there");
        QVERIFY(!QFileInfo::exists(folder() / "project"));
    }

    void anIgnoreFileInAnotherEncodingIsNamed()
    {
        folder().write({{"src/.amlignore", "\xE9.bin"}});
        user().click("New job");
        user().type("Code folder", folder() / "src");
        user().waitFor("src/.amlignore: The file is not Unicode text");
    }

    void undoCompletionAndRenaming()
    {
        user().click("New job");
        addInput("rate", "Value", "1", false);
        user().type("Command", "echo ${{ra");
        user().press(Qt::Key_Return);
        QCOMPARE(draft().text("command"), "echo ${{inputs.rate}}");
        user().type("Name of input", "lr");
        QCOMPARE(user().find<TextBox>("Command")->text(), "echo ${{inputs.lr}}");
        user().click("Remove input");
        QVERIFY(draft().inputs().isEmpty());
        user().find("Command")->setFocus();
        user().press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user().find<QLineEdit>("Value of input")->text(), "1");
        user().press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(draft().text("command"), "echo ${{inputs.rate}}");
    }

    void theUploadPreviewOffersBothWaysWithASecret()
    {
        startWithCode();
        folder().write(
            {{"src/.env", "TOKEN=1"}, {"src/id_rsa", "key"}, {"src/.gitignore", "*.pyc"}, {"src/a.pyc", ""}});
        user().type("Command", "python train.py");
        user().waitFor(".env looks like a secret");
        user().click("Upload preview");
        user().clickRow("Upload", ".env");
        QVERIFY(user().rows("Upload").contains("a.pyc |  | .gitignore: *.pyc"));
        user().screenshot("upload-preview");
        user().click("Leave it out");
        user().waitFor(".amlignore: /.env");
        user().clickRow("Upload", "id_rsa");
        user().click("Send it");
        user().waitWhile("ooks like a secret");
        QCOMPARE(readText(folder() / "src/.amlignore"), "*.pyc\n/.env\n!/id_rsa\n");
    }

    void submitCanBeCanceledAndCannotFireTwice()
    {
        startWithCode();
        user().type("Command", "python train.py");
        user().type("Image", "python");
        azure().call("fault", {{"match", "^PUT .*train.py"}, {"delay", 20}});
        user().click("Submit");
        user().waitFor("Uploading 1 file");
        user().click("Cancel the submit");
        user().waitFor("No job was created");

        azure().fail("^PUT .*/jobs/", 400, {{"act", true}});
        user().click("Submit");
        user().press(Qt::Key_Return, Qt::ControlModifier);
        user().waitFor("status 400");
        user().restart();
        user().click("New job");
        submitted();
        user().waitFor("no second one was started");
        QCOMPARE(azure().runNames().size(), 1);
    }

    void aCloneShowsWhatChanged()
    {
        startWithCode();
        user().type("Command", "python train.py");
        user().type("Image", "python");
        addInput("lr", "Value", "0.1");
        const QJsonValue first = submitted();
        folder().write({{"src/train.py", "changed"}});
        user().click("Clone");
        user().waitFor("the same job, with the same code");
        user().type("Value of input", "0.2");
        user().waitFor("inputs.lr: 0.1 → 0.2");
        user().screenshot("job-clone");
        QCOMPARE(submitted()["codeId"], first["codeId"]);

        user().click("Clone");
        user().click("Use the folder as it is now");
        QVERIFY(submitted()["codeId"] != first["codeId"]);
    }
};

QTEST_MAIN(JobFormTest)
#include "tst_job_form.moc"
