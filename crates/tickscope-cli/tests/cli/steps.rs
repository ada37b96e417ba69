//! When steps are made, and how they fail. `js-fixtures/steps/` compares their events with real browsers.

use crate::support::{Output, folder, snapshot, tickscope_in};

const CLICK_TIME: &str = "onclick = (event) => console.log(event.target.id, Math.round(performance.now()))";

fn play(command: &[&str], page: &str, scenario: &str) -> Output {
    let files = folder(&[("app.html", page), ("app.scenario.toml", scenario)]);
    tickscope_in(files.path(), &[command, &["app.html"]].concat())
}

#[test]
fn a_step_pauses_and_then_waits_until_its_element_has_been_seen() {
    let page = format!(
        "<button id=a>A</button><button id=b hidden>B</button>
         <script>{CLICK_TIME}; setTimeout(() => (b.hidden = false), 1000)</script>"
    );
    let steps =
        "step = [{ click = '#a' }, { click = '#a', after = '50ms' }, { click = '#b' }, { click = '#a' }]";
    assert_eq!(play(&["run"], &page, steps).lines(), ["a 100", "a 150", "b 1017", "a 1117"]);
}

#[test]
fn text_prefers_a_whole_match_and_a_step_takes_the_first_that_can_be_used() {
    let page = format!(
        "<p id=saved>Saved</p><b id=save> Save </b><i id=off hidden></i><i id=on></i>
         <input id=send type=submit value=Send><script>{CLICK_TIME}</script>"
    );
    let steps =
        "step = [{ click = 'text=Save' }, { click = 'text=aved' }, { click = 'i' }, { click = 'text=Send' }]";
    assert_eq!(play(&["run"], &page, steps).lines(), ["save 100", "saved 200", "on 300", "send 400"]);
}

#[test]
fn a_step_that_never_becomes_possible_fails_and_shows_the_page() {
    let page = format!("<h1>Not found</h1><p id=home>Go home</p><script>{CLICK_TIME}</script>");
    let output = play(&["run"], &page, "[[step]]\nclick = 'text=Save'\n\n[[step]]\nclick = '#home'");
    assert_eq!((output.status, output.stdout.as_str()), (1, ""));
    snapshot("step-never-possible", &output);
}

