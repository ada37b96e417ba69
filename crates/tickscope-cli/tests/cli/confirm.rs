//! What `confirm` says before it has a browser. `tools/confirm/` has the tests that need one.

use crate::support::{command, repository, tickscope};

#[test]
fn a_browser_that_is_not_there_is_status_2() {
    let output = tickscope(&["confirm", "-e", "1", "--browser", "no/such/chrome"]);
    assert_eq!(output.status, 2);
    output.assert_says(&["no browser is at no/such/chrome", "--browser"]);
}

#[test]
fn a_program_that_is_no_browser_is_status_2() {
    let itself = command(&repository(), &[]).get_program().display().to_string();
    let output = tickscope(&["confirm", "-e", "1", "--browser", &itself]);
    assert_eq!(output.status, 2);
    output.assert_says(&["did not start as a browser"]);
}

#[test]
fn settings_that_no_browser_has_are_refused() {
    for option in [&["--host", "firefox"][..], &["--allow-net"], &["--priority", "timer"]] {
        let output = tickscope(&[&["confirm", "-e", "1"], option].concat());
        assert_eq!(output.status, 2);
        output.assert_says(&[&format!("can't take {}", option[0])]);
    }
}
