//! The page was changed and changed back with no frame between.

use std::collections::{BTreeMap, BTreeSet};

use crate::Finding;
use crate::findings::code::Code;
use crate::findings::history::{Deed, History, is_microtask, is_paint};
use crate::findings::words::{clip, mentions, ms};
use crate::trace::{Effect, Site, StepKind};

const FRAME_MS: f64 = 16.0;
/// Parts of the names and texts of things that say "wait".
#[rustfmt::skip]
const PROGRESS: &[&str] = &[
    "busy", "loader", "loading", "overlay", "pending", "processing", "progress", "saving", "skeleton", "spin",
    "wait", "working", "ing...", "ing…", "加载", "稍候", "正在", "中...", "中…",
];
const HIDING_CLASSES: &[&str] = &["hidden", "hide", "invisible", "d-none"];
/// Such a class is added and removed before a frame on purpose, to start or skip an animation.
const ANIMATION_CLASSES: &[&str] = &["anim", "transition", "enter", "leave"];

/// One thing that can be seen of a node: a class, a style, an attribute, its text or its being in the page.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Facet<'a> {
    Class(&'a str),
    Style(&'a str),
    Attribute(&'a str),
    Text,
    Parent,
}

#[derive(Clone, Copy)]
struct Change<'a> {
    deed: Deed<'a>,
    target: &'a str,
    facet: Facet<'a>,
    from: Option<&'a str>,
    to: Option<&'a str>,
}

/// The code that made a change, and the code that undid it.
type Path<'a> = (Option<usize>, Option<usize>, Option<&'a Site>);

pub(super) fn check<'a>(code: &'a Code<'a>, history: &History<'a>) -> Vec<Finding> {
    let paints: Vec<_> =
        history.trace.steps.iter().filter(|step| is_paint(step)).map(|step| step.id).collect();
    let frame_of = |deed: Deed<'_>| paints.partition_point(|paint| *paint < deed.step.id);
    let mut showing = BTreeMap::<(usize, Facet<'_>), Change<'_>>::new();
    let mut painted = BTreeSet::<Path<'_>>::new();
    let mut unseen = BTreeMap::<Path<'_>, (Change<'_>, Change<'_>, usize)>::new();
    for (node, change) in history.deeds().flat_map(changes) {
        let earlier = showing.remove(&(node, change.facet));
        let Some(shown) = earlier.filter(|shown| change.undoes(shown)) else {
            showing.extend(change.shows().then_some(((node, change.facet), change)));
            continue;
        };
        let path = (shown.deed.action.stack, change.deed.action.stack, change.deed.step.site.as_ref());
        if frame_of(shown.deed) < frame_of(change.deed) {
            painted.insert(path);
        } else if was_meant_to_be_seen(history, &shown, &change) {
            unseen.entry(path).or_insert((shown, change, 0)).2 += 1;
        }
    }
    // A spinner that shows whenever there is something to wait for is doing its job.
    unseen.retain(|path, _| !painted.contains(path));
    unseen
        .values()
        .filter_map(|(shown, undone, times)| Some(describe(code, shown, undone)?.times(*times)))
        .collect()
}

/// The facets that an action changed, each with its node's number.
fn changes(deed: Deed<'_>) -> Vec<(usize, Change<'_>)> {
    let Effect::Change { node, target, property, from, to } = &deed.action.effect else { return Vec::new() };
    let (before, after) = (facets(property, from.as_deref()), facets(property, to.as_deref()));
    let all: BTreeSet<_> = before.keys().chain(after.keys()).copied().collect();
    let change = |facet| Change {
        deed,
        target,
        facet,
        from: before.get(&facet).copied(),
        to: after.get(&facet).copied(),
    };
    all.into_iter().map(change).filter(|it| it.from != it.to).map(|it| (*node, it)).collect()
}

fn facets<'a>(property: &'a str, value: Option<&'a str>) -> BTreeMap<Facet<'a>, &'a str> {
    let Some(value) = value else { return BTreeMap::new() };
    match property {
        "class" => value.split_whitespace().map(|class| (Facet::Class(class), class)).collect(),
        "style" => {
            let declarations = value.split(';').filter_map(|declaration| declaration.split_once(':'));
            declarations.map(|(name, value)| (Facet::Style(name.trim()), value.trim())).collect()
        }
        "text" | "textContent" if !value.trim().is_empty() => [(Facet::Text, value.trim())].into(),
        "parent" => [(Facet::Parent, value)].into(),
        "hidden" | "open" => [(Facet::Attribute(property), value)].into(),
        // Others, such as `disabled`, do their work unseen.
        _ => BTreeMap::new(),
    }
}

