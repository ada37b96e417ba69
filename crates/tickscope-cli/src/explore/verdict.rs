//! The last lines of a report, and its exit status.

use std::io::{self, Write};

use tickscope::explore::{Coverage, Cutoff, EngineKind, PairKind, Report};
use tickscope_explain::wording::number;

use crate::status::Status;
use crate::terminal::{BOLD, FAINT, RED, YELLOW, escape};
use crate::words::{tell, translated};

/// What a search must show, beyond that no order fails.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Demands {
    /// Exit with 4 if nothing fails but the coverage is lower
    #[arg(long, value_name = "COVERAGE", value_enum)]
    require: Option<Required>,

    /// Exit with 1 if the page can end in more than one way
    #[arg(long)]
    pub(crate) same_ending: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Required {
    Responses,
    Pairs,
    Triples,
    Complete,
}

impl Demands {
    /// What the search is to aim for.
    pub(super) fn coverage(self) -> Coverage {
        match self.require {
            None | Some(Required::Responses | Required::Pairs) => Coverage::Pairs,
            Some(Required::Triples) => Coverage::Triples,
            Some(Required::Complete) => Coverage::Complete,
        }
    }

    /// The name of the coverage that is required, if the report's is lower.
    fn is_unmet_by(self, report: &Report) -> Option<&'static str> {
        match self.require? {
            _ if report.coverage >= self.coverage() => None,
            Required::Responses => {
                (!report.pairs.whole.contains(&PairKind::Responses)).then_some("responses")
            }
            _ => Some(self.coverage().name()),
        }
    }

    pub(super) fn status(self, report: &Report) -> Status {
        if report.failures().next().is_some() || (self.same_ending && report.endings().len() > 1) {
            Status::Failed
        } else if report.cut_short_by == Some(Cutoff::Timeout) {
            Status::Limit
        } else {
            self.is_unmet_by(report).map_or(Status::Fine, |_| Status::Undercovered)
        }
    }
}

pub(super) fn write(report: &Report, demands: Demands, out: &mut impl Write) -> io::Result<()> {
    if report.cut_short_by == Some(Cutoff::Timeout) && report.failures().next().is_none() {
        let (fact, result) = (tell!("timed-out"), tell!("so-no-search"));
        return writeln!(out, "{RED}{fact}{RED:#}{result}\n{}", tell!("timed-out-advice"));
    }
    writeln!(out, "{BOLD}{}{BOLD:#}", tell!("assumed"))?;
    for assumption in &report.assumes {
        writeln!(out, "  {FAINT}- {}{FAINT:#}", escape(&translated(assumption)))?;
    }
    let failures = report.failures().count();
    let failing = match failures {
        0 if report.is_complete() => tell!("none-fails"),
        0 => tell!("no-failure-found"),
        count => format!("{RED}{}{RED:#}", tell!("some-fail", count)),
    };
    let (count, orders) = (report.outcomes.len(), tell!("orders", count = report.runs));
    writeln!(out, "\n{}", tell!("totals", count, orders, failing, extent = extent(report)))?;
    let ways = report.endings().len();
    let endings = tell!("endings", ways);
    if ways > 1 && demands.same_ending {
        writeln!(out, "{RED}{endings}{RED:#}{}", tell!("endings-forbidden"))?;
    } else if ways > 1 {
        writeln!(
            out,
            "{YELLOW}{}{YELLOW:#}{}",
            tell!("sentence", clause = endings),
            tell!("endings-allowed")
        )?;
    }
    match demands.is_unmet_by(report).filter(|_| failures == 0) {
        Some(required) => {
            writeln!(out, "{RED}{}{RED:#}{}", tell!("undercovered", required), tell!("is-required"))
        }
        None => Ok(()),
    }
}

/// How far the search got, and why no further.
fn extent(report: &Report) -> String {
    let search = match report.shard {
        Some((number, shards)) => tell!("the-shard", number, shards),
        None => tell!("the-search"),
    };
    let cause = match report.cut_short_by {
        _ if report.is_complete() => return tell!("is-complete", search),
        Some(Cutoff::Interrupt) => "cause-interrupt",
        _ if report.exhausted && report.engine == EngineKind::Real => "cause-real",
        _ if report.exhausted && report.outcomes.iter().any(|outcome| outcome.schedule.until().is_some()) => {
            "cause-settled"
        }
        _ if report.exhausted => "cause-chance",
        Some(Cutoff::MaxRuns) => "cause-runs",
        Some(_) => "cause-budget",
        None => "cause-other",
    };
    let covered = match report.coverage {
        Coverage::Triples => tell!("covers-triples"),
        Coverage::Pairs => tell!("covers-pairs"),
        _ => pairs(report),
    };
    let incomplete = format!("{YELLOW}{}{YELLOW:#}", tell!("incomplete"));
    tell!("is-incomplete", search, incomplete, cause = tell!(cause)) + "\n" + &tell!("coverage", covered)
}

/// How near a search came to covering the pairs.
fn pairs(report: &Report) -> String {
    let pairs = &report.pairs;
    let mut text = if pairs.covered < pairs.known {
        tell!("covers-some", covered = number(pairs.covered), count = pairs.known)
    } else {
        tell!("covers-known", count = pairs.known)
    };
    if pairs.covered > 0 && pairs.whole.contains(&PairKind::ResponsesAndInputs) {
        text += &tell!("covers-inputs");
    } else if pairs.covered > 0 && pairs.whole.contains(&PairKind::Responses) {
        text += &tell!("covers-responses");
    }
    text
}
