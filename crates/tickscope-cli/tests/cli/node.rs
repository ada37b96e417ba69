//! What Node as a host does that a recording of its output can't show.

use crate::support::{Output, folder, tickscope, tickscope_in};

fn node(args: &[&str]) -> Output {
    tickscope(&[&["--host", "node"], args].concat())
}

#[test]
fn arguments_and_exit_codes_pass_through() {
    let output = node(&["-e", "console.log(process.argv.slice(2)); process.exitCode = 7", "--", "a", "--b"]);
    assert_eq!((output.status, &*output.stdout), (7, "[ 'a', '--b' ]\n"));
}

#[test]
fn an_unhandled_rejection_ends_the_run_unless_the_mode_says_otherwise() {
    let code = "Promise.reject(new Error('lost')); setTimeout(() => console.log('later'), 5)";
    for (mode, status, stdout) in
        [("throw", 1, ""), ("warn", 0, "later\n"), ("warn-with-error-code", 1, "later\n")]
    {
        let output = node(&["--unhandled-rejections", mode, "-e", code]);
        assert_eq!((output.status, &*output.stdout), (status, stdout), "{mode}");
    }
}

#[test]
fn another_hosts_global_fails_with_a_hint() {
    node(&["-e", "document.title"]).assert_says(&["document is not defined", "--host chromium"]);
    tickscope(&["-e", "setImmediate(() => {})"]).assert_says(&["setImmediate is not defined", "--host node"]);
}

#[test]
fn a_packages_type_makes_a_module() {
    let code = "process.nextTick(() => console.log('tick')); queueMicrotask(() => console.log('microtask'))";
    let folder = folder(&[("package.json", r#"{ "type": "module" }"#), ("a.js", code)]);
    assert_eq!(tickscope_in(folder.path(), &["--host", "node", "a.js"]).lines(), ["microtask", "tick"]);
}

#[cfg(unix)]
#[test]
fn files_are_confined_to_the_root_and_the_disk_is_never_written() {
    let code = "
        const fs = require('fs');
        for (const act of [() => fs.readFileSync('own.txt', 'utf8'), () => fs.readFileSync('../secret.txt', 'utf8'),
                           () => fs.readFileSync('link.txt', 'utf8'), () => fs.writeFileSync('link.txt', 'new'),
                           () => (fs.appendFileSync('own.txt', 'ed'), fs.readFileSync('own.txt', 'utf8')),
                           () => (fs.renameSync('own.txt', 'b.txt'), fs.readdirSync('.').join()),
                           () => fs.truncateSync('b.txt', 2 ** 30)]) {
          try { console.log(act()); } catch { console.log('refused'); }
        }";
    let folder = folder(&[("secret.txt", "secret"), ("app/own.txt", "own"), ("app/a.js", code)]);
    let app = folder.path().join("app");
    std::os::unix::fs::symlink("../secret.txt", app.join("link.txt")).unwrap();
    assert_eq!(
        tickscope_in(&app, &["--host", "node", "a.js"]).lines(),
        ["own", "refused", "refused", "refused", "owned", "a.js,b.txt,link.txt", "refused"]
    );
    assert_eq!(std::fs::read_to_string(app.join("own.txt")).unwrap(), "own");
    assert!(!app.join("b.txt").exists());
}

#[test]
fn the_completions_of_two_writes_race() {
    let code = "
        const fs = require('fs'), file = require('os').tmpdir() + '/state';
        Promise.all(['long', 'S'].map((text) => fs.promises.writeFile(file, text)))
          .then(() => console.log(fs.readFileSync(file, 'utf8')));";
    let folder = folder(&[("a.js", code)]);
    let report =
        tickscope_in(folder.path(), &["explore", "--host", "node", "--format", "json", "a.js"]).json();
    let mut texts: Vec<_> =
        report["outcomes"].as_array().unwrap().iter().map(|it| it["lines"][0].as_str().unwrap()).collect();
    texts.sort_unstable();
    assert_eq!(texts, ["S", "Song", "long"]);
}

#[test]
fn ports_are_read_in_the_order_in_which_they_were_made() {
    let code = "
        const channels = [new MessageChannel(), new MessageChannel()];
        channels.forEach(({ port1 }, index) => (port1.onmessage = () => (port1.close(), console.log(index))));
        channels.toReversed().forEach(({ port2 }) => port2.postMessage(0));";
    let report = tickscope(&["explore", "--host=node", "--format=json", "--budget=5m", "-e", code]).json();
    let orders: Vec<_> =
        report["outcomes"].as_array().unwrap().iter().map(|it| it["lines"].to_string()).collect();
    assert_eq!(orders, [r#"["0","1"]"#]);
    assert_eq!(report["complete"], true);
}

#[test]
fn most_names_of_the_everyday_modules_are_supplied() {
    let code = r#"
        const modules = 'assert buffer crypto events fs http net os path stream timers url util zlib'.split(' ');
        const names = modules.flatMap((name) => Object.entries(require(name)).filter(([key]) => key[0] !== '_'));
        const isAbsent = ([key, value]) => {
          try { value() } catch (error) { return /doesn't supply `/.test(error.message) && error.message.includes(key) }
        };
        console.log(`${names.filter((it) => !isAbsent(it)).length} of ${names.length}`);
        process.exit()"#;
    assert!(node(&["-e", code]).stdout.ends_with("396 of 453\n"));
}
