//! A run's timeline as SVG, for slides: a row for each queue, and a column for each step.

use std::fmt::Write;

use tickscope::say;
use tickscope::trace::Step;
use unicode_width::UnicodeWidthChar;

use crate::run::Run;
use crate::sentences::words::{escape, ms};

/// More would not fit a slide.
const MOST_STEPS: usize = 40;
const MOST_LETTERS: usize = 22;
const MARGIN: usize = 170;
const COLUMN: usize = 170;
const ROW: usize = 64;
const COLOURS: [&str; 6] = ["#2456d6", "#7a35d6", "#a85500", "#00766f", "#2a7a1c", "#c21a76"];

fn row_of(run: &Run, step: &Step) -> String {
    let kind = run.kind(step.queue());
    step.agent.as_ref().map(|agent| format!("{agent}: {kind}")).unwrap_or(kind)
}

fn text(svg: &mut String, (x, y): (usize, usize), style: &str, words: &str) {
    let (words, mut width) = (escape(words), 0);
    let fits = |letter: &char| {
        width += letter.width().unwrap_or_default();
        width <= MOST_LETTERS
    };
    let mut shown: String = words.chars().take_while(fits).collect();
    shown.extend((shown.len() < words.len()).then_some('…'));
    let shown = shown.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    _ = writeln!(svg, r#"<text x="{x}" y="{y}" {style}>{shown}</text>"#);
}

pub(super) fn svg(run: &Run) -> String {
    let trace = run.trace;
    let steps = &trace.steps[..trace.steps.len().min(MOST_STEPS)];
    let (mut rows, mut body) = (Vec::new(), String::new());
    for (column, step) in steps.iter().enumerate() {
        let name = row_of(run, step);
        let row = rows.iter().position(|known| *known == name).unwrap_or(rows.len());
        let (x, y, colour) = (MARGIN + column * COLUMN, ROW / 2 + row * ROW, COLOURS[row % COLOURS.len()]);
        if row == rows.len() {
            text(&mut body, (12, y + 32), &format!(r#"fill="{colour}" font-weight="bold""#), &name);
            rows.push(name);
        }
        let (width, height) = (COLUMN - 8, ROW - 10);
        _ = writeln!(
            body,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="8" fill="{colour}"/>"#
        );
        text(&mut body, (x + 8, 20), r##"fill="#5b6478""##, &format!("{} · {}", step.id, ms(step.time_ms)));
        text(&mut body, (x + 8, y + 22), r#"fill="white""#, &run.step_label(step));
        let printed: Vec<_> = step.output.iter().map(|line| format!("› {}", line.text)).collect();
        text(&mut body, (x + 8, y + 42), r#"fill="white" font-weight="bold""#, &printed.join(" "));
    }
    let (width, height) = (MARGIN + steps.len() * COLUMN, ROW + rows.len() * ROW);
    if trace.steps.len() > steps.len() {
        text(
            &mut body,
            (12, height - 12),
            "",
            &say!(run, "steps-drawn", drawn = steps.len(), count = trace.steps.len()),
        );
    }
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
{body}</svg>
"#
    )
}
