//! Walks a trace, cutting it into moments and noting at which of them each callback and promise moves on.

use std::collections::{BTreeMap, HashMap};

use tickscope::trace::{Act, Effect, Queue, Role, Settlement, Site, Via};
use tickscope::{Stream, TaskSource, say};

use super::data::{At, Card, Moment, Print, PromiseRow, StepRow};
use super::tables::Tables;
use super::{Options, events};
use crate::ending::Ending;
use crate::interleaving::Slice;
use crate::run::Run;
use crate::sentences::reason::reason;
use crate::sentences::words::ms;
use crate::sentences::{absence, narration};

pub(super) struct Replay<'r, 't> {
    pub(super) tables: Tables<'r, 't>,
    pub(super) options: &'r Options,
    /// The failures and notices, each with its moment.
    pub(super) troubles: Vec<(At, Act<'t>)>,
    /// The card of each entry, by the entry's number.
    pub(super) of_entry: HashMap<usize, usize>,
    of_wait: HashMap<usize, usize>,
    /// The cards of the changes that wait for a frame.
    unpainted: Vec<usize>,
    promise_names: BTreeMap<usize, String>,
    promise_rows: HashMap<usize, usize>,
    /// The moment at which each line last rejected a promise.
    rejections: HashMap<(&'t str, u32), At>,
    /// The row of each step's latest slice.
    pub(super) step_rows: HashMap<usize, usize>,
}

/// Microseconds are all that virtual time has, and they are short in JSON.
fn rounded(ms: f64) -> f64 {
    (ms * 1000.0).round() / 1000.0
}

/// Each queue of each agent has a track. `page/queues.js` takes the name apart.
fn track(agent: Option<&str>, queue: Queue) -> String {
    agent.map_or_else(|| queue.name().to_owned(), |agent| format!("{}\n{agent}", queue.name()))
}

impl<'r, 't> Replay<'r, 't> {
    pub(super) fn of(run: &'r Run<'t>, options: &'r Options) -> Self {
        let (troubles, of_entry, of_wait, unpainted, promise_rows, rejections, step_rows) =
            Default::default();
        let (tables, promise_names) = (Tables::new(run), events::promise_names(run));
        let mut replay = Self {
            tables,
            options,
            troubles,
            of_entry,
            of_wait,
            unpainted,
            promise_names,
            promise_rows,
            rejections,
            step_rows,
        };
        let ending = Ending::of(run.trace);
        replay.tables.data.interrupted = matches!(ending, Ending::Interrupted(_));
        run.slices.iter().for_each(|slice| replay.slice(slice));

        let stack = ending.error().filter(|error| replay.tables.data.interrupted && !error.stack.is_empty());
        let stack = stack.map(|error| {
            let calls = replay.tables.calls(&error.stack);
            replay.tables.data.stacks.push(calls);
            replay.tables.data.stacks.len() - 1
        });
        let end_ms = run.trace.steps.iter().map(|step| step.end_ms).fold(0.0, f64::max);
        replay.moment(
            end_ms,
            &absence::ending(run, ending),
            stack,
            ending.error().and_then(|error| error.site()),
        );
        replay
    }

    fn moment(&mut self, time_ms: f64, sentence: &str, stack: Option<usize>, site: Option<&'t Site>) {
        let (sentence, site) = (self.tables.text(sentence), site.map(|site| self.tables.site(site)));
        self.tables.data.moments.push(Moment { time_ms: rounded(time_ms), sentence, stack, site });
    }

    fn card(&mut self, track: &str, label: &str, site: Option<&'t Site>) -> usize {
        let tables = &mut self.tables;
        let (track, label, site) =
            (tables.text(track), tables.text(label), site.map(|site| tables.site(site)));
        tables.data.cards.push(Card { track, label, site, is_callback: true, ..Card::default() });
        tables.data.cards.len() - 1
    }

    fn slice(&mut self, slice: &Slice<'t>) {
        let (run, first, step) = (self.tables.run, self.tables.data.moments.len(), slice.step);
        let why = match slice.resumes {
            true => say!(run, "busy-until", since = ms(step.time_ms), time = ms(slice.start_ms())),
            false => reason(run, step),
        };
        self.moment(slice.start_ms(), &why, None, None);
        self.step_row(slice, first);

        let mut acts: Vec<_> = run.acts_in(slice).collect();
        acts.retain(|act| !(self.options.for_students && events::is_for_the_command_line(act)));
        for event in events::of(run, &acts) {
            // What is too slight to stop at shows from the next moment on.
            let at = self.tables.data.moments.len();
            event.iter().for_each(|act| self.apply(*act, at));
            if !events::is_slight(run, event, &self.promise_names) {
                let sentence = narration::sentence(run, event, |number| {
                    self.promise_names.get(&number).map(String::as_str)
                });
                let stack = event.iter().find_map(|act| act.action.stack);
                // A callback that has thrown is off the stack, so its `throw` is the action's origin.
                let failed_at = event.iter().find(|act| match act.action.effect {
                    Effect::Settle { .. } => act.action.origin.is_some(),
                    ref effect => matches!(effect, Effect::Fail { .. }),
                });
                self.moment(
                    event[0].action.time_ms,
                    &sentence,
                    stack,
                    failed_at.and_then(|act| act.own_site()),
                );
            }
        }
        let never_ends = self.tables.data.interrupted && step.id + 1 == run.trace.steps.len();
        if self.tables.data.moments.len() == first + 1 && !never_ends {
            let sentence = match slice.actions.end < step.actions.len() {
                true => say!(run, "stays-busy"),
                false => narration::uneventful(run, step),
            };
            // A combinator's bookkeeping takes one press of the key, not two.
            if narration::is_bookkeeping(step) {
                let both = self.tables.text(&say!(run, "two-sentences", first = why, second = sentence));
                self.tables.data.moments[first].sentence = both;
            } else {
                self.moment(slice.start_ms(), &sentence, None, None);
            }
        }
    }

    fn step_row(&mut self, slice: &Slice<'t>, first: At) {
        let (run, tables, step) = (self.tables.run, &mut self.tables, slice.step);
        let index = tables.data.steps.len();
        let card =
            if slice.resumes { None } else { step.job.and_then(|job| self.of_entry.get(&job).copied()) };
        let paints = step.queue().is(TaskSource::Rendering);
        let painted = if paints { std::mem::take(&mut self.unpainted) } else { Vec::new() };
        for taken in card.into_iter().chain(painted) {
            (tables.data.cards[taken].left, tables.data.cards[taken].step) = (Some(first + 1), Some(index));
        }
        let details: Vec<_> =
            step.agent.as_deref().map(String::from).into_iter().chain(run.detail(step)).collect();
        let row = StepRow {
            number: step.id,
            first,
            track: tables.text(&track(step.agent.as_deref(), step.queue())),
            kind: tables.text(&run.kind(step.queue())),
            label: tables.text(&run.step_label(step)),
            detail: (!details.is_empty()).then(|| tables.text(&details.join(" · "))),
            phase: step.phase.as_deref().map(|phase| tables.text(phase)),
            site: step.nearest_site().map(|site| tables.site(site)),
            cause: run.cause(step).and_then(|cause| self.step_rows.get(&cause.id).copied()),
            card,
            input: run.input_of(step).and_then(|input| self.of_entry.get(&input.number).copied()),
            end_ms: rounded(step.end_ms),
        };
        tables.data.steps.push(row);
        self.step_rows.insert(step.id, index);
    }

    fn apply(&mut self, act: Act<'t>, at: At) {
        match &act.action.effect {
            Effect::Print { stream, text, .. } => {
                let text = self.tables.text(text);
                self.tables.data.prints.push(Print { at, stderr: *stream != Stream::Stdout, text });
            }
            Effect::Subscribe { reaction, .. } => self.subscribe(*reaction, at),
            Effect::Queue { job, due_ms, .. } => self.queue(*job, *due_ms, at),
            Effect::Cancel { job, .. } => {
                if let Some(&card) = self.of_entry.get(job) {
                    self.tables.data.cards[card].left.get_or_insert(at);
                }
            }
            effect @ Effect::Change { .. } => {
                let label = self.tables.run.change(effect).unwrap_or_default();
                let card = self.card(TaskSource::Rendering.name(), &label, act.own_site());
                self.tables.data.cards[card].queued = Some(at);
                self.unpainted.push(card);
            }
            Effect::Promise { promise, .. } => {
                let Some(name) = self.promise_names.get(promise) else { return };
                let (name, site) =
                    (self.tables.text(name), act.own_site().map(|site| self.tables.site(site)));
                self.promise_rows.insert(*promise, self.tables.data.promises.len());
                self.tables.data.promises.push(PromiseRow { name, site, made: at, settled: None });
            }
            Effect::Settle { promise, how, value, .. } if how.is_final() => {
                if let Some(site) = act.own_site().filter(|_| *how == Settlement::Rejected) {
                    self.rejections.insert((&site.file, site.line), at);
                }
                let Some(&row) = self.promise_rows.get(promise) else { return };
                self.tables.data.promises[row].settled = Some((at, *how, self.tables.text(value)));
            }
            // A test runner reports a failure some steps after the assertion that threw.
            Effect::Fail { error, .. } if act.step.role() == Some(Role::BuiltIn) => {
                let thrown = error.site().and_then(|site| self.rejections.get(&(&*site.file, site.line)));
                self.troubles.push((thrown.copied().unwrap_or(at), act));
            }
            Effect::Fail { .. } | Effect::Notice { .. } => self.troubles.push((at, act)),
            _ => {}
        }
    }

    fn subscribe(&mut self, number: usize, at: At) {
        let Some(wait) = self.tables.run.wait(number) else { return };
        let index = self.card(
            &track(wait.began.step.agent.as_deref(), Queue::Microtask),
            &self.tables.run.wait_label(wait),
            wait.began.site(),
        );
        let card = &mut self.tables.data.cards[index];
        (card.waiting_label, card.subscribed) = (Some(card.label), Some(at));
        card.is_callback = matches!(wait.via, Via::Then | Via::Catch | Via::Finally);
        card.promise = wait.promise.and_then(|promise| self.promise_rows.get(&promise).copied());
        self.of_wait.insert(number, index);
    }

    fn queue(&mut self, number: usize, due_ms: Option<f64>, at: At) {
        let run = self.tables.run;
        let Some(entry) = run.entry(number) else { return };
        let waiting = entry.wait.and_then(|wait| self.of_wait.remove(&wait));
        let label = run.label(entry);
        let index =
            waiting.unwrap_or_else(|| self.card(&track(entry.agent, entry.queue), &label, entry.site));
        let label = self.tables.text(&label);
        let card = &mut self.tables.data.cards[index];
        card.is_callback &= entry.role.is_none_or(Role::runs_the_program);
        (card.label, card.queued, card.due_ms) = (label, Some(at), due_ms.map(rounded));
        self.of_entry.insert(number, index);
    }
}
