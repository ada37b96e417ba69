//! `tickscope compare`: the hosts side by side.

use std::io::{self, Write};
use std::thread;

use anyhow::{Result, ensure};
use tickscope::{Error, Format, Host, Stop, Stream};
use tickscope_explain::{Explanation, Printed};
use tickscope_process::{Job, Run};
use unicode_width::UnicodeWidthStr;

use crate::diagnostics::as_error;
use crate::status::Status;
use crate::target::Target;
use crate::terminal::{self, BOLD, FAINT, RED, YELLOW, clip, escape};
use crate::words::{reader, tell};

const COLUMNS: [(&str, Host, Option<Format>); 4] = [
    ("chromium", Host::Chromium, None),
    ("firefox", Host::Firefox, None),
    ("node (CommonJS)", Host::Node, Some(Format::Script)),
    ("node (module)", Host::Node, Some(Format::Module)),
];
const WIDEST_CELL: usize = 36;
const ROWS_SHOWN: usize = 200;
const ROWS_ABOVE_A_DIFFERENCE: usize = 20;

#[derive(Debug, clap::Args)]
#[command(mut_arg("host", |host| host.hide(true)), mut_arg("schedule", |schedule| schedule.hide(true)))]
pub(crate) struct Options {
    /// Show every line whole
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    target: Target,
}

/// A host on which the program started.
struct Column<'t> {
    title: &'static str,
    run: &'t Run,
    explanation: Explanation<'t>,
    lines: Vec<Printed<'t>>,
}

pub(crate) fn compare(options: &Options) -> Result<Status> {
    let job = options.target.job()?;
    ensure!(
        job.settings.schedule.is_none(),
        "a schedule belongs to one host; give it to run, explain or view"
    );
    let mut runs = Vec::new();
    thread::scope(|scope| {
        let job = &job;
        let threads = COLUMNS.map(|(_, host, format)| scope.spawn(move || run_on(job, host, format)));
        runs.extend(threads.into_iter().flat_map(|thread| thread.join()));
    });
    if runs.iter().all(Result::is_err) {
        return runs.swap_remove(0).map(|run| Status::of_traced(&run));
    }
    let titled = || COLUMNS.iter().map(|column| column.0).zip(&runs);
    let columns: Vec<_> =
        titled().filter_map(|(title, run)| Some(Column::new(title, run.as_ref().ok()?))).collect();
    let rows = columns.iter().map(|column| column.lines.len()).max().unwrap_or(0);
    let rivals = rivals(&columns);
    let first_difference = (0..rows).find(|row| differs(&rivals, *row));

    let mut out = terminal::stdout();
    write_table(&columns, &rivals, rows, first_difference.unwrap_or(0), options.all, &mut out)?;
    let worded = |error: &Error| tickscope_explain::wording::error(reader().language, error).to_string();
    for (title, run) in titled() {
        let (verb, error) = match run {
            Ok(run) => (tell!("compare-fails", host = title), failure(run).map(worded)),
            Err(error) => (tell!("compare-cannot-start", host = title), Some(worded(&as_error(error)))),
        };
        error.iter().try_for_each(|error| writeln!(out, "{RED}{verb}{RED:#}: {}\n", escape(error)))?;
    }
    match first_difference {
        Some(row) => write_rules(&rivals, row, &mut out)?,
        None if rivals.len() == COLUMNS.len() => writeln!(out, "{}", tell!("compare-agree"))?,
        None => writeln!(out, "{}", tell!("compare-able-agree"))?,
    }
    out.flush()?;
    // Failing on only some hosts is a difference like any other.
    let statuses = || columns.iter().map(|column| Status::of_traced(column.run));
    Ok(statuses().find(|status| *status == Status::Limit).or(statuses().min()).unwrap_or(Status::Fine))
}

fn run_on(job: &Job, host: Host, format: Option<Format>) -> Result<Run> {
    let mut job = job.clone();
    job.settings.host = host;
    let name = job.program.name().to_lowercase();
    if let Some(format) = format.filter(|_| !name.ends_with(".html") && !name.ends_with(".htm")) {
        job.program = job.program.with_format(format);
    }
    Run::new(&job)
}

fn failure(run: &Run) -> Option<&Error> {
    match &run.trace.stop {
        Some(Stop::Halted(error)) => Some(error),
        _ => run.failures.first(),
    }
}

