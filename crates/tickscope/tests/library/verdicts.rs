//! What a search may claim, and what it blames.

use std::time::Duration;

use tickscope::explore::{Coverage, Cutoff, Explorer, Race, Report, Shape};
use tickscope::{Builder, Host, Program, Runtime, Scenario};

const ANY_REQUEST: &str = "[[route]]\nurl = '/*'\nlatency = '20ms..400ms'\njson = 1";

fn builder(scenario: &str) -> Builder {
    Runtime::builder().scenario(Scenario::parse("a.toml", scenario).unwrap())
}

fn explorer() -> Explorer {
    Explorer::new().budget(Duration::from_secs(3600))
}

fn explore(code: &str, scenario: &str) -> Report {
    explorer().explore(&Program::new("a.js", code), || builder(scenario)).unwrap()
}

fn outputs(report: &Report) -> Vec<String> {
    let mut outputs: Vec<_> = report.outcomes.iter().map(|outcome| outcome.lines.join(" ")).collect();
    outputs.sort();
    outputs
}

fn assumes(report: &Report, words: &str) -> bool {
    report.assumes.iter().any(|assumption| assumption.contains(words))
}

/// The first failure's race, whose two orders must replay as it says.
fn race(code: &str, scenario: &str) -> Option<Race> {
    let race = explore(code, scenario).failures().next().expect("a failure").race.clone()?;
    for (schedule, fails) in [(&race.passes, false), (&race.control, true)] {
        let mut runtime = builder(scenario).schedule(schedule.clone()).build().unwrap();
        runtime.start(&Program::new("a.js", code)).unwrap();
        runtime.run();
        assert_eq!(!runtime.failures().is_empty(), fails, "{schedule}");
    }
    Some(race)
}

#[test]
fn random_delays_race_and_are_never_complete() {
    let report = explore("for (const it of 'ab') setTimeout(console.log, 100 + Math.random() * 300, it)", "");
    assert_eq!((outputs(&report), report.is_complete()), (vec!["a b".into(), "b a".into()], false));
    assert!(assumes(&report, "random"));
}

#[test]
fn every_way_to_read_the_clock_keeps_a_search_from_being_complete() {
    let readings = [
        (Host::Chromium, "Date.now()"),
        (Host::Chromium, "performance.now()"),
        (Host::Chromium, "new Event('a').timeStamp"),
        (Host::Chromium, "performance.mark('a')"),
        (Host::Chromium, "performance.measure('a')"),
        (Host::Chromium, "requestAnimationFrame((time) => time)"),
        (Host::Node, "process.hrtime()"),
    ];
    let search = |host, code: &str| {
        let program = Program::new("a.js", format!("setTimeout(() => {code}, 50)"));
        let report = explorer().explore(&program, || Runtime::builder().host(host)).unwrap();
        (report.coverage, report.exhausted)
    };
    for (host, code) in readings {
        assert_eq!(search(host, code), (Coverage::Triples, true), "{code}");
    }
    assert_eq!(search(Host::Chromium, "dispatchEvent(new Event('a'))"), (Coverage::Complete, true));
}

#[test]
fn a_throttle_that_drops_a_value_is_found_and_blamed_on_no_pair() {
    let code = "let first; fetch('/a').then(() => (first = Date.now()));
                fetch('/b').then(() => { if (Date.now() - first < 100) throw new Error('dropped'); })";
    let routes =
        "[[route]]\nurl = '/a'\nlatency = '10ms..100ms'\n[[route]]\nurl = '/b'\nlatency = '150ms..400ms'";
    assert_eq!(race(code, routes), None);
}

#[test]
#[ignore = "slow"]
fn each_part_of_a_pages_ending_makes_another_outcome() {
    let changes = [
        "document.body.textContent = it",
        "document.title = it",
        "(document.querySelector('input') ?? document.body.appendChild(document.createElement('input'))).value = it",
        "history.replaceState(null, '', `#${it}`)",
        "localStorage.last = it",
        "document.body.toggleAttribute('inert', it === 'a')",
        "document.cookie = `last=${it}`",
    ];
    for change in changes {
        let report = explore(
            &format!("for (const it of 'ab') fetch(`/${{it}}`).then(() => {{ {change} }})"),
            ANY_REQUEST,
        );
        assert_eq!((report.endings(), report.exhausted), (vec![0, 1], true), "{change}");
    }
}

#[test]
fn requests_with_no_range_are_said_not_to_race_until_a_latency_is_given() {
    let program = Program::new("a.js", "for (const it of 'ab') fetch(`/${it}`).then(() => console.log(it))");
    let routes = "[[route]]\nurl = '/a'\n[[route]]\nurl = '/b'\nlatency = '50ms'";
    let fixed = explorer().explore(&program, || builder(routes)).unwrap();
    let free =
        explorer().explore(&program, || builder(routes).latency("5ms..99ms".parse().unwrap())).unwrap();
    assert_eq!((fixed.outcomes.len(), assumes(&fixed, "--latency"), free.outcomes.len()), (1, true, 2));
}

