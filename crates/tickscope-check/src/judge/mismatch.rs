//! A claim that no order bears out: is it wrong, or in doubt?

use tickscope::trace::Effect;
use tickscope::{Error, ErrorKind};
use tickscope_process::Run;

use super::console::Line;
use super::doubt::{self, Doubt};
use super::likeness::{adds_a_word, are_alike, is_written_freely, may_abbreviate};
use super::setup::Setup;
use crate::find::{Claim, Code, Layout, Mark, Scope};
use crate::stated::{Context, Item, ItemKind, Stated, depth_after, words};

const NAMES_OF_A_PAGE: [&str; 4] = ["document", "addEventListener", "onclick", "$"];
const COMMANDS: [&str; 4] = ["$ ", "npm ", "npx ", "node "];

/// A claim beside the printed lines that it may be about.
pub(super) struct Mismatch<'m, 'a> {
    pub(super) run: &'m Run,
    pub(super) claim: &'m Claim<'a>,
    pub(super) context: Context,
    /// What is printed, with each value on one line unless the author folds values too.
    pub(super) texts: Vec<String>,
    /// The line that each of `texts` begins with.
    pub(super) lines: Vec<Line<'m>>,
    pub(super) items: Vec<Item<'a>>,
}

impl<'m, 'a> Mismatch<'m, 'a> {
    pub(super) fn new(
        run: &'m Run,
        claim: &'m Claim<'a>,
        context: Context,
        printed: impl Iterator<Item = Line<'m>>,
    ) -> Self {
        let stated = Stated::new(&claim.rows, &context);
        let unfolds = !stated.has_folded_values();
        let (mut texts, mut lines, mut depth) = (Vec::<String>::new(), Vec::new(), 0);
        for line in printed.filter(|line| !line.text.trim().is_empty()) {
            match texts.last_mut().filter(|_| unfolds && depth > 0 && line.text.starts_with([' ', ']', '}']))
            {
                Some(text) => text.extend([" ", line.text.trim()]),
                None => {
                    texts.push(line.text.to_owned());
                    lines.push(line);
                    depth = 0;
                }
            }
            depth = depth_after(line.text, depth);
        }
        let items = stated.items(&texts);
        Self { run, claim, context, texts, lines, items }
    }

    /// The reading that the author meant has most in common with what is stated, and the least of this.
    pub(super) fn distance(&self) -> impl Ord + use<> {
        let unprinted = self.items.iter().filter(|item| item.printed().is_none()).count();
        let shared = self.items.len() - unprinted;
        (self.texts.is_empty(), std::cmp::Reverse(shared), unprinted + self.texts.len())
    }

    /// `is_vouched_for` says that something besides its mark shows that the claim is about the output.
    pub(super) fn doubt(&self, setup: &Setup, is_vouched_for: bool) -> Option<Doubt> {
        let code = &setup.subject.example.code;
        if code.mentions(&["prompt", "confirm"]) {
            return Some(Doubt::User);
        }
        if (self.claim.mark < Mark::Labelled || self.claim.statement.is_some()) && self.comes_after_an_error()
        {
            return Some(Doubt::NotReached);
        }
        if self.is_a_reordering() {
            return None;
        }
        let about_the_text = match self.claim.mark {
            _ if self.texts.is_empty() && !self.waits_in_vain(code) && !is_vouched_for => {
                Some(Doubt::NothingPrinted)
            }
            _ if is_vouched_for => self.is_prose().then_some(Doubt::Prose),
            Mark::Stray | Mark::Hinted => Some(Doubt::NotPlainlyAnOutput),
            Mark::Placed => self.doubt_of_bare_values(),
            Mark::Labelled => self.is_prose().then_some(Doubt::Prose),
        };
        about_the_text
            .or_else(|| doubt::of_code(code))
            .or_else(|| self.doubt_of_the_setup(setup))
            .or_else(|| self.may_be_another_spelling(code).then_some(Doubt::Spelling))
    }

    fn comes_after_an_error(&self) -> bool {
        let mut thrown = self
            .run
            .failures
            .iter()
            .filter(|error| error.kind == ErrorKind::Uncaught)
            .filter_map(Error::site);
        let code = self.claim.scopes.first().and_then(Scope::lines);
        thrown.next().zip(code).is_some_and(|(site, code)| site.line < *code.start())
    }

