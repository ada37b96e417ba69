//! The last lines of a report, and its exit status.

use std::io::{self, Write};

use tickscope::explore::{Coverage, Cutoff, EngineKind, PairKind, Report};
use tickscope_explain::wording::{count, number};

use crate::status::Status;
use crate::terminal::{BOLD, FAINT, RED, YELLOW, escape};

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
        let advice = "If the program is merely slow, raise --timeout; `tickscope run` shows where it was.";
        return writeln!(
            out,
            "{RED}The default order ran out of time{RED:#}, so nothing was searched.\n{advice}"
        );
    }
    writeln!(out, "{BOLD}Assumed:{BOLD:#}")?;
    report
        .assumes
        .iter()
        .try_for_each(|assumption| writeln!(out, "  {FAINT}- {}{FAINT:#}", escape(assumption)))?;
    let failures = report.failures().count();
    let failing = match failures {
        0 if report.is_complete() => "none fails".to_owned(),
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
        _ if report.is_complete() => return format!("{search} is complete."),
        Some(Cutoff::Interrupt) => "it was interrupted",
        _ if report.exhausted && report.engine == EngineKind::Real => {
            "a real engine has events that it doesn't control"
        }
        _ if report.exhausted && report.outcomes.iter().any(|outcome| outcome.schedule.until().is_some()) => {
            "every order of events ran, but only until the page had settled"
        }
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
        _ => &pairs(report),
    };
    format!(
        "{search} is {YELLOW}incomplete{YELLOW:#}: {cause}, so other outcomes may exist.\nCoverage: {covered}."
    )
}

/// How near a search came to covering the pairs.
fn pairs(report: &Report) -> String {
    let pairs = &report.pairs;
    let mut text = if pairs.covered < pairs.known {
        format!("{} of {} ran in both orders", number(pairs.covered), count(pairs.known, "pair"))
    } else {
        format!("{} ran in both orders, but there may be more", count(pairs.known, "pair"))
    };
    if pairs.covered > 0 && pairs.whole.contains(&PairKind::ResponsesAndInputs) {
        text += ". Every two responses or inputs that can race are among them";
    } else if pairs.covered > 0 && pairs.whole.contains(&PairKind::Responses) {
        text += ". Every two responses that can race are among them";
    }
    text
}
