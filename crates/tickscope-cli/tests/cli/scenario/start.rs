//! The state in which a scenario starts the page.

use serde_json::json;

use crate::support::{Output, folder, tickscope_in};

fn start(scenario: &str, code: &str, more: &[(&str, &str)]) -> Output {
    let page = format!("<script>{code}</script>");
    let files = folder(&[&[("a.html", &*page), ("a.scenario.toml", scenario)], more].concat());
    tickscope_in(files.path(), &["run", "a.html"])
}

#[test]
fn the_clock_starts_at_the_date() {
    for date in ["'2026-03-01T00:00:00Z'", "2026-03-01T02:00:00+02:00", "2026-03-01"] {
        let output = start(&format!("date = {date}"), "console.log(new Date().toISOString())", &[]);
        assert_eq!(output.lines(), ["2026-03-01T00:00:00.000Z"], "{date}");
    }
}

#[test]
fn init_runs_first_and_its_errors_name_it() {
    let shim = "var shim = 'set'; queueMicrotask(() => console.log('microtask'))";
    assert_eq!(start("init = 'i.js'", "console.log(shim)", &[("i.js", shim)]).lines(), ["microtask", "set"]);
    let output = start("init = 'i.js'", "console.log('page')", &[("i.js", "null.a")]);
    assert_eq!((output.status, output.lines()), (1, vec!["page"]));
    output.assert_says(&["i.js:1"]);
}

#[test]
fn the_page_gets_its_own_sites_cookies_and_storage() {
    let site = |origin: &str, value: &str| json!({ "origin": origin, "localStorage": [{ "name": "who", "value": value }] });
    let cookies = json!([
        { "name": "theme", "value": "dark", "domain": "LocalHost", "path": "/", "expires": -1 },
        { "name": "session", "value": "1", "domain": "localhost", "path": "/", "httpOnly": true },
        { "name": "api", "value": "1", "domain": "localhost", "path": "/api" },
        { "name": "old", "value": "1", "domain": "localhost", "path": "/", "expires": 1000 },
        { "name": "sso", "value": "1", "domain": ".login.example", "path": "/" },
    ]);
    let restore = |first: &str, cookies| {
        let state = json!({ "cookies": cookies, "origins": [site("https://login.example", "them"), site(first, "Ada")] });
        start(
            "storage_state = 's.json'",
            "console.log(document.cookie, localStorage.who)",
            &[("s.json", &state.to_string())],
        )
    };
    assert_eq!(restore("http://localhost:5173", cookies).lines(), ["theme=dark Ada"]);
    restore("https://shop.example", json!([]))
        .assert_says(&["holds several sites: login.example, shop.example"]);
}

#[test]
fn a_url_loads_the_page_that_a_static_host_has_there() {
    let page = |name: &str| format!("<script>console.log('{name}', location.pathname)</script>");
    for (url, expected) in
        [("/about/", "about /about/"), ("/news", "news /news"), ("/cart/1", "home /cart/1")]
    {
        let files = folder(&[
            ("out/index.html", page("home")),
            ("out/about/index.html", page("about")),
            ("out/news.html", page("news")),
            ("s.toml", format!("url = '{url}'")),
        ]);
        assert_eq!(tickscope_in(files.path(), &["run", "out", "--scenario", "s.toml"]).lines(), [expected]);
    }
}

#[test]
fn the_route_that_is_offered_for_a_picture_has_one() {
    let code = "fetch('/me.png?v=2').then((r) => console.log(r.headers.get('content-type')), () => {})";
    let missed = start("viewport = [1, 1]", code, &[]);
    let (_, route) = missed.stderr.split_once("to the scenario:").expect("an offer");
    assert_eq!(start(route, code, &[]).lines(), ["image/svg+xml"]);
}