    /// Whether it holds printed lines alone, and in another order. Nothing else than an output does.
    fn is_a_reordering(&self) -> bool {
        let mut printed = self.texts.iter();
        let mut stated = self.items.iter().filter_map(Item::printed).map(|index| &self.texts[index]);
        self.items.iter().all(|item| item.printed().is_some())
            && !stated.all(|text| printed.any(|it| it == text))
    }

    /// Whether it states lines for a program that has started, and whose promise never settles.
    fn waits_in_vain(&self, code: &Code) -> bool {
        let mut actions = self.run.trace.steps.iter().flat_map(|step| &step.actions);
        self.claim.mark == Mark::Labelled
            && code.prints()
            && self.run.failures.is_empty()
            && actions.clone().any(|action| matches!(action.effect, Effect::Subscribe { .. }))
            && !actions.any(|action| matches!(action.effect, Effect::Print { .. }))
    }

    fn is_prose(&self) -> bool {
        let is_drawn = |text: &str| text.contains(|c| matches!(c, '\u{2500}'..='\u{257f}'));
        let is_command = |text: &str| COMMANDS.iter().any(|command| text.trim_start().starts_with(command));
        self.claim.rows.iter().any(|row| is_drawn(row.text) || is_command(row.text))
            || Stated::new(&self.claim.rows, &self.context).reads_as_prose(&self.items, &self.texts)
    }

    fn doubt_of_bare_values(&self) -> Option<Doubt> {
        let is_fenced = matches!(self.claim.layout, Layout::Fence { .. });
        let mut pairs = self.unprinted().zip(self.unstated());
        if self.items.is_empty() || self.items.iter().any(|item| item.kind == ItemKind::Other) {
            Some(Doubt::Prose)
        } else if self.items.len() != self.texts.len() && (!is_fenced || !self.run.failures.is_empty()) {
            Some(Doubt::OnlyPart)
        } else {
            pairs.any(|(stated, printed)| are_alike(stated, &self.texts[printed])).then_some(Doubt::Spelling)
        }
    }

    fn doubt_of_the_setup(&self, setup: &Setup) -> Option<Doubt> {
        let example = setup.subject.example;
        let is_bare = self.claim.mark < Mark::Labelled;
        let uses_a_page = example.extension == "html" || example.code.mentions(&NAMES_OF_A_PAGE);
        let misses_something = !self.run.failures.is_empty() || self.items.len() > self.texts.len();
        let doubts = [
            (uses_a_page && (is_bare || misses_something), Doubt::Surroundings),
            (setup.borrowed.iter().any(|definition| is_bare || !definition.is_function), Doubt::Borrowed),
            (is_bare && example.code.has_two_versions, Doubt::Unfinished),
        ];
        doubts.into_iter().find_map(|(holds, doubt)| holds.then_some(doubt))
    }

    fn may_be_another_spelling(&self, code: &Code) -> bool {
        let shows_a_message = code.mentions(&["catch"]) && code.mentions(&["message", "stack"]);
        let is_the_engines_error = |printed: &str| {
            (printed.contains("Error") || (shows_a_message && words(printed).count() > 2))
                && words(printed).any(|word| word != "Error" && !self.context.vocabulary.contains(word))
        };
        let differs_in_form = |(stated, index): (&str, usize)| {
            let printed = &self.texts[index];
            (is_the_engines_error(printed) && words(stated).count() > 1)
                || ((self.lines[index].is_alert || self.claim.statement.is_some() || printed.contains('{'))
                    && are_alike(stated, printed))
                || adds_a_word(stated, printed)
        };
        self.unprinted().any(may_abbreviate)
            || self.unstated().any(|index| is_written_freely(&self.texts[index]))
            || self.unprinted().zip(self.unstated()).any(differs_in_form)
    }

    /// The items that are no printed line.
    fn unprinted(&self) -> impl Iterator<Item = &str> {
        self.items.iter().filter(|item| item.printed().is_none()).map(|item| item.value.text)
    }

    /// The indices of the printed lines that are no item.
    fn unstated(&self) -> impl Iterator<Item = usize> {
        let mut is_stated = vec![false; self.texts.len()];
        self.items.iter().filter_map(Item::printed).for_each(|index| is_stated[index] = true);
        (0..is_stated.len()).filter(move |&index| !is_stated[index])
    }
}
