//! The selectors of a tree's sheets, filed by the id, class or tag that they end in, so that an element tries only a few.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use selectors::SelectorList;
use selectors::parser::{Component, Selector};

use super::css::{Block, Declaration, Rule};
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
    /// Counts the style rules.
    pub(super) order: usize,
}

/// Where a rule stands.
#[derive(Clone, Default)]
pub(super) struct Place {
    /// Counts the tree's sheets.
    pub(super) sheet: usize,
    /// Each is an at-rule's name and its prelude, and must hold.
    pub(super) conditions: Rc<[String]>,
    /// Counts the outermost layers.
    pub(super) layer: Option<usize>,
    /// The selectors of the style rule around it.
    parent: Option<SelectorList<Dialect>>,
}

impl Place {
    pub(super) fn in_sheet(sheet: usize, media: &str) -> Self {
        let mut place = Self { sheet, ..Self::default() };
        if !media.is_empty() {
            place.require("media", media);
        }
        place
    }

    fn require(&mut self, name: &str, prelude: &str) {
        self.conditions = self.conditions.iter().cloned().chain([format!("{name} {prelude}")]).collect();
    }
}

#[derive(Default)]
pub(super) struct RuleIndex {
    entries: FxHashMap<Key, Vec<Entry>>,
    pub(super) keyframes: FxHashSet<String>,
    /// Of the rules for `::view-transition` and its kind.
    pub(super) view_transitions: Vec<Declaration>,
    layers: Vec<String>,
    count: usize,
}

impl RuleIndex {
    pub(super) fn entries(&self, key: &Key) -> &[Entry] {
        self.entries.get(key).map_or(&[], Vec::as_slice)
    }

    pub(super) fn add(&mut self, rule: &Rule, place: &Place) {
        match rule {
            Rule::Style { selector, block, .. } if selector.contains("::view-transition") => {
                if place.conditions.is_empty() {
                    self.view_transitions.extend_from_slice(&block.declarations);
                }
            }
            Rule::Style { selector, parsed, block } => {
                let parse = || match &place.parent {
                    Some(parent) => selector::parse_nested(selector, parent),
                    None => selector::parse(selector),
                };
                if let Some(selectors) = parsed.get_or_init(parse) {
                    self.add_block(block, &Place { parent: Some(selectors.clone()), ..place.clone() });
                }
            }
            Rule::At { name, prelude, block } => {
                if let (Some(inside), Some(block)) = (self.enter(name, prelude, place.clone()), block) {
                    self.add_block(block, &inside);
                }
            }
        }
    }

    /// The place inside an at-rule, if its rules count. UNSUPPORTED: `@import`, and the `to` of `@scope`.
    fn enter(&mut self, name: &str, prelude: &str, mut place: Place) -> Option<Place> {
        match name {
            "media" | "supports" | "container" => place.require(name, prelude),
            "scope" => {
                place.parent = Some(selector::parse(&format!(":where{}", prelude.split(" to ").next()?))?)
            }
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

    fn add_block(&mut self, block: &Block, place: &Place) {
        self.count += 1;
        let selectors = place.parent.iter().flat_map(SelectorList::slice);
        for selector in selectors.filter(|it| !it.has_pseudo_element() && !block.declarations.is_empty()) {
            let (declarations, place) = (block.declarations.clone(), place.clone());
            let entry = Entry { selector: selector.clone(), declarations, place, order: self.count };
            self.entries.entry(key_of(selector)).or_default().push(entry);
        }
        block.rules.iter().for_each(|rule| self.add(rule, place));
    }
}

fn key_of(selector: &Selector<Dialect>) -> Key {
    let mut key = Key::Any;
    for component in selector.iter() {
        let own = match component {
            Component::Host(_) => Key::Host,
            Component::ID(id) => Key::Id(id.as_ref().to_owned()),
            Component::Class(class) => Key::Class(class.as_ref().to_owned()),
            Component::LocalName(tag) => Key::Tag(tag.lower_name.as_ref().to_owned()),
            // A nested rule's `&` becomes one of these.
            Component::Is(list) | Component::Where(list) if list.len() == 1 => key_of(&list.slice()[0]),
            _ => Key::Any,
        };
        match own {
            Key::Any => {}
            Key::Tag(_) => key = own,
            _ => return own,
        }
    }
    key
}
