//! Mocha's files share a process, so one may need the plugins or the root hooks of another.

use serde_json::json;
use tickscope::testing::{Framework, Setup};
use tickscope_process::TestWorker;

use super::default_order::{self, FirstRun};
use super::project::TestFile;
use crate::results::Status;

fn count(run: &FirstRun, status: Status) -> usize {
    run.results.iter().filter(|result| result.status == status).count()
}

/// Nothing unless the runner would load other files beside this one.
fn among_all(file: &TestFile) -> Option<TestFile> {
    let tools = file.tools.as_ref().filter(|_| file.setup.framework == Framework::Mocha)?;
    let all_files: Vec<_> = tools.ask(&json!({ "topic": "files" })).ok()?;
    let has_others = all_files.len() > 1 && all_files.contains(&file.path);
    has_others.then(|| TestFile { setup: Setup { all_files, ..file.setup.clone() }, ..file.clone() })
}

/// The default order, and the file as it was loaded for that: alone, unless the others fix a failure.
pub(super) fn first_run(
    worker: &mut TestWorker,
    file: &TestFile,
    pattern: Option<&str>,
) -> (FirstRun, TestFile) {
    let alone = default_order::run(worker, file, pattern);
    if count(&alone, Status::Failed) > 0
        && let Some(file) = among_all(file)
    {
        let among = default_order::run(worker, &file, pattern);
        if count(&among, Status::Passed) > count(&alone, Status::Passed) {
            return (among, file);
        }
    }
    (alone, file.clone())
}

/// A replay must load what its search did.
pub(super) fn as_searched(file: TestFile) -> TestFile {
    match among_all(&file) {
        Some(_) => first_run(&mut TestWorker::new(&file.job), &file, None).1,
        None => file,
    }
}
