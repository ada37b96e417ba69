//! What a search may claim, and what it blames.

use std::time::Duration;

use tickscope::explore::{Coverage, Cutoff, Explorer, Race, Report};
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
    assert_eq!((outputs(&report), report.complete), (vec!["a b".into(), "b a".into()], false));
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
fn each_part_of_a_pages_ending_makes_another_outcome() {
    let changes = [
        "document.body.textContent = it",
        "document.title = it",
        "(document.querySelector('input') ?? document.body.appendChild(document.createElement('input'))).value = it",
        "history.replaceState(null, '', `#${it}`)",
        "localStorage.last = it",
    ];
    for change in changes {
        let report = explore(
            &format!("for (const it of 'ab') fetch(`/${{it}}`).then(() => {{ {change} }})"),
            ANY_REQUEST,
        );
        assert_eq!((report.endings(), report.complete), (vec![0, 1], true), "{change}");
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
fn asking_for_a_body_adds_no_orders_unless_the_program_can_tell() {
    let plain = explore(
        "for (const it of 'abc') fetch(`/${it}`).then((r) => r.json()).then(() => console.log(it))",
        ANY_REQUEST,
    );
    assert!(plain.complete && plain.outcomes.len() == 6 && plain.runs < 10, "{plain:?}");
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
