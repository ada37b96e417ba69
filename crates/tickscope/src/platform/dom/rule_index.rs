//! A sheet's selectors, filed by the id, class or tag that they end in, so that an element tries only a few.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use selectors::parser::{Component, Selector};

use super::css::{Declaration, Rule};
use super::selector::{self, Dialect};

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Key {
    Id(String),
    Class(String),
    Tag(String),
    Host,
    Any,
}

/// One selector of a style rule.
pub(super) struct Entry {
    pub(super) selector: Selector<Dialect>,
    pub(super) declarations: Rc<[Declaration]>,
    pub(super) place: Place,
    /// Counts the sheet's style rules.
    pub(super) order: usize,
}

/// What the at-rules around a rule say.
#[derive(Clone, Default)]
pub(super) struct Place {
    /// Each of these queries must match.
    pub(super) media: Vec<String>,
    /// Counts the sheet's outermost layers.
    pub(super) layer: Option<usize>,
}

#[derive(Default)]
pub(super) struct RuleIndex {
    entries: FxHashMap<Key, Vec<Entry>>,
    pub(super) keyframes: FxHashSet<String>,
    layers: Vec<String>,
    count: usize,
}

impl RuleIndex {
    pub(super) fn entries(&self, key: &Key) -> &[Entry] {
        self.entries.get(key).map_or(&[], Vec::as_slice)
    }

    pub(super) fn add(&mut self, rule: &Rule, place: &Place) {
        match rule {
            Rule::Style { selector, declarations } => self.add_style(selector, declarations, place),
            Rule::At { name, prelude, rules } => {
                if let Some(inside) = self.enter(name, prelude, place.clone()) {
                    rules.iter().for_each(|rule| self.add(rule, &inside));
                }
            }
        }
    }

    /// The place inside an at-rule, if its rules count. UNSUPPORTED: `@import`, `@container` and `@scope`.
    fn enter(&mut self, name: &str, prelude: &str, mut place: Place) -> Option<Place> {
        match name {
            "media" => place.media.push(prelude.to_owned()),
            // DEVIATION: every feature counts as supported.
            "supports" if !prelude.starts_with("not") => {}
            "layer" if place.layer.is_some() => {}
            "layer" => prelude.split(',').for_each(|name| place.layer = Some(self.layer(name.trim()))),
            "keyframes" | "-webkit-keyframes" => {
                self.keyframes.insert(prelude.to_owned());
                return None;
            }
            _ => return None,
        }
        Some(place)
    }

    fn layer(&mut self, name: &str) -> usize {
        self.layers.iter().position(|known| known == name && !name.is_empty()).unwrap_or_else(|| {
            self.layers.push(name.to_owned());
            self.layers.len() - 1
        })
    }

    fn add_style(&mut self, selectors: &str, declarations: &[Declaration], place: &Place) {
        let Some(selectors) = selector::parse(selectors) else { return };
        let declarations = Rc::<[_]>::from(declarations);
        self.count += 1;
        for selector in selectors.slice().iter().filter(|selector| !selector.has_pseudo_element()) {
            let (declarations, place) = (declarations.clone(), place.clone());
            let entry = Entry { selector: selector.clone(), declarations, place, order: self.count };
            self.entries.entry(key_of(selector)).or_default().push(entry);
        }
    }
}

fn key_of(selector: &Selector<Dialect>) -> Key {
    let mut key = Key::Any;
    for component in selector.iter() {
        match component {
            Component::Host(_) => return Key::Host,
            Component::ID(id) => return Key::Id(id.as_ref().to_owned()),
            Component::Class(class) => return Key::Class(class.as_ref().to_owned()),
            Component::LocalName(tag) => key = Key::Tag(tag.lower_name.as_ref().to_owned()),
            _ => {}
        }
    }
    key
}