#[test]
fn an_unrelated_timer_is_not_blamed() {
    let code =
        "var shown; const load = (it) => fetch(`/${it}`).then((r) => r.json()).then(() => (shown = it));
                load('old'); setTimeout(load, 120, 'new'); setTimeout(() => {}, 150);";
    let Race { first, second, .. } =
        race(code, &format!("assert = \"shown === 'new'\"\n{ANY_REQUEST}")).unwrap();
    assert_eq!([first.label, second.label], ["response to GET /new", "response to GET /old"]);
}

#[test]
fn two_events_from_one_line_are_told_apart() {
    let code = "var last;\nfor (const it of [1, 2]) fetch('/cart').then(() => (last = it));";
    let scenario = format!("assert = 'last === 2'\n{ANY_REQUEST}");
    let Race { first, second, .. } = race(code, &scenario).unwrap();
    assert_eq!(first.site.map(|site| site.line), Some(2));
    assert_eq!([first.label, second.label], ["second response to GET /cart", "first response to GET /cart"]);
    let failure = explore(code, &scenario).failures().next().unwrap().failure.clone().unwrap();
    assert_eq!(failure.labels[0].text, "`last` is 1");
}

#[test]
#[ignore = "slow"]
fn asking_for_a_body_adds_no_orders_unless_the_program_can_tell() {
    let plain = explore(
        "for (const it of 'abc') fetch(`/${it}`).then((r) => r.json()).then(() => console.log(it))",
        ANY_REQUEST,
    );
    assert!(plain.is_complete() && plain.outcomes.len() == 6 && plain.runs < 10, "{plain:?}");
    // Only an order with the timer between the headers and the body prints "headers timer body".
    let held = "const asked = fetch('/a'); asked.then((r) => r.json()).then(() => console.log('body'));
                setTimeout(() => { asked.then(() => console.log('headers')); queueMicrotask(() => console.log('timer')); }, 100)";
    let patched = "const { json } = Response.prototype;
                   Response.prototype.json = function () { console.log('headers'); return json.call(this); };
                   fetch('/a').then((r) => r.json()).then(() => console.log('body')); setTimeout(console.log, 100, 'timer')";
    for code in [held, patched] {
        assert!(outputs(&explore(code, ANY_REQUEST)).contains(&"headers timer body".to_owned()), "{code}");
    }
}

#[test]
fn a_search_stops_at_the_coverage_that_was_asked_for() {
    let program = Program::new("a.js", "for (const it of 'abcdefgh') fetch(`/${it}`).then(() => {})");
    let report = explorer().stop_at(Coverage::Pairs).explore(&program, || builder(ANY_REQUEST)).unwrap();
    assert_eq!((report.coverage, report.cut_short_by), (Coverage::Pairs, Some(Cutoff::Goal)));
    assert!(report.runs < 6, "{}", report.runs);
}

#[test]
fn node_may_take_a_while_to_reach_its_loop() {
    let count = |delay| {
        let code =
            format!("setTimeout(console.log, {delay}, 'timer'); setImmediate(console.log, 'immediate')");
        explorer()
            .explore(&Program::new("a.js", code), || Runtime::builder().host(Host::Node))
            .unwrap()
            .outcomes
            .len()
    };
    assert_eq!([count(6), count(100)], [2, 1]);
}

#[test]
#[ignore = "slow"]
fn an_id_or_a_time_stamp_makes_no_other_ending_and_hides_none() {
    let noises = [
        "crypto.randomUUID()",
        "Date.now()",
        "Math.round(performance.now())",
        "['Hi', 'Hello'][Math.floor(Math.random() * 2)].slice(0, 1) + Math.floor(Math.random() * 9)",
    ];
    for noise in noises {
        let endings = |winner: &str| {
            let code = format!(
                "for (const it of 'ab') fetch(`/${{it}}`).then(() => {{ localStorage.last = `${{{winner}}} ${{{noise}}}`; }})"
            );
            explore(&code, ANY_REQUEST).endings().len()
        };
        assert_eq!([endings("'same'"), endings("it")], [1, 2], "{noise}");
    }
}

#[test]
fn the_usual_shapes_of_a_race_are_named() {
    let scenario = format!("assert = 'globalThis.ok'\n{ANY_REQUEST}");
    let stale = "fetch('/list?1').then(() => (globalThis.ok = false));\nfetch('/list?2').then(() => (globalThis.ok = true));";
    let early_read = "let saved; fetch('/cart', { method: 'POST' }).then(() => (saved = true));
                      fetch('/total').then(() => (globalThis.ok = saved));";
    let late_listener = "setTimeout(() => dispatchEvent(new Event('ready')), 300);
        (async () => {
            await fetch('/config');
            addEventListener('ready', () => (globalThis.ok = true));
        })();";
    let unknown =
        "fetch('/a').then(() => (globalThis.ok = false));\nfetch('/b').then(() => (globalThis.ok = true));";
    assert_eq!(
        [stale, early_read, late_listener, unknown].map(|code| race(code, &scenario).unwrap().shape),
        [Some(Shape::StaleResponse), Some(Shape::ReadBeforeWrite), Some(Shape::LateListener), None]
    );
}

