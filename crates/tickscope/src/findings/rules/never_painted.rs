//! The page was changed and changed back with no frame between.

use std::collections::{BTreeMap, BTreeSet};

use crate::findings::code::Code;
use crate::findings::words::{clip, mentions, ms};
use crate::trace::{Act, Effect, Index, Role, Site, StepKind};
use crate::{Finding, say};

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
    act: Act<'a>,
    target: &'a str,
    facet: Facet<'a>,
    from: Option<&'a str>,
    to: Option<&'a str>,
}

/// The code that made a change, and the code that undid it.
type Path<'a> = (Option<usize>, Option<usize>, Option<&'a Site>);

pub(super) fn check<'a>(code: &'a Code<'a>, index: &Index<'a>) -> Vec<Finding> {
    let paints: Vec<_> = index
        .trace
        .steps
        .iter()
        .filter(|step| step.role() == Some(Role::Paint))
        .map(|step| step.id)
        .collect();
    let frame_of = |act: Act<'_>| paints.partition_point(|paint| *paint < act.step.id);
    let mut showing = BTreeMap::<(usize, Facet<'_>), Change<'_>>::new();
    let mut painted = BTreeSet::<Path<'_>>::new();
    let mut unseen = BTreeMap::<Path<'_>, (Change<'_>, Change<'_>, usize)>::new();
    for (node, change) in index.acts().flat_map(changes) {
        let earlier = showing.remove(&(node, change.facet));
        let Some(shown) = earlier.filter(|shown| change.undoes(shown)) else {
            showing.extend(change.shows().then_some(((node, change.facet), change)));
            continue;
        };
        let path = (shown.act.action.stack, change.act.action.stack, change.act.step.site.as_ref());
        if frame_of(shown.act) < frame_of(change.act) {
            painted.insert(path);
        } else if was_meant_to_be_seen(index, &shown, &change) {
            unseen.entry(path).or_insert((shown, change, 0)).2 += 1;
        }
    }
    // A spinner that shows whenever there is something to wait for is doing its job.
    unseen.retain(|path, _| !painted.contains(path));
    unseen
        .values()
        .filter_map(|(shown, undone, times)| Some(describe(code, shown, undone)?.times(code, *times)))
        .collect()
}

/// The facets that an action changed, each with its node's number.
fn changes(act: Act<'_>) -> Vec<(usize, Change<'_>)> {
    let Effect::Change { node, target, property, from, to, .. } = &act.action.effect else {
        return Vec::new();
    };
    let (before, after) = (facets(property, from.as_deref()), facets(property, to.as_deref()));
    let all: BTreeSet<_> = before.keys().chain(after.keys()).copied().collect();
    let change = |facet| Change {
        act,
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
        Effect::PARENT => [(Facet::Parent, value)].into(),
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
fn was_meant_to_be_seen<'a>(index: &Index<'a>, shown: &Change<'a>, undone: &Change<'a>) -> bool {
    let (first, second) = (shown.act.step, undone.act.step);
    let is_progress = says_wait(Some(shown.target)) || (shown.facet != Facet::Parent && says_wait(shown.to));
    let is_slow = undone.act.action.time_ms - shown.act.action.time_ms > FRAME_MS;
    let follows = first.turn == second.turn
        || index.causes(second).take_while(|step| step.id >= first.id).any(|step| step.turn == first.turn);
    let is_passing = match shown.facet {
        Facet::Parent => second.actions.iter().any(|action| {
            matches!(&action.effect, Effect::Change { property, to, .. } if property == Effect::PARENT && to.as_deref() == shown.to)
        }),
        Facet::Text => !shown.to.is_some_and(|text| text.contains(char::is_alphabetic)),
        _ => false,
    };
    follows && (is_progress || is_slow || (first.id != second.id && !is_passing))
}

fn describe(code: &Code<'_>, shown: &Change<'_>, undone: &Change<'_>) -> Option<Finding> {
    // What a framework does to the page is its own affair.
    let own = |act: Act<'_>| act.own_site().cloned();
    let (target, value) = (clip(shown.target), clip(shown.to.unwrap_or_default()));
    let what = match shown.facet {
        Facet::Class(_) if shown.to.is_some() => say!(code, "never-painted-class", target, value),
        Facet::Style(name) if shown.to.is_some() => say!(code, "never-painted-style", target, name, value),
        Facet::Text => say!(code, "never-painted-text", target, value),
        Facet::Parent => say!(code, "never-painted-added", target),
        _ => say!(code, "never-painted-shown", target),
    };
    let when = match undone.act.step {
        step if step.id == shown.act.step.id => say!(code, "never-painted-same-task"),
        step if step.kind == StepKind::Frame => say!(code, "never-painted-frame"),
        step if step.in_checkpoint() => say!(code, "never-painted-microtask"),
        _ => say!(code, "never-painted-later-task"),
    };
    let message = say!(code, "never-painted", what, when, time = ms(shown.act.action.time_ms));
    let help = say!(code, "never-painted-help");
    let undone_at = own(undone.act).and_then(|site| code.label(&site, say!(code, "never-painted-label")));
    Some(Finding::new(own(shown.act)?, message, help).with_related(undone_at).in_step(Some(shown.act.step)))
}
