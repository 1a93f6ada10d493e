// Takes the manual's screenshots, of real runs on This computer.
#include "app/core/templates.h"
#include "models/job/job_file.h"
#include "models/job/sweep.h"
#include "tests/support/user.h"

#include <QLabel>

using namespace trainyard;
using namespace trainyard::test;

int main(int argc, char *argv[])
{
    const QApplication application(argc, argv);
    const Folder folder;
    User user(folder.profile());
    JobDraft &draft = user.window().draft();
    const auto run = [&](int seconds, const QString &picture) {
        user.click("Submit");
        user.click("Dismiss");
        QTest::qWait(seconds * 1000);
        user.screenshot(picture);
        waitUntil([&] { return user.find<QLabel>("Status")->text() == "Completed"; });
    };
    user.click("New job");
    draft.startOver({loadJob(unpackExample(folder.profile()))});
    draft.edit([](Job &job) {
        job.setText("inputs.seconds", "4");
        sweepOver(job, "lr");
        job.root.ensure("search_space.lr").assign(Dimension::fromTyped("choice", "0.001, 0.003, 0.01, 0.03, 0.1, 0.3"));
        job.setText("display_name", "Learning rates");
    });
    run(15, "sweep");

    user.click("New job");
    draft.startOver({loadJob(unpackExample(folder.profile()))});
    user.type("Command", "python3 trian.py --lr ${{inputs.lr}} --seconds ${{inputs.seconds}}");
    user.click("Dismiss");
    user.waitFor("Use train.py");
    user.screenshot("job");
    user.click("Use train.py");
    run(20, "run");
}
