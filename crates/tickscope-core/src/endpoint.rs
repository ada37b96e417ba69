//! Which requests are likely to be about the same thing.

use crate::event_id::{digest, mix};

/// A digest of the URL without its query, and without the segments of its path that hold a digit, as an id does.
pub fn endpoint(url: &str) -> u64 {
    let path = url.split(['?', '#']).next().unwrap_or(url);
    let words = path.split('/').filter(|segment| !segment.contains(|letter: char| letter.is_ascii_digit()));
    words.filter(|word| !word.is_empty()).fold(0, |sum, word| mix(sum, digest(word)))
}

#[cfg(test)]
mod tests {
    use super::endpoint;

    #[test]
    fn queries_and_ids_make_no_other_endpoint() {
        assert_eq!(endpoint("/api/comments?page=1"), endpoint("/api/comments/7f3/"));
        assert_ne!(endpoint("/api/comments"), endpoint("/api/users"));
    }
}
