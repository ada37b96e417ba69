//! Which entry of a HAR file answers a request.

use serde_json::{Value, json};

use crate::support::{Output, folder, tickscope_in};

const RECORDED_AT: &str = "2026-06-01T00:00:00Z";
const THEN: u64 = 1_780_272_000_000;
const ASK: &str = "const ask = (url, body) => fetch(url, body && { method: 'POST', body: body instanceof FormData ? body : JSON.stringify(body) })
    .then((r) => r.text(), () => 'fails').then(console.log);";

fn entry(url: &str, sent: Option<Value>, answer: &str) -> Value {
    let method = if sent.is_some() { "POST" } else { "GET" };
    json!({
        "startedDateTime": RECORDED_AT,
        "request": { "method": method, "url": format!("https://shop.example{url}"), "postData": sent },
        "response": { "status": 200, "content": { "text": answer } },
    })
}

fn post(url: &str, body: &Value, answer: &str) -> Value {
    entry(url, Some(json!({ "text": body.to_string() })), answer)
}

fn replay(entries: &[Value], code: &str) -> Output {
    let files = folder(&[
        ("a.mjs", format!("{ASK}\n{code}")),
        ("a.scenario.toml", "har = 'a.har'".to_owned()),
        ("a.har", json!({ "log": { "entries": entries } }).to_string()),
        ("sent.json", r#"{"id":2}"#.to_owned()),
        (
            "socket.jsonl",
            r#"{"type":"receive","time":1780272000010,"opcode":1,"data":"attached"}"#.to_owned(),
        ),
    ]);
    tickscope_in(files.path(), &["run", "a.mjs"])
}

#[test]
fn an_operation_gets_its_own_answer_or_none() {
    let query =
        |name: &str| post("/graphql", &json!({ "operationName": name, "variables": { "at": THEN } }), name);
    let output = replay(
        &[query("User"), query("Cart")],
        "for (const operationName of ['Cart', 'User', 'Other']) await ask('/graphql', { variables: { at: Date.now() }, operationName })",
    );
    assert_eq!(output.lines(), ["Cart", "User", "fails"]);
    output.assert_says(&["the HAR file has POST /graphql only with another `operationName`"]);
    assert!(!output.stderr.contains("Cart"), "the note quotes the file");
}

#[test]
fn a_request_with_no_body_gets_only_an_endpoints_one_answer() {
    let output = replay(
        &[post("/login", &json!(1), "in"), post("/rpc", &json!(1), "one"), post("/rpc", &json!(2), "two")],
        "for (const url of ['/login', '/rpc'])
           console.log(await fetch(url, { method: 'POST' }).then((it) => it.text(), () => 'fails'))",
    );
    assert_eq!(output.lines(), ["in", "fails"]);
}

#[test]
fn only_values_that_the_page_generates_may_differ() {
    let (listed, recorded) = ("11111111-1111-4111-8111-111111111111", "22222222-2222-4222-8222-222222222222");
    let entries = [
        entry(&format!("/list?page=1&_={THEN}"), None, "busted"),
        entry(&format!("/bare?{THEN}"), None, "bare"),
        entry(&format!("/since?from={}", THEN - 86_400_000), None, "yesterday"),
        entry("/ids", None, listed),
        post("/item", &json!({ "id": recorded }), "item"),
    ];
    let code = format!(
        "for (const url of [`/list?_=${{Date.now()}}&page=1`, `/list?page=2&_=${{Date.now()}}`, `/bare?${{Date.now()}}`, `/since?from=${{Date.now()}}`]) await ask(url);
         for (const id of [crypto.randomUUID(), '{listed}']) await ask('/item', {{ id }})"
    );
    assert_eq!(replay(&entries, &code).lines(), ["busted", "fails", "bare", "fails", "item", "fails"]);
}

#[test]
fn a_body_may_be_attached_or_have_another_boundary() {
    let form = |name: &str| {
        let text = format!("--x\r\nContent-Disposition: form-data; name=\"who\"\r\n\r\n{name}\r\n--x--\r\n");
        entry("/form", Some(json!({ "text": text })), name)
    };
    let attached = entry("/a", Some(json!({ "text": "", "_file": "sent.json" })), "two");
    let entries = [post("/a", &json!({ "id": 1 }), "one"), attached, form("Ada"), form("Bo")];
    let code = "await ask('/a', { id: 2 }); const form = new FormData(); form.append('who', 'Bo'); await ask('/form', form)";
    assert_eq!(replay(&entries, code).lines(), ["two", "Bo"]);
}

#[test]
fn text_goes_out_in_its_recorded_charset() {
    let mut latin = entry("/a", None, "café");
    latin["response"]["content"]["mimeType"] = "text/plain; charset=iso-8859-1".into();
    let code = "console.log((await (await fetch('/a')).arrayBuffer()).byteLength)";
    assert_eq!(replay(&[latin], code).lines(), ["4"]);
}

#[test]
fn a_socket_answers_each_message_as_it_did() {
    let socket = |path: &str, content: Value, messages: Value| {
        json!({
            "startedDateTime": RECORDED_AT,
            "request": { "method": "GET", "url": format!("wss://shop.example{path}") },
            "response": { "status": 101, "content": content },
            "_webSocketMessages": messages,
        })
    };
    let script = [
        ("receive", "hello"),
        ("send", "a"),
        ("receive", "a1"),
        ("receive", "a2"),
        ("send", "b"),
        ("receive", "b1"),
    ];
    let messages = (0..).zip(script).map(|(second, (kind, data))| json!({ "type": kind, "time": THEN / 1000 + second, "opcode": 1, "data": data }));
    let entries = [
        socket("/chat", json!({}), messages.collect()),
        socket("/news", json!({ "_file": "socket.jsonl" }), Value::Null),
    ];
    let output = replay(
        &entries,
        "const chat = new WebSocket('/chat'), next = { hello: 'b', b1: 'a', a2: 'c' };
         chat.onmessage = ({ data }) => (console.log(data), next[data] && chat.send(next[data]));
         new WebSocket('/news').onmessage = ({ data }) => console.log(data);",
    );
    assert_eq!(output.lines(), ["hello", "attached", "b1", "a1", "a2"]);
    output.assert_says(&["sent socket /chat a message that the HAR file lacks"]);
}
