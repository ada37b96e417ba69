//! Whether every legal order prints a stated output, or some do, or none; or why that can't be said.

mod comparison;
mod console;
mod doubt;
mod likeness;
mod mismatch;
mod orders;
mod real;
mod setup;
mod verdict;

use std::cell::LazyCell;
use std::time::Duration;

use anyhow::Result;
use tickscope::explore::Explorer;
use tickscope::{Error, ErrorKind, Host, Stop};

use comparison::Comparison;
use doubt::Doubt;
use orders::Orders;
use real::Opinion;
pub use real::RealEngines;
use setup::Setup;
pub use setup::Subject;
use tickscope_process::Settings;
pub use verdict::{Difference, Judgement, Truth, Verdict};

use super::find::{Claim, Mark, Scope};

/// For an example whose outputs are all in doubt, unless `--timeout` is given: articles show endless loops too.
const SHORT_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Judge<'s> {
    pub settings: &'s Settings,
    pub explorer: Explorer,
    /// For an update: they must confirm each value that it changes.
    pub real: Option<RealEngines>,
}

impl Judge<'_> {
    /// The example's claims in order, without the comments that turn out to be only comments.
    pub fn judge<'e, 'a>(&self, subject: Subject<'e, 'a>) -> Vec<(&'e Claim<'a>, Judgement<'a>)> {
        let mut hosts = Vec::new();
        for claim in &subject.example.claims {
            hosts.extend(Some(claim.host).filter(|host| !hosts.contains(host)));
        }
        let mut judged = Vec::new();
        for host in hosts {
            let claims: Vec<_> = subject.example.claims.iter().filter(|claim| claim.host == host).collect();
            let judgements = self.on_host(subject, host, &claims);
            judged.extend(claims.into_iter().zip(judgements));
        }
        judged.retain(|(claim, it)| claim.mark > Mark::Stray || !matches!(it.verdict, Verdict::Skipped(_)));
        judged.sort_by_key(|(claim, _)| claim.line);
        judged
    }

    fn on_host<'a>(
        &self,
        subject: Subject<'_, 'a>,
        host: Option<Host>,
        claims: &[&Claim<'a>],
    ) -> Vec<Judgement<'a>> {
        let is_labelled = claims.iter().any(|claim| claim.mark == Mark::Labelled);
        let timeout = self.settings.timeout.or((!is_labelled).then_some(SHORT_TIMEOUT));
        let mut setup = Setup::new(subject, Settings { timeout, ..self.settings.clone() }, host);
        let may_be_checked = |claim: &&Claim| {
            claim.mark >= Mark::Placed || claim.rows.iter().any(|row| row.text.contains("Error"))
        };
        let verdicts = if subject.example.code.prints() || claims.iter().any(may_be_checked) {
            self.verdicts(&mut setup, claims).unwrap_or_else(|error| {
                let error = error
                    .downcast()
                    .unwrap_or_else(|other| Error::new(ErrorKind::Settings, format!("{other:#}")));
                claims.iter().map(|claim| unless_stated(&error, claim)).collect()
            })
        } else {
            claims.iter().map(|_| Verdict::Skipped(Doubt::NothingPrinted)).collect()
        };
        // Only an author who asked for a check hears that it failed. A fragment is no fault of an article.

        let judgements = claims.iter().zip(verdicts).map(|(claim, verdict)| {
            let verdict = match verdict {
                Verdict::CannotRun(error) if claim.mark < Mark::Labelled || setup.is_a_fragment(&error) => {
                    Verdict::Skipped(Doubt::CannotRun(error))
                }
                Verdict::CannotRun(error) => Verdict::CannotRun(setup.placed(error)),
                verdict => verdict,
            };
            Judgement { host: setup.host, verdict }
        });
        judgements.collect()
    }

    fn verdicts<'a>(&self, setup: &mut Setup<'_, 'a>, claims: &[&Claim<'a>]) -> Result<Vec<Verdict<'a>>> {
        let usual = setup.settle()?;
        if let Some(Stop::Halted(error)) = &usual.trace.stop {
            return Err(error.clone().into());
        }
        let orders = Orders::search(setup, usual, claims, &self.explorer)?;
        let comparison = Comparison::new(setup, &orders);
        let mut verdicts: Vec<_> = claims.iter().map(|claim| comparison.verdict(claim)).collect();
        let is_wrong = |verdict: &Verdict| matches!(verdict, Verdict::Wrong { .. });
        for (how, variant) in setup.variants() {
            let Some(Ok(run)) = verdicts.iter().any(is_wrong).then(|| variant.run()) else { continue };
            let orders = Orders::only(run);
            let comparison = Comparison::new(&variant, &orders);
            for (claim, verdict) in claims.iter().zip(&mut verdicts).filter(|(_, verdict)| is_wrong(verdict))
            {
                if matches!(comparison.verdict(claim), Verdict::Right { .. }) {
                    *verdict = Verdict::Skipped(Doubt::TrueOnly(how));
                }
            }
        }
        let Some(real) = &self.real else { return Ok(verdicts) };
        let opinion = LazyCell::new(|| real.opinion(setup, &comparison.transcripts()));
        for verdict in &mut verdicts {
            if let Verdict::Wrong { truth, .. } = verdict
                && !truth.is_a_reordering()
            {
                match &*opinion {
                    Opinion::Confirmed => {}
                    Opinion::Contradicted(engine) => *verdict = Verdict::Skipped(Doubt::Contradicted(engine)),
                    Opinion::Missing(why) => truth.objection = Some(why.clone()),
                }
            }
        }
        Ok(verdicts)
    }
}

/// The verdict on a claim whose example couldn't run. A quiz's answer may be just that.
fn unless_stated<'a>(error: &Error, claim: &Claim) -> Verdict<'a> {
    let states_it = matches!(claim.rows[..], [row] if row.text.trim_matches('`') == "SyntaxError");
    if states_it && error.kind == ErrorKind::Syntax && claim.scopes.contains(&Scope::Whole) {
        Verdict::Right { is_certain: true }
    } else {
        Verdict::CannotRun(error.clone())
    }
}
