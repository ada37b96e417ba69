//! `tickscope view`: a run as one page that needs nothing else.

mod real;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tickscope::explore::{Explorer, Report};
use tickscope_process::{Job, Pool, Run};
use tickscope_real::App;

use crate::browser::BrowserOptions;
use crate::diagnostics;
use crate::status::Status;
use crate::target::Target;
use crate::words::tell;

const QUIZ_RUNS: usize = 500;
const QUIZ_BUDGET: Duration = Duration::from_secs(5);
/// For a page whose reader may turn the quiz on.
const SHORT_BUDGET: Duration = Duration::from_secs(1);

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Where to write the page; `-` is stdout [default: NAME.tickscope.html, in this folder]
    #[arg(short, long, value_name = "OUT.html")]
    output: Option<PathBuf>,

    /// Open as a quiz: the output is hidden, and the reader can guess its order
    #[arg(long)]
    quiz: bool,

    #[command(flatten)]
    target: Target,

    #[command(flatten)]
    browser: BrowserOptions,
}

pub(crate) fn view(options: &Options) -> Result<Status> {
    let job = options.target.job_unless_address()?;
    if let Some(app) = options.browser.app_to_replay(&options.target, job.as_ref())? {
        return view_in_browser(options, app, job.as_ref());
    }
    let job = job.context("an address is always replayed")?;
    let run = Run::with_findings(&job)?;
    let mut explanation = run.explanation().quiz(options.quiz);
    if let Some((control, other)) = race_behind(&job) {
        explanation = explanation.race(&control.trace, &other.trace);
    }
    // A search would send each real request many times.
    let is_wanted = explanation.has_question() && (options.quiz || !job.settings.allow_net);
    let budget = if options.quiz { QUIZ_BUDGET } else { SHORT_BUDGET };
    if is_wanted && let Some(report) = other_orders(&job, budget) {
        explanation = explanation.legal_outputs(report);
    }
    let page = explanation.page();
    let status = crate::diagnostics::report_run(&run);
    save(options, &page, run.trace.files.iter().map(|file| &*file.name))?;
    Ok(status)
}

/// An order of a search in Chromium, beside the same order with the two events that raced swapped.
fn view_in_browser(options: &Options, app: App, job: Option<&Job>) -> Result<Status> {
    ensure!(!options.quiz, "a quiz needs the simulator's run");
    let Target { file, settings, .. } = &options.target;
    let (engine, schedule) = (options.browser.engine(app)?, settings.schedule.as_ref());
    let run = engine.replay(schedule, true)?;
    ensure!(
        !run.has_left_its_order,
        "the page no longer has all events of this order; run `tickscope explore` again"
    );
    let other = match schedule.map(|it| (Explorer::new().race_of(&engine, it), it.is_default())) {
        Some((Some(race), _)) => Some((tell!("view-swapped"), engine.replay(Some(&race.passes), true)?)),
        Some((None, false)) => Some((tell!("view-default"), engine.replay(None, true)?)),
        _ => None,
    };
    let runs: Vec<_> = [(tell!("view-this"), &run)]
        .into_iter()
        .chain(other.iter().map(|(name, run)| (name.clone(), run)))
        .collect();
    let name = file.as_deref().unwrap_or("program".as_ref()).display();
    let page = real::page(&tell!("view-title", name, browser = engine.version()), &runs, settings.reveal);
    run.output.failures.iter().for_each(diagnostics::report);
    save(options, &page, job.iter().map(|job| job.program.name()))?;
    Ok(if run.output.failures.is_empty() { Status::Fine } else { Status::Failed })
}

/// `sources` are the program's files.
fn save<'a>(options: &Options, page: &str, sources: impl Iterator<Item = &'a str>) -> Result<()> {
    let path = options.path();
    if path == Path::new("-") {
        return Ok(crate::terminal::raw_stdout().write_all(page.as_bytes())?);
    }
    refuse_to_overwrite(sources, &path)?;
    write_whole(&path, page).with_context(|| format!("cannot write {}", path.display()))?;
    diagnostics::note(&format!("wrote {}; open it in a browser", path.display()));
    Ok(())
}

/// For a schedule: two runs that differ only in the order of the two events that raced, if there are two such.
fn race_behind(job: &Job) -> Option<(Run, Run)> {
    let mut job = job.clone();
    let schedule = job.settings.schedule.take()?;
    let workers = Pool::new(&job).ok()?;
    let race = Explorer::new().seed(job.settings.seed).race_of(&workers, &schedule)?;
    workers.replay(&race.control).ok().zip(workers.replay(&race.passes).ok())
}

/// A short search, so that the quiz takes any legal order for right.
fn other_orders(job: &Job, budget: Duration) -> Option<Report> {
    let mut job = job.clone();
    job.settings.schedule = None;
    let explorer = Explorer::new().max_runs(QUIZ_RUNS).budget(budget).seed(job.settings.seed);
    Pool::new(&job).ok()?.search(&explorer).ok()
}

/// A file is replaced in one move, so that a failure leaves the old one. A link or a device stays what it is.
fn write_whole(path: &Path, page: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, page);
    }
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // Made as any new file is, and not for its owner alone.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(page.as_bytes())?;
    old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}

impl Options {
    fn path(&self) -> PathBuf {
        self.output.clone().unwrap_or_else(|| {
            let stem = self.target.file.as_deref().and_then(Path::file_stem).filter(|stem| *stem != "-");
            let stem = if self.target.address().is_some() { Some("app".as_ref()) } else { stem };
            let mut name = stem.unwrap_or("program".as_ref()).to_owned();
            name.push(".tickscope.html");
            name.into()
        })
    }
}

fn refuse_to_overwrite<'a>(mut sources: impl Iterator<Item = &'a str>, path: &Path) -> Result<()> {
    if let Ok(target) = fs::canonicalize(path)
        && sources.any(|file| fs::canonicalize(file).is_ok_and(|file| file == target))
    {
        bail!("{} is part of the program; give -o another name", path.display());
    }
    Ok(())
}
