//! The dialect of selectors that programs may use, as the `selectors` crate wants it described.

use std::fmt;

use cssparser::{CowRcStr, ParseError, ToCss};
use html5ever::LocalName;
use precomputed_hash::PrecomputedHash;
use selectors::SelectorList;
use selectors::parser::{self, ParseRelative, SelectorImpl, SelectorParseErrorKind};

/// Pseudo-classes that depend on more than the tree's shape. `js/dom/pseudo-classes.js` decides them.
const STATES: &[&str] = &[
    "active",
    "any-link",
    "autofill",
    "checked",
    "default",
    "defined",
    "disabled",
    "enabled",
    "focus",
    "focus-visible",
    "focus-within",
    "fullscreen",
    "hover",
    "indeterminate",
    "invalid",
    "link",
    "modal",
    "open",
    "optional",
    "placeholder-shown",
    "popover-open",
    "read-only",
    "read-write",
    "required",
    "target",
    "valid",
    "visited",
];

/// These are valid in a selector, though no query returns them.
const PSEUDO_ELEMENTS: &[&str] = &[
    "after",
    "backdrop",
    "before",
    "file-selector-button",
    "first-letter",
    "first-line",
    "marker",
    "placeholder",
    "selection",
];

/// `None` if `text` is malformed.
pub(super) fn parse(text: &str) -> Option<SelectorList<Dialect>> {
    SelectorList::parse(&Dialect, &mut cssparser::Parser::new(text), ParseRelative::No).ok()
}

/// As [`parse`], for a rule inside one with the selectors `parent`: <https://drafts.csswg.org/css-nesting/#nest-selector>
pub(super) fn parse_nested(text: &str, parent: &SelectorList<Dialect>) -> Option<SelectorList<Dialect>> {
    let own = SelectorList::parse(&Dialect, &mut cssparser::Parser::new(text), ParseRelative::ForNesting);
    Some(own.ok()?.replace_parent_selector(parent))
}

#[derive(Clone, Debug)]
pub(super) struct Dialect;

impl SelectorImpl for Dialect {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Name;
    type NamespaceUrl = Name;
    type NamespacePrefix = Name;
    type BorrowedNamespaceUrl = Name;
    type BorrowedLocalName = Name;
    type NonTSPseudoClass = Pseudo;
    type PseudoElement = Pseudo;
}

impl<'i> parser::Parser<'i> for Dialect {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_host(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: CowRcStr<'i>) -> Result<Pseudo, ParseError<Self::Error>> {
        Pseudo::among(STATES, &name)
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: CowRcStr<'i>,
        input: &mut cssparser::Parser<'i>,
        _after_part: bool,
    ) -> Result<Pseudo, ParseError<Self::Error>> {
        let state = Pseudo::among(&["state"], &name)?;
        Ok(Pseudo { argument: Name::from(&**input.expect_ident()?), ..state })
    }

    fn parse_pseudo_element(&self, name: CowRcStr<'i>) -> Result<Pseudo, ParseError<Self::Error>> {
        // https://drafts.csswg.org/selectors/#compat
        if name.starts_with("-webkit-") {
            return Ok(Pseudo { name: "-webkit-", argument: Name::default() });
        }
        Pseudo::among(PSEUDO_ELEMENTS, &name)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Name(LocalName);

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl PrecomputedHash for Name {
    fn precomputed_hash(&self) -> u32 {
        self.0.precomputed_hash()
    }
}

impl ToCss for Name {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, out)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pseudo {
    pub(super) name: &'static str,
    /// Of `:state()`.
    pub(super) argument: Name,
}

impl Pseudo {
    fn among(known: &[&'static str], name: &str) -> Result<Self, ParseError<SelectorParseErrorKind>> {
        let found = known.iter().find(|known| known.eq_ignore_ascii_case(name));
        found
            .map(|name| Self { name, argument: Name::default() })
            .ok_or_else(|| ParseError::custom(SelectorParseErrorKind::UnsupportedPseudoClassOrElement))
    }
}

impl ToCss for Pseudo {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        write!(out, ":{}", self.name)
    }
}

impl parser::NonTSPseudoClass for Pseudo {
    fn is_active_or_hover(&self) -> bool {
        matches!(self.name, "active" | "hover")
    }

    fn is_user_action_state(&self) -> bool {
        self.is_active_or_hover() || self.name.starts_with("focus")
    }
}

impl parser::PseudoElement for Pseudo {}