#[test]
fn a_stall_is_cut_down_to_the_shortest_that_fails() {
    let code = "setTimeout(() => { const began = Date.now(); if (Date.now() - began >= 7) throw new Error('slow'); }, 20)";
    let search =
        |explorer: Explorer| explorer.explore(&Program::new("a.js", code), Runtime::builder).unwrap();
    let stalls =
        |report: Report| report.failures().map(|it| it.schedule.stall().unwrap().length).collect::<Vec<_>>();
    assert_eq!(stalls(search(explorer())), [Duration::from_millis(7)]);
    assert!(stalls(search(explorer().stall(Duration::from_millis(5)))).is_empty());
}

#[test]
fn waits_that_no_standard_bounds_have_a_range() {
    let waits = [
        (Host::Chromium, "new Blob(['a']).text().then(done)"),
        (Host::Chromium, "navigator.locks.request('a', done)"),
        (
            Host::Chromium,
            "new BroadcastChannel('a').onmessage = done; new BroadcastChannel('a').postMessage(1)",
        ),
        (Host::Chromium, "history.pushState(null, ''); addEventListener('popstate', done); history.back()"),
        (Host::Node, "require('fs').readFile('missing', () => require('fs').readFile('missing', done))"),
    ];
    for (host, wait) in waits {
        let code =
            format!("const done = () => console.log('done'); {wait}; setTimeout(console.log, 14, 'timer')");
        let report =
            explorer().explore(&Program::new("a.js", code), || Runtime::builder().host(host)).unwrap();
        assert_eq!(report.outcomes[0].lines, ["done", "timer"], "{wait}");
        assert_eq!(outputs(&report), ["done timer", "timer done"], "{wait}");
    }
}

#[test]
fn broadcasts_keep_their_order_however_long_each_takes() {
    let code = "new BroadcastChannel('a').onmessage = ({ data }) => console.log(data);
                const sender = new BroadcastChannel('a');
                for (const it of 'abc') sender.postMessage(it);
                setTimeout(() => sender.postMessage('d'), 5);";
    assert_eq!(outputs(&explore(code, "")), ["a b c d"]);
}

#[test]
#[ignore = "slow"]
fn what_the_scenario_ignores_makes_no_other_ending() {
    let code = "document.body.innerHTML = '<p>Saved <b>twice</b></p>';
        for (const it of 'ab') fetch(`/${it}`).then(() => {
            document.querySelector('.toast')?.remove();
            if (it === 'a') document.querySelector('p').insertAdjacentHTML('beforeend', '<i class=toast>Hi<input></i>');
            document.title = localStorage.last = it;
        })";
    let search = |ignore: &str| {
        let scenario = format!("ignore = [{ignore}]\n{ANY_REQUEST}");
        explorer().explore(&Program::new("a.js", code), || builder(&scenario)).map(|it| it.endings().len())
    };
    let lists =
        ["'.toast', 'title', 'storage'", "'title', 'storage'", "'.toast', 'storage'", "'.toast', 'title'"];
    assert_eq!(lists.map(|list| search(list).unwrap()), [1, 2, 2, 2]);
    assert!(search("'p['").unwrap_err().message.contains("malformed selector"));
}

#[test]
fn two_responses_from_one_endpoint_are_swapped_first() {
    let code = "var shown;
        for (const it of 'abcdefgh') fetch(`/${it}`).then(() => setTimeout(() => {}, 30));
        for (const it of ['old', 'new']) fetch(`/list?${it}`).then(() => (shown = it));";
    let scenario = format!("assert = \"shown === 'new'\"\n{ANY_REQUEST}");
    let report = explorer().max_runs(2).explore(&Program::new("a.js", code), || builder(&scenario)).unwrap();
    assert_eq!((report.failures().count(), report.pairs.whole.len()), (1, 0));
}

#[test]
fn a_race_of_two_interleaved_chains_has_a_reason() {
    let code = "var seats = 1;
        async function book(who) {
            if (seats < 1) return;
            for (const hop of [1, 2, 3]) await fetch(`/${who}/${hop}`);
            seats--;
        }
        book('early');
        setTimeout(book, 45, 'late');";
    let scenario = "assert = 'seats === 0'\n[[route]]\nurl = '/*'\nlatency = '10ms..60ms'";
    let Race { first, second, .. } = race(code, scenario).unwrap();
    assert_eq!([first.label, second.label], ["setTimeout(…, 45)", "response to GET /early/3"]);
}
