//! What a server sent stays out of the files that get shared. The command's tests cover HAR files and `.env`.

use tickscope::{Program, Response, Runtime, Trace};
use tickscope_explain::Explanation;

const REPLY: &str = r#"{"name":"Adaline","token":"swordfish","pin":90210,"code":"var key = 'swordfish'"}"#;

/// The run of `code`, which has the server's reply as `user`.
fn trace_with(code: &str) -> Trace {
    let server = async |_| Ok(Response::new(200, REPLY).with_header("x-key", "swordfish"));
    let mut runtime = Runtime::builder().network(server).traced().build().unwrap();
    let code =
        format!("fetch('/login').then(async (response) => {{ const user = await response.json(); {code} }})");
    runtime.start(&Program::new("a.js", code)).unwrap();
    runtime.run();
    let mut trace = runtime.trace().unwrap();
    trace.findings = trace.find_problems();
    trace
}

fn shared_files(trace: &Trace) -> [String; 3] {
    let (explanation, mut perfetto) = (Explanation::new(trace), Vec::new());
    explanation.write_perfetto(&mut perfetto).unwrap();
    [explanation.page(), serde_json::to_string(trace).unwrap(), String::from_utf8(perfetto).unwrap()]
}

#[test]
fn no_field_leaks_however_the_text_is_changed() {
    for (code, secret) in [
        ("return user.token", "swordfish"),
        ("return [user.pin]", "90210"),
        ("return response.headers.get('x-key').toUpperCase()", "SWORDFISH"),
        ("return [...user.token].reverse().join('')", "hsifdrows"),
        ("await fetch('/me?key=' + btoa(user.token))", "c3dvcmRmaXNo"),
        ("throw new Error('refused ' + user.token)", "swordfish"),
        ("JSON.parse(user.token)", "swordfish"),
        ("document.body.dataset.key = user.token", "swordfish"),
        ("document.body.append(Object.assign(document.createElement('p'), { id: user.token }))", "swordfish"),
        ("document.body.innerHTML = `<p hidden>${user.token}</p>`", "swordfish"),
        ("new Worker(URL.createObjectURL(new Blob([user.code])))", "swordfish"),
    ] {
        let mut trace = trace_with(code);
        assert!(shared_files(&trace).iter().all(|file| !file.contains(secret)), "{code}");
        trace.reveal();
        assert!(shared_files(&trace)[1].contains(secret), "{code} is not recorded at all");
    }
}

#[test]
fn what_was_printed_stays() {
    let [page, json, _] = shared_files(&trace_with("console.log(user.name); return [user.name, user.token]"));
    assert!([page, json].iter().all(|file| file.contains(r#"[\"Adaline\", \"[redacted]\"]"#)));
}
