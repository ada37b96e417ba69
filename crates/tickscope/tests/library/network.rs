//! Event streams, sockets and bodies in pieces.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use tickscope::explore::Explorer;
use tickscope::{Program, Runtime, Scenario};

fn printed(scenario: &str, code: &str) -> String {
    let mut runtime = Runtime::builder().scenario(Scenario::parse("s.toml", scenario).unwrap()).build().unwrap();
    runtime.eval(code).unwrap();
    runtime.run();
    runtime.output()
}

/// The standard's rules, applied to the whole text at once.
fn events_in(stream: &str) -> Vec<[String; 3]> {
    let text = stream.strip_prefix('\u{feff}').unwrap_or(stream).replace("\r\n", "\n").replace('\r', "\n");
    let (mut kind, mut data, mut id, mut events) = ("", String::new(), "", Vec::new());
    for line in text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')) {
        let (name, value) = line.split_once(':').unwrap_or((line, ""));
        match (name, value.strip_prefix(' ').unwrap_or(value)) {
            _ if line.is_empty() => {
                let kind = Some(std::mem::take(&mut kind)).filter(|kind| !kind.is_empty()).unwrap_or("message");
                let data = std::mem::take(&mut data);
                events.extend(data.strip_suffix('\n').map(|data| [kind, data, id].map(str::to_owned)));
            }
            ("event", value) => kind = value,
            ("data", value) => data += &format!("{value}\n"),
            ("id", value) if !value.contains('\0') => id = value,
            _ => {}
        }
    }
    events
}

const TOKENS: &[&str] = &[
    "data", "data:", "data: ", "\ndata: a\n", "event: tick\n", "id", "id: ", "retry: ", "7", ":", " ", "é", "😀",
    "\0", "\u{feff}", "\n", "\n\n", "\r", "\r\n", "\r\r",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_event_stream_reads_the_same_however_it_is_cut(
        tokens in prop::collection::vec(prop::sample::select(TOKENS), 1..120),
        size in 1..24_usize,
    ) {
        let stream = tokens.concat();
        let chunks: Vec<String> = stream.chars().collect::<Vec<_>>().chunks(size).map(String::from_iter).collect();
        let scenario = format!(
            "[[route]]\nurl = '/'\nheaders = {{ content-type = 'text/event-stream' }}\nchunks = {}",
            json!(chunks)
        );
        let mut expected = events_in(&stream);
        let code = "const source = new EventSource('/'), seen = [];
            for (const type of ['message', 'tick'])
              source.addEventListener(type, (event) => seen.push([type, event.data, event.lastEventId]));
            source.onerror = () => (source.close(), console.log(JSON.stringify(seen)));";
        expected.retain(|[kind, ..]| kind == "message" || kind == "tick");
        prop_assert_eq!(serde_json::from_str::<Vec<[String; 3]>>(&printed(&scenario, code)).unwrap(), expected);
    }
}

#[test]
fn reconnecting_sends_the_last_id() {
    let echo = async |request: tickscope::Request| {
        let last = request.headers.iter().find(|(name, _)| name == "last-event-id");
        let body = format!("retry: 10\nid: 41\ndata: after {}\n\n", last.map_or("nothing", |(_, id)| id));
        Ok(tickscope::Response::new(200, body).with_header("content-type", "text/event-stream"))
    };
    let mut runtime = Runtime::builder().network(echo).build().unwrap();
    let code = "const source = new EventSource('/'); let count = 0;
                source.onmessage = ({ data }) => (console.log(data), ++count < 2 || source.close());";
    runtime.eval(code).unwrap();
    runtime.run();
    assert_eq!(runtime.output(), "after nothing\nafter 41\n");
}

fn orders(scenario: &str, code: &str) -> BTreeSet<String> {
    let scenario = Scenario::parse("s.toml", scenario).unwrap();
    let builder = || Runtime::builder().scenario(scenario.clone());
    let report = Explorer::new().explore(&Program::new("main.js", code), builder).unwrap();
    report.outcomes.iter().map(|outcome| outcome.lines.join(" ")).collect()
}

#[test]
fn one_sockets_messages_keep_their_order_and_race_with_a_timer() {
    let scenario = "[[socket]]\nurl = '/*'\nlatency = '5ms..200ms'\nsend = [{ text = 'a' }, { after = '20ms', text = 'c' }]\n\
                    replies = [{ to = 'ping', text = 'b' }]";
    let code = "const socket = new WebSocket('/room');
                socket.onopen = () => (socket.send('ping'), setTimeout(() => console.log('timer'), 100));
                socket.onmessage = ({ data }) => console.log(data);";
    let expected = ["a b c timer", "a b timer c", "a timer b c", "timer a b c"];
    assert_eq!(orders(scenario, code), expected.map(str::to_owned).into());
}

#[test]
fn a_socket_with_a_bad_key_is_refused() {
    let message = |rest: &str| Scenario::parse("s.toml", format!("[[socket]]\nurl = '/'\n{rest}")).unwrap_err().message;
    assert!(message("close = { code = 1005 }").contains("code 1005"));
    assert!(message("send = [{ after = '1ms..2ms', text = '' }]").contains("one duration"));
    assert!(message("sned = []").contains("unknown key"));
}
