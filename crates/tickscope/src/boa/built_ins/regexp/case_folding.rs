//! Which characters are the same but for case, without the `u` flag.

use std::sync::LazyLock;

use regress::Regex;
use rustc_hash::FxHashSet;

/// <https://tc39.es/ecma262/#sec-runtime-semantics-canonicalize-ch>
fn canonicalize(unit: u16) -> u16 {
    let mut upper = char::from_u32(unit.into()).into_iter().flat_map(char::to_uppercase);
    match (upper.next().map(u16::try_from), upper.next()) {
        (Some(Ok(upper)), None) if unit < 128 || upper >= 128 => upper,
        _ => unit,
    }
}

pub(super) fn has_other_case(point: u32) -> bool {
    char::from_u32(point).is_some_and(|it| it.is_lowercase() || it.is_uppercase())
}

fn cased(end: u16) -> Vec<u16> {
    (0..=end).filter(|unit| has_other_case((*unit).into()) || canonicalize(*unit) != *unit).collect()
}

/// The characters that a class with these members lacks, and has in another case.
pub(super) fn missing_cases(members: &[u32]) -> Vec<u32> {
    static ASCII: LazyLock<Vec<u16>> = LazyLock::new(|| cased(0x7f));
    static ALL: LazyLock<Vec<u16>> = LazyLock::new(|| cased(u16::MAX));
    if let [letter @ ..0x80] = members {
        let is_letter = char::from_u32(*letter).is_some_and(|it| it.is_ascii_alphabetic());
        return if is_letter { vec![letter ^ 0x20] } else { Vec::new() };
    }
    // `\W`, `\S` and `\D` have every letter beyond ASCII already.
    let is_numeric_escape = |it: &[u32]| matches!(it, [0x5c, 0x78 | 0x32 | 0x33]);
    let goes_beyond_ascii = members.iter().any(|it| *it > 0x7f) || members.windows(2).any(is_numeric_escape);
    let letters = if goes_beyond_ascii { &ALL } else { &ASCII };
    // The `\0` keeps a leading `^` from negating it.
    let opening = if members.first() == Some(&'^'.into()) { "[\\" } else { "[" };
    let class = opening.chars().map(u32::from).chain(members.iter().copied()).chain([']'.into()]);
    let Ok(class) = Regex::from_unicode(class, "") else { return Vec::new() };
    let present = FxHashSet::from_iter(class.find_from_ucs2(letters, 0).map(|it| letters[it.start()]));
    let canonical = FxHashSet::from_iter(present.iter().map(|unit| canonicalize(*unit)));
    let missing =
        letters.iter().filter(|it| !present.contains(it) && canonical.contains(&canonicalize(**it)));
    missing.map(|unit| u32::from(*unit)).collect()
}
