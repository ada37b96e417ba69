//! The verdicts, for programs.

use std::io;

use serde_json::{Value, json};
use tickscope_check::Verdict;

use super::{Entry, Update, ran_out};
use crate::terminal;

const VERSION: u32 = 1;

#[derive(Default)]
pub(super) struct Report {
    examples: Vec<Value>,
    skips: Vec<Value>,
}

impl Report {
    pub(super) fn add(&mut self, &Entry { file, line, judgement, update }: &Entry) {
        let mut example = json!({ "file": file, "line": line });
        let (verdict, difference) = match &judgement.verdict {
            Verdict::Skipped(doubt) => {
                example["why"] = doubt.to_string().into();
                return self.skips.push(example);
            }
            Verdict::Right { is_certain } => {
                example["certain"] = (*is_certain).into();
                ("right", None)
            }
            Verdict::NotGuaranteed(difference) => ("not-guaranteed", Some(difference)),
            Verdict::Wrong { difference, is_certain, truth } => {
                if let Some(why) = &truth.objection {
                    example["unconfirmed"] = why.as_str().into();
                }
                example["certain"] = (*is_certain).into();
                example["updated"] = (update == Update::Made).into();
                ("wrong", Some(difference))
            }
            Verdict::CannotRun(error) => {
                example["why"] = error.to_string().into();
                (if ran_out(error) { "cannot-finish" } else { "cannot-run" }, None)
            }
        };
        example["verdict"] = verdict.into();
        if let Some(host) = judgement.host {
            example["host"] = json!(host);
        }
        if let Some(difference) = difference {
            example["stated"] = json!(difference.old);
            example["printed"] = json!(difference.new);
            example["why"] = difference.why.join(" ").into();
        }
        self.examples.push(example);
    }

    pub(super) fn print(&self) -> io::Result<()> {
        let Self { examples, skips } = self;
        terminal::print_json(
            &json!({ "version": VERSION, "skipped": skips.len(), "examples": examples, "skips": skips }),
        )
    }
}
