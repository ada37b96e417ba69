//! Commands and paths for the user to paste.

use std::path::Path;

/// `path` as it is reached from the folder `here`. Both are absolute.
pub fn relative(path: &Path, here: &Path) -> String {
    let inside =
        here.ancestors().enumerate().find_map(|(up, above)| Some((up, path.strip_prefix(above).ok()?)));
    inside.map_or_else(
        || path.display().to_string(),
        |(up, rest)| format!("{}{}", "../".repeat(up), rest.display()),
    )
}

/// Joins `words` so that a POSIX shell takes each as text.
pub fn command_line(words: impl IntoIterator<Item: AsRef<str>>) -> String {
    let words: Vec<_> = words.into_iter().collect();
    let line = shlex::Quoter::new().allow_nul(true).join(words.iter().map(AsRef::as_ref));
    line.expect("only a NUL can be refused")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_nul_does_not_cost_any_word_its_quotes() {
        assert_eq!(super::command_line(["run", "a\0; rm x", "$(b)"]), "run 'a\0; rm x' '$(b)'");
    }
}
