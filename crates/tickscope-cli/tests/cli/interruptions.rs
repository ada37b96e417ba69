//! A reader that goes away, and Ctrl-C. Neither may hide a failure.

use std::fs;
use std::path::Path;

use crate::support::{Output, command, folder, tickscope_in};

const FAILING: &str = "console.log('a');\nPromise.reject(new Error('lost'));\n// Output: b\n";

fn with_no_reader(folder: &Path, args: &[&str]) -> Output {
    let (_, pipe) = std::io::pipe().unwrap();
    let output = command(folder, args).stdout(pipe).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    Output { status: output.status.code().unwrap(), stdout: String::new(), stderr }
}

#[test]
fn a_closed_pipe_is_quiet_and_changes_no_status() {
    let folder = folder(&[("a.js", FAILING)]);
    for args in [
        &["run", "a.js"][..],
        &["explain", "a.js"],
        &["explain", "a.js", "--format", "json"],
        &["view", "a.js", "-o", "-"],
        &["lint", "a.js"],
        &["explore", "a.js"],
        &["explore", "a.js", "--format", "json"],
        &["compare", "a.js"],
        &["check", "a.js"],
    ] {
        let (read, unread) = (tickscope_in(folder.path(), args), with_no_reader(folder.path(), args));
        assert_eq!((unread.status, unread.stderr), (read.status, read.stderr), "{args:?}");
    }
    assert_eq!(with_no_reader(folder.path(), &["check", "."]).status, 1);
}

#[test]
fn a_closed_pipe_does_not_stop_an_update() {
    let script = |stated: &str| format!("console.log('a');\nconsole.log('b');\n// Output: {stated}\n");
    let folder = folder(&[("1.js", script("b a")), ("2.js", script("b a"))]);
    assert_eq!(with_no_reader(folder.path(), &["check", "--update", "."]).status, 0);
    assert_eq!(fs::read_to_string(folder.path().join("2.js")).unwrap(), script("a b"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_is_status_130() {
    use std::io::Read;
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    let printing = "console.log('a');\nPromise.reject(1);\n// Output: a\n";
    let folder = folder(&[("1.js", printing), ("2.js", "console.log('a');\nfor (;;);\n// Output: a\n")]);
    for args in [&["run", "2.js"][..], &["check", "."], &["lint", "1.js", "2.js"]] {
        let mut child = command(folder.path(), args);
        let mut child = child.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        // A terminal signals the whole group, and so the workers too.
        Command::new("sh").args(["-c", &format!("kill -s INT -- -{}", child.id())]).status().unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130), "{args:?}");
    }
}