#[test]
#[ignore = "slow"]
fn a_failed_step_names_what_was_in_its_way() {
    let page = "<p id=status>Saving</p><button disabled>Save</button><input readonly>
                <select><option>Small</option></select><dialog>Sure?</dialog>";
    for (step, why) in [
        ("expect = { in = '#status', text = 'Saved' }", r#"its text is "Saving""#),
        ("expect = { in = '#status', text = 'Sav', exact = true }", r#"its text is "Saving""#),
        ("expect = { in = '#status', text = '' }", r#"its text is "Saving""#),
        ("expect = { in = 'dialog' }", "the element is hidden"),
        ("click = 'text=Save'", "the element is disabled"),
        ("type = { into = 'input', text = 'a' }", "the element is read-only"),
        ("fill = { into = 'input', text = 'a' }", "the element is read-only"),
        ("fill = { into = '#status', text = 'a' }", "is not a field that holds text"),
        ("select = { in = 'select', option = 'Large' }", r#"its options are ["Small"]"#),
    ] {
        let output = play(&["run"], page, &format!("[[step]]\n{step}"));
        assert_eq!(output.status, 1, "{step}");
        output.assert_says(&["waited 30 s", why]);
    }
}

#[test]
fn a_malformed_selector_or_key_is_a_mistake_and_is_not_waited_for() {
    for (step, why) in [
        ("click = 'a['", "not a valid selector"),
        ("press = 'Ctrl+s'", "is not a key"),
        ("click = 'role=button[nmae=a]'", "not a valid selector"),
        ("click = 'text=/(/'", "not a valid selector"),
    ] {
        let output = play(&["run"], "<p>", &format!("[[step]]\n{step}"));
        assert_eq!(output.status, 2, "{step}");
        output.assert_says(&[why, "app.scenario.toml:2"]);
    }
}

#[test]
fn a_slow_response_raises_no_false_alarm() {
    let page = "<body><script>fetch('/form').then(() => {
        document.body.innerHTML = '<button>Save</button>';
        onclick = () => console.log('saved');
    })</script>";
    let scenario = "step = [{ click = 'button' }]\nroute = [{ url = '/form', latency = '10ms..2s' }]";
    let output = play(&["explore", "--format", "json"], page, scenario);
    assert_eq!(output.status, 0, "{output:?}");
    assert_eq!(output.json()["outcomes"].as_array().map(Vec::len), Some(1));
}

#[test]
fn explore_tries_a_slow_press_unless_the_hold_is_given() {
    let page = "<button>Go</button><script>
        onmousedown = () => setTimeout(() => console.log('timer'), 100);
        onclick = () => console.log('click');
    </script>";
    let count_outcomes = |step: &str| {
        let report = play(&["explore", "--format", "json"], page, &format!("step = [{{ {step} }}]")).json();
        report["outcomes"].as_array().map(Vec::len)
    };
    assert_eq!(play(&["run"], page, "step = [{ click = 'button' }]").lines(), ["click", "timer"]);
    assert_eq!(count_outcomes("click = 'button'"), Some(2));
    assert_eq!(count_outcomes("click = 'button', hold = '20ms'"), Some(1));
}

#[test]
fn a_locator_finds_what_playwrights_does() {
    let page = r#"<button id=all>Add all</button><button id=gone hidden>Add</button>
        <div aria-hidden=true><button id=silent>Add</button></div><button id=add> Add <i aria-hidden=true>+</i></button>
        <div id=custom role=button aria-label=Close aria-pressed=true>x</div><a>Home</a><a id=home href=#><img alt=Home></a>
        <h1 id=one>News</h1><h2 id=two>News</h2><label>Note <input id=note></label>
        <span id=caption>Due</span><input id=due aria-labelledby=caption placeholder="Any day">
        <input id=off type=checkbox><input id=on type=checkbox checked><b id=tested data-testid=row title=Hint>b</b>
        <ul><li><b id=first>a</b><li><b id=second>a</b></ul>
        <div id=host><template shadowrootmode=open><button id=inner><slot></slot></button></template>Deep</div>
        <script>addEventListener('pointerover', (event) => console.log(event.composedPath().find((it) => it.id).id))</script>"#;
    let expected = [
        (r#"role=button[name="Add"]"#, "add"),
        (r#"role=button[name="add ALL"i]"#, "all"),
        ("role=button[name=/^Cl/][pressed]", "custom"),
        ("role=link[name=Home]", "home"),
        ("role=heading[level=2]", "two"),
        ("label=Note", "note"),
        (r#"role=textbox[name="Due"]"#, "due"),
        ("role=checkbox[checked]", "on"),
        ("placeholder=any", "due"),
        ("testid=row", "tested"),
        ("alt=Home", "home"),
        ("title=Hint", "tested"),
        ("role=listitem >> nth=-1 >> text=a", "second"),
        (r#"role=button[name="Deep"]"#, "inner"),
    ];
    let steps: String =
        expected.iter().map(|(locator, _)| format!("[[step]]\nhover = '{locator}'\n")).collect();
    assert_eq!(play(&["run"], page, &steps).lines(), expected.map(|(_, id)| id));
}

/// The buttons come with the later of two responses, and each asks for a list.
const LATE_BUTTONS: [&str; 2] = [
    r#"<p id=out></p><script>
  const show = async (tag) => (out.textContent = await (await fetch('/list?' + tag)).text());
  Promise.all([fetch('/user'), fetch('/tags')]).then(() => {
    out.insertAdjacentHTML('afterend', '<button id=a>a</button><button id=b>b</button>');
    a.onclick = b.onclick = (event) => show(event.target.id);
  });
</script>
"#,
    r#"assert = "out.textContent === 'b'"
step = [{ click = '#a', after = '10ms' }, { click = '#b' }]
route = [{ url = '/list?a', text = 'a', latency = '20ms..400ms' }, { url = '/*', text = 'b', latency = '20ms..400ms' }]
"#,
];

#[test]
#[ignore = "slow"]
fn what_a_step_begins_keeps_its_id_whichever_event_ends_its_wait() {
    let [page, scenario] = LATE_BUTTONS;
    let report = play(&["explore", "--format", "json"], page, scenario).json();
    let failing = report["outcomes"][1]["schedule"].as_str().expect("a failing order");
    // The script's first request now takes longer than its second.
    let replay = play(&["run", "--schedule", &format!("{failing}:d.fnskhf45=300")], page, scenario);
    replay.assert_says(&["`out.textContent === 'b'` is false"]);
    assert_eq!(replay.status, 1);
}

#[test]
fn a_token_that_names_a_step_after_the_end_of_its_wait_replays() {
    let [page, scenario] = LATE_BUTTONS;
    let replay = play(&["run", "--schedule", "v2:bba49e:d.ebga86m0=80"], page, scenario);
    replay.assert_says(&["`out.textContent === 'b'` is false"]);
    assert_eq!(replay.status, 1);
}
