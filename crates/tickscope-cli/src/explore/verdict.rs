//! The last lines of a report, and its exit status.

use std::io::{self, Write};

use tickscope::explore::{Coverage, Cutoff, Report};
use tickscope_explain::wording::{count, number};

use crate::status::Status;
use crate::terminal::{BOLD, FAINT, RED, YELLOW, escape};

/// What a search must show, beyond that no order fails.
#[derive(Clone, Copy, Debug, clap::Args)]
pub(crate) struct Demands {
    /// Exit with 4 if nothing fails but the coverage is lower: pairs, triples or complete
    #[arg(long, value_name = "COVERAGE")]
    pub(crate) require: Option<Coverage>,

    /// Exit with 1 if the page can end in more than one way
    #[arg(long)]
    pub(crate) same_ending: bool,
}

impl Demands {
    fn is_unmet_by(self, report: &Report) -> Option<Coverage> {
        self.require.filter(|required| report.coverage < *required)
    }

    pub(super) fn status(self, report: &Report) -> Status {
        if report.failures().next().is_some() || (self.same_ending && report.endings().len() > 1) {
            Status::Failed
        } else {
            self.is_unmet_by(report).map_or(Status::Fine, |_| Status::Undercovered)
        }
    }
}

pub(super) fn write(report: &Report, demands: Demands, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{BOLD}Assumed:{BOLD:#}")?;
    report
        .assumes
        .iter()
        .try_for_each(|assumption| writeln!(out, "  {FAINT}- {}{FAINT:#}", escape(assumption)))?;
    let failures = report.failures().count();
    let failing = match failures {
        0 if report.complete => "none fails".to_owned(),
        0 => "no failure found".to_owned(),
        1 => format!("{RED}1 fails{RED:#}"),
        many => format!("{RED}{} fail{RED:#}", number(many)),
    };
    let (outcomes, runs) = (count(report.outcomes.len(), "outcome"), count(report.runs, "order"));
    writeln!(out, "\n{outcomes} in {runs}: {failing}. {}", extent(report))?;
    match report.endings().len() {
        0 | 1 => {}
        ways if demands.same_ending => {
            writeln!(out, "{RED}The page can end in {ways} ways{RED:#}, which --same-ending forbids.")?
        }
        ways => writeln!(
            out,
            "{YELLOW}The page can end in {ways} ways.{YELLOW:#} --same-ending makes that a failure."
        )?,
    }
    match demands.is_unmet_by(report).filter(|_| failures == 0) {
        Some(required) => {
            writeln!(out, "{RED}The coverage is lower than `{required}`{RED:#}, which --require asks for.")
        }
        None => Ok(()),
    }
}

/// How far the search got, and why no further.
fn extent(report: &Report) -> String {
    let search = match report.shard {
        Some((number, count)) => format!("Shard {number}/{count} of the search"),
        None => "The search".to_owned(),
    };
    let cause = match report.cut_short_by {
        _ if report.complete => return format!("{search} is complete."),
        Some(Cutoff::Interrupt) => "it was interrupted",
        _ if report.exhausted => {
            "every order of events ran, but not with every clock reading or random number"
        }
        Some(Cutoff::MaxRuns) => "it stopped at --max-runs",
        Some(_) => "it stopped at --budget",
        None => "some runs ended early, left their plan, or had more choices than it follows",
    };
    let covered = match report.coverage {
        Coverage::Triples => {
            "triples. Of the events that these runs met, each three that can race ran in each possible order"
        }
        Coverage::Pairs => {
            "pairs. Of the events that these runs met, each two that can race ran in both orders"
        }
        _ => "none. Some two events may not have run in both orders",
    };
    format!(
        "{search} is {YELLOW}incomplete{YELLOW:#}: {cause}, so other outcomes may exist.\nCoverage: {covered}."
    )
}
