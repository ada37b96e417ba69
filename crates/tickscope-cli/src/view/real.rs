//! Real runs side by side, as one page with no script.

use std::fmt::Write;

use tickscope::trace::Redactor;
use tickscope_explain::wording;
use tickscope_real::search::{RealEvent, RealRun};

use crate::words::{reader, tell, translated};

const STYLE: &str = include_str!("real.css");
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn picture(screenshot: Option<&str>, description: &str) -> String {
    let image = |data| format!(r#"<img alt="{description}" src="data:image/jpeg;base64,{}">"#, escape(data));
    screenshot.map(image).unwrap_or_default()
}

/// Each run has a heading. Unless `reveals`, text from a real server stays out where the page didn't show it.
pub(super) fn page(title: &str, runs: &[(String, &RealRun)], reveals: bool) -> String {
    let events = || runs.iter().flat_map(|(_, run)| &run.events);
    let end = events().map(|event| event.times[1].as_secs_f64()).fold(0.001, f64::max);
    let (title, language, legend) = (escape(title), reader().language, tell!("view-legend"));
    let mut html = format!(
        r#"<!doctype html><html lang="{language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="{POLICY}"><title>{title}</title><style>{STYLE}</style>
<h1>{title}</h1><p>{legend}</p><main>"#
    );
    for (heading, run) in runs {
        let redactor = run.redactor.as_ref().filter(|_| !reveals);
        let (class, verdict) = match run.output.failures.is_empty() {
            true => ("passes", tell!("view-passes")),
            false => ("fails", tell!("view-fails")),
        };
        _ = write!(html, r#"<section><h2>{} <span class="{class}">{verdict}</span></h2>"#, escape(heading));
        html += &picture(run.screenshot.as_deref(), &tell!("view-at-end"));
        for failure in &run.output.failures {
            let message = redactor.map_or(failure.message.clone(), |it| it.message(&failure.message));
            _ = write!(html, r#"<pre class="fails">{}</pre>"#, escape(&translated(&message)));
        }
        html.extend(run.events.iter().map(|event| row(event, end, redactor)));
        if !run.observation.output.is_empty() {
            _ = write!(
                html,
                "<h3>{}</h3><pre>{}</pre>",
                tell!("view-printed"),
                escape(&run.observation.output)
            );
        }
        html += "</section>";
    }
    html + "</main></html>\n"
}

fn row(RealEvent { racer, times, screenshot }: &RealEvent, end: f64, redactor: Option<&Redactor>) -> String {
    let [from, to] = times.map(|time| time.as_secs_f64() / end * 100.0);
    let label = redactor.map_or(racer.label.clone(), |it| it.label(&racer.label));
    let label = escape(&wording::label(reader().language, &label));
    let site =
        racer.site.as_ref().map(|site| escape(&format!("{}:{}", site.file, site.line))).unwrap_or_default();
    format!(
        r#"<details><summary><time>{} ms</time> {label} <small>{site}</small><span class="bar" style="margin-left:{from:.1}%;width:{:.1}%"></span></summary>{}</details>"#,
        times[1].as_millis(),
        to - from,
        picture(screenshot.as_deref(), &tell!("view-after"))
    )
}