impl<'t> Column<'t> {
    fn new(title: &'static str, run: &'t Run) -> Self {
        let explanation = run.explanation();
        let mut lines = explanation.printed_lines();
        lines.retain(|line| line.stream == Stream::Stdout);
        Self { title, run, explanation, lines }
    }

    fn text(&self, row: usize) -> Option<&'t str> {
        self.lines.get(row).map(|line| line.text)
    }
}

/// A host that lacks a global differs from the start, which would hide how the others order things.
fn rivals<'c, 't>(columns: &'c [Column<'t>]) -> Vec<&'c Column<'t>> {
    let lacks_a_global =
        |column: &Column| failure(column.run).is_some_and(|it| it.message.contains("is not defined"));
    let able: Vec<_> = columns.iter().filter(|column| !lacks_a_global(column)).collect();
    if able.len() > 1 { able } else { columns.iter().collect() }
}

fn differs(columns: &[&Column], row: usize) -> bool {
    // What a limit cut off is unknown, not different.
    let known = columns
        .iter()
        .filter(|column| row < column.lines.len() || Status::of_traced(column.run) != Status::Limit);
    let texts: Vec<_> = known.map(|column| column.text(row)).collect();
    texts.iter().any(|text| *text != texts[0])
}

fn write_table(
    columns: &[Column],
    rivals: &[&Column],
    rows: usize,
    focus: usize,
    all: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let start = if all || focus < ROWS_SHOWN / 2 { 0 } else { focus - ROWS_ABOVE_A_DIFFERENCE };
    let shown = start..if all { rows } else { rows.min(start + ROWS_SHOWN) };
    let widest = if all { usize::MAX } else { WIDEST_CELL };
    let cell =
        |column: &Column, row| clip(&escape(column.text(row).unwrap_or_default()), widest).into_owned();
    let width = |column: &Column| {
        shown.clone().map(|row| cell(column, row).width()).fold(column.title.len(), usize::max)
    };
    let widths: Vec<_> = columns.iter().map(width).collect();
    let margin = rows.to_string().len();

    let mut write_row = |lead: String, cell: &dyn Fn(&Column) -> (anstyle::Style, String)| {
        let cells = columns.iter().zip(&widths).map(|(column, width)| {
            let (style, text) = cell(column);
            format!("{style}{text}{style:#}{}", " ".repeat(width - text.width()))
        });
        writeln!(out, "{lead}  {}", cells.collect::<Vec<_>>().join("   ").trim_end())
    };
    write_row(" ".repeat(margin + 2), &|column| (BOLD, column.title.to_owned()))?;
    for row in shown.clone() {
        let mark = if differs(rivals, row) { "≠" } else { " " };
        write_row(format!("{YELLOW}{mark}{YELLOW:#} {FAINT}{:>margin$}{FAINT:#}", row + 1), &|column| {
            let is_odd = column.text(row) != rivals[0].text(row);
            (if is_odd { YELLOW } else { anstyle::Style::new() }, cell(column, row))
        })?;
    }
    if shown.len() < rows {
        writeln!(out, "{FAINT}… {}{FAINT:#}", tell!("more-lines", count = rows - shown.len()))?;
    }
    writeln!(out)
}

fn write_rules(columns: &[&Column], row: usize, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}", tell!("compare-first", line = row + 1))?;
    for (index, column) in columns.iter().enumerate() {
        let agrees = |other: &&&Column| other.text(row) == column.text(row);
        if columns[..index].iter().any(|other| agrees(&other)) {
            continue;
        }
        let titles: Vec<_> = columns.iter().filter(agrees).map(|other| other.title).collect();
        let rival = columns.iter().filter(|other| !agrees(other)).find_map(|other| other.text(row));
        let sentences = match column.text(row) {
            Some(_) => column.explanation.why_next(&column.lines, row, rival),
            None if failure(column.run).is_some() => {
                vec![tell!("compare-fails-here")]
            }
            None => vec![tell!("compare-ends-here")],
        };
        writeln!(out, "\n{BOLD}{}{BOLD:#}", titles.join(", "))?;
        sentences.iter().try_for_each(|sentence| writeln!(out, "  {}", escape(sentence)))?;
    }
    Ok(())
}
