//! Files as people save them, and mistakes that must be named.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Output, command, folder, repository, tickscope, tickscope_in};

fn run_file(name: &str, content: impl AsRef<[u8]>) -> Output {
    tickscope_in(folder(&[(name, content)]).path(), &[name])
}

fn with_scenario(scenario: &str) -> Output {
    let page = "<button id=save>Save</button><script>console.log('loaded')</script>";
    tickscope_in(folder(&[("a.html", page), ("a.scenario.toml", scenario)]).path(), &["a.html"])
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_run() {
    let code = "#!/usr/bin/env node\nconsole.log(`开始\n结束`.length);\nnull.x;\n";
    let clean = run_file("我的 quiz.js", code);
    assert_eq!((clean.status, &*clean.stdout), (1, "5\n"));
    clean.assert_says(&["我的 quiz.js:4:", "null.x"]);

    let marked = format!("\u{feff}{}", code.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    for bytes in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(run_file("我的 quiz.js", bytes), clean);
    }
}

#[test]
fn what_cannot_start_is_status_2_with_its_cause() {
    for (output, words) in [
        (run_file("gbk.js", b"console.log('\xbf\xaa\xca\xbc')"), &["gbk.js", "UTF-8"][..]),
        (run_file("a.js", "console.log(1);\nlet = = 2;"), &["a.js:2:", "SyntaxError", "let = = 2"]),
        (run_file("a.ts", "enum A { B }\nconst x: = 1;"), &["a.ts:2:"]),
        (run_file("a.js", "import 'left-pad';"), &["left-pad", "a.js:1:", "npm install"]),
        (tickscope(&["missing.js"]), &["missing.js"]),
        (tickscope(&["--host", "safari", "-e", "1"]), &["safari", "chromium"]),
        (tickscope(&["--priority", "timers", "-e", "1"]), &["timers", "timer"]),
        (with_scenario("[[input]]\nclik = '#save'"), &["a.scenario.toml:2:", "clik"]),
        (with_scenario("[[input]]\nat = 'soon'\nclick = '#save'"), &["a.scenario.toml:2:", "soon"]),
        (with_scenario("[[input]]\nat = '9ms'\nclick = '#send'"), &["a.scenario.toml:3:", "#send"]),
    ] {
        assert_eq!(output.status, 2, "{output:?}");
        output.assert_says(words);
    }
}

#[test]
fn a_label_pasted_from_a_web_page_is_pointed_out() {
    for code in ["js\nconsole.log(1)", "javascript复制console.log(1)", "javascript复制\nconst a = 1"] {
        run_file("a.js", code).assert_says(&["a.js:1:1", "label that was copied"]);
    }
}

#[test]
fn so_is_whatever_else_comes_along_with_a_copy() {
    run_file("a.js", "\x1b[32mconsole.log(1)").assert_says(&["a.js:1:1", "colour codes"]);
    run_file("a.js", "f(\u{200b})").assert_says(&["a.js:1:3", "zero-width space"]);
    with_scenario("```toml\n[cost]\n```").assert_says(&["label that was copied"]);
    with_scenario("assert =\u{a0}'true'").assert_says(&["non-breaking"]);
}

#[test]
fn a_using_declaration_is_refused_and_not_run_wrongly() {
    run_file("a.js", "{\n  using file = open() }").assert_says(&["a.js:2:3", "doesn't supply `using`"]);
    run_file("a.js", "await 0\nawait using file = open()").assert_says(&["a.js:2:1", "`finally`"]);
    run_file("a.ts", "type A = 1\n{ using file: A = open() }").assert_says(&["a.ts:2:3", "`finally`"]);
    assert_eq!(run_file("a.js", "console.log('using a = 1') // using b = 2").stdout, "using a = 1\n");
}

#[test]
fn a_function_of_node_that_is_not_supplied_is_named() {
    tickscope(&["--host", "node", "-e", "require('crypto').createECDH('a')"])
        .assert_says(&["doesn't supply `crypto.createECDH`"]);
}

#[test]
fn a_browser_goes_on_after_an_uncaught_error_and_node_ends() {
    let code = "setTimeout(() => { throw new Error('boom') }); setTimeout(() => console.log('after'), 5)";
    let [browser, node] = ["chromium", "node"].map(|host| tickscope(&["--host", host, "-e", code]));
    assert_eq!([(browser.status, &*browser.stdout), (node.status, &*node.stdout)], [(1, "after\n"), (1, "")]);
}

#[test]
fn positions_are_those_of_the_typescript_as_written() {
    run_file("a.ts", "enum Level {\n  Low,\n}\ninterface A {}\n\nconst a: A = (null as any).x;")
        .assert_says(&["a.ts:6:"]);
}

#[test]
fn a_program_comes_from_stdin_and_a_closed_pipe_is_quiet() {
    let mut child = command(&repository(), &["-"]);
    let mut child =
        child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"for (const line of 'abc') console.log(line)").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
}

#[test]
fn an_import_cannot_leave_the_root() {
    let folder = folder(&[("secret.js", "console.log('secret')"), ("app/main.js", "import '../secret.js'")]);
    let confined = tickscope_in(folder.path(), &["app/main.js"]);
    assert_eq!((confined.status, &*confined.stdout), (2, ""));
    assert_eq!(tickscope_in(folder.path(), &["app/main.js", "--root", "."]).stdout, "secret\n");
}

#[test]
fn help_has_examples_and_shells_get_completions() {
    tickscope(&["--help"]).assert_says(&["Examples:", "explore"]);
    tickscope(&["completions", "bash"]).assert_says(&["--max-microtasks"]);
}
