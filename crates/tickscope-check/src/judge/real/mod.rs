//! A second opinion from a real engine. The simulator knows orders, but Boa and our DOM can be wrong about a value.

mod node;

use std::cell::OnceCell;

use anyhow::Result;
use tickscope::Program;
use tickscope_real::BrowserSession;

use super::console::is_frame_of_a_stack;
use super::setup::Setup;
use node::Node;

/// A declaration is hoisted, so at the end of a script it leaves a directive and every line where they were.
const ALERT: &str = "\n;function alert(text) { console.log(String(text)) }";

/// What a run printed, as far as engines must agree on it.
#[derive(Debug, PartialEq)]
pub(super) struct Transcript {
    words: Vec<String>,
    failed: bool,
}

impl Transcript {
    pub(super) fn new<'t>(lines: impl Iterator<Item = &'t str>, failed: bool) -> Self {
        let words = lines.filter(|line| !is_frame_of_a_stack(line)).flat_map(str::split_whitespace);
        Self { words: words.map(String::from).collect(), failed }
    }
}

/// Each starts when it is first needed. In neither does a program reach a file or the network.
#[derive(Default)]
pub struct RealEngines {
    node: OnceCell<Option<Node>>,
    chromium: OnceCell<Option<BrowserSession>>,
}

/// What became of the values that the simulator printed.
pub(super) enum Opinion {
    Confirmed,
    /// This engine ran as far, and printed others.
    Contradicted(&'static str),
    /// Why there is none.
    Missing(String),
}

impl RealEngines {
    /// `orders` are the simulator's.
    pub(super) fn opinion(&self, setup: &Setup, orders: &[Transcript]) -> Opinion {
        match self.run(setup) {
            Ok((_, Ok(real))) if orders.contains(&real) => Opinion::Confirmed,
            Ok((engine, Ok(real))) if real.failed && orders.iter().all(|it| !it.failed) => {
                Opinion::Missing(format!("it fails in real {engine}, where it has no files and no network"))
            }
            Ok((engine, Ok(_))) => Opinion::Contradicted(engine),
            Ok((engine, Err(error))) => Opinion::Missing(format!("real {engine} can't run it: {error:#}")),
            Err(error) => Opinion::Missing(error.to_string()),
        }
    }

    /// In the engine that the example is for if that is installed, and otherwise in the other.
    fn run(&self, setup: &Setup) -> Result<(&'static str, Result<Transcript>)> {
        let (job, extension) = (setup.job()?, setup.subject.example.extension);
        let (is_page, is_for_node) =
            (matches!(extension, "html" | "htm"), job.settings.host.profile().is_node());
        anyhow::ensure!(
            is_page || matches!(extension, "js" | "mjs" | "cjs"),
            "a real engine can't run .{extension} code as it is"
        );
        let alert = if !is_page && setup.subject.example.code.mentions(&["alert"]) { ALERT } else { "" };
        let code = format!("{}{alert}", job.program.text());
        let in_node = || {
            let node = self.node.get_or_init(Node::find).as_ref().filter(|_| !is_page)?;
            Some(("Node", node.run(&code, is_for_node, job.settings.timeout())))
        };
        let in_chromium = || {
            let browser = self.chromium.get_or_init(|| BrowserSession::chromium(None).ok()).as_ref()?;
            // A program from memory has no root, and so no files.
            let output = browser.run(&Program::new(format!("example.{extension}"), &code));
            let transcript = output.map(|output| {
                Transcript::new(
                    output.prints.iter().flat_map(|it| it.text.lines()),
                    !output.failures.is_empty(),
                )
            });
            Some(("Chromium", transcript))
        };
        let ran = if is_for_node { in_node().or_else(in_chromium) } else { in_chromium().or_else(in_node) };
        let needed = if is_page { "Chromium" } else { "Chromium, or Node 20 or later," };
        ran.ok_or_else(|| anyhow::anyhow!("it takes {needed} to confirm a value, and none is installed"))
    }
}
