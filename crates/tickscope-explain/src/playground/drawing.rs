//! A run as a 16:9 slide in SVG: a column for each queue, a row for each step, and what it prints beside it.

use std::fmt::Write;

use tickscope::say;
use tickscope::trace::Step;
use unicode_width::UnicodeWidthChar;

use crate::run::Run;
use crate::sentences::words::{escape, ms};

const WIDTH: usize = 1600;
const HEIGHT: usize = 900;
const MARGIN: usize = 40;
/// The rows begin below the columns' names.
const TOP: usize = 90;
const TIME_COLUMN: usize = 170;
const OUTPUT_COLUMN: usize = 330;
const TALLEST_ROW: usize = 110;
/// More would be too small to read from the back of a room.
const MOST_STEPS: usize = 24;
const COLOURS: [&str; 6] = ["#2456d6", "#7a35d6", "#a85500", "#00766f", "#2a7a1c", "#c21a76"];
const FAINT: &str = r##"fill="#5b6478""##;

struct Slide {
    svg: String,
    font_size: usize,
}

impl Slide {
    /// Cuts `words` short if they are wider than `room`.
    fn text(&mut self, (x, middle): (usize, usize), room: usize, style: &str, words: &str) {
        let (words, most, mut width) = (escape(words), room * 9 / (self.font_size * 5), 1);
        let fits = |letter: &char| {
            width += letter.width().unwrap_or_default();
            width <= most
        };
        let mut shown: String = words.chars().take_while(fits).collect();
        shown.extend((shown.len() < words.len()).then_some('…'));
        let shown = shown.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let y = middle + self.font_size / 3;
        _ = writeln!(self.svg, r#"<text x="{x}" y="{y}" {style}>{shown}</text>"#);
    }
}

fn queue_of(run: &Run, step: &Step) -> String {
    let kind = run.kind(step.queue());
    step.agent.as_ref().map(|agent| format!("{agent}: {kind}")).unwrap_or(kind)
}

pub(super) fn svg(run: &Run) -> String {
    let all = &run.trace.steps;
    let steps = &all[..all.len().min(MOST_STEPS)];
    let mut queues = Vec::new();
    for name in steps.iter().map(|step| queue_of(run, step)) {
        if !queues.contains(&name) {
            queues.push(name);
        }
    }
    let (left, right) = (MARGIN + TIME_COLUMN, WIDTH - MARGIN - OUTPUT_COLUMN);
    let column = (right - left) / queues.len().max(1);
    let row = ((HEIGHT - TOP - MARGIN) / steps.len().max(1)).min(TALLEST_ROW);
    let font_size = (row * 3 / 5).min(column / 13).clamp(14, 28);
    let mut slide = Slide { svg: String::new(), font_size };

    let colour = |index: usize| COLOURS[index % COLOURS.len()];
    for (index, name) in queues.iter().enumerate() {
        let style = format!(r#"fill="{}" font-weight="bold""#, colour(index));
        slide.text((left + index * column + 12, TOP - 30), column - 20, &style, name);
    }
    slide.text((right + 12, TOP - 30), OUTPUT_COLUMN, FAINT, &say!(run, "output-column"));
    for (number, step) in steps.iter().enumerate() {
        let index = queues.iter().position(|name| *name == queue_of(run, step)).unwrap_or_default();
        let (x, y) = (left + index * column, TOP + number * row);
        let (width, height, middle) = (column - 8, row - row / 6, y + row / 2);
        _ = writeln!(
            slide.svg,
            r##"<path d="M{MARGIN} {y}H{}" stroke="#dadee8"/>
<rect x="{x}" y="{}" width="{width}" height="{height}" rx="8" fill="{}"/>"##,
            WIDTH - MARGIN,
            y + row / 12,
            colour(index)
        );
        slide.text((MARGIN, middle), TIME_COLUMN + 20, FAINT, &format!("{} · {}", step.id, ms(step.time_ms)));
        slide.text((x + 12, middle), width - 12, r#"fill="white""#, &run.step_label(step));
        let printed: Vec<_> = step.output.iter().map(|line| &*line.text).collect();
        slide.text((right + 12, middle), OUTPUT_COLUMN, r#"font-weight="bold""#, &printed.join(" · "));
    }
    if all.len() > steps.len() {
        let note = say!(run, "steps-drawn", drawn = steps.len(), count = all.len());
        slide.text((MARGIN, HEIGHT - MARGIN / 2), WIDTH, FAINT, &note);
    }
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="{font_size}">
<rect width="100%" height="100%" fill="white"/>
{}</svg>
"#,
        slide.svg
    )
}