impl Change<'_> {
    /// Hiding or emptying something for a moment is best left unpainted.
    fn shows(&self) -> bool {
        match self.facet {
            Facet::Class(class) if mentions(class, HIDING_CLASSES) => self.to.is_none(),
            Facet::Class(class) => self.to.is_some() && !mentions(class, ANIMATION_CLASSES),
            Facet::Attribute("hidden") => self.to.is_none(),
            Facet::Style(name) if mentions(name, ANIMATION_CLASSES) => false,
            Facet::Style(_) => !hides(self.to) && (self.to.is_some() || hides(self.from)),
            _ => self.to.is_some(),
        }
    }

    fn undoes(&self, shown: &Self) -> bool {
        self.to == shown.from
            || match self.facet {
                Facet::Style(_) => hides(self.to),
                Facet::Attribute(_) => !self.shows(),
                Facet::Text => says_wait(shown.to) && !says_wait(self.to),
                _ => false,
            }
    }
}

fn hides(style: Option<&str>) -> bool {
    matches!(style, Some("none" | "hidden" | "0"))
}

fn says_wait(text: Option<&str>) -> bool {
    text.is_some_and(|text| mentions(text, PROGRESS))
}

/// Code also makes passing changes to measure something, or on its way to the final state.
fn was_meant_to_be_seen<'a>(history: &History<'a>, shown: &Change<'a>, undone: &Change<'a>) -> bool {
    let (first, second) = (shown.deed.step, undone.deed.step);
    let is_progress = says_wait(Some(shown.target)) || (shown.facet != Facet::Parent && says_wait(shown.to));
    let is_slow = undone.deed.action.time_ms - shown.deed.action.time_ms > FRAME_MS;
    let follows = first.turn == second.turn
        || history.causes(second).take_while(|step| step.id >= first.id).any(|step| step.turn == first.turn);
    let is_passing = match shown.facet {
        Facet::Parent => second.actions.iter().any(|action| {
            matches!(&action.effect, Effect::Change { property, to, .. } if property == "parent" && to.as_deref() == shown.to)
        }),
        Facet::Text => !shown.to.is_some_and(|text| text.contains(char::is_alphabetic)),
        _ => false,
    };
    follows && (is_progress || is_slow || (first.id != second.id && !is_passing))
}

fn describe(code: &Code<'_>, shown: &Change<'_>, undone: &Change<'_>) -> Option<Finding> {
    // What a framework does to the page is its own affair.
    let own = |deed: Deed<'_>| deed.frames.iter().map(|it| it.site.clone()).find(|site| !site.in_package());
    let (target, value) = (clip(shown.target), clip(shown.to.unwrap_or_default()));
    let what = match shown.facet {
        Facet::Class(_) if shown.to.is_some() => format!("`{target}` got the class `{value}`"),
        Facet::Style(name) if shown.to.is_some() => format!("`{target}` got `{name}: {value}`"),
        Facet::Text => format!("`{target}` got the text `{value}`"),
        Facet::Parent => format!("`{target}` was added"),
        _ => format!("`{target}` was shown"),
    };
    let when = match undone.deed.step {
        step if step.id == shown.deed.step.id => "the same task",
        step if step.kind == StepKind::Frame => "a frame callback",
        step if is_microtask(step) => "a microtask",
        _ => "a later task",
    };
    let message =
        format!("{what} at {}, but {when} undid that before any paint", ms(shown.deed.action.time_ms));
    let help = "let a frame be painted first: `await new Promise((r) => requestAnimationFrame(() => setTimeout(r)))`";
    let undone_at = own(undone.deed).and_then(|site| code.label(&site, "undone here"));
    Some(Finding::new(own(shown.deed)?, message, help).with_related(undone_at).in_step(Some(shown.deed.step)))
}
