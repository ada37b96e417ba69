//! Lines and columns in a text. Columns count characters from 1, as Boa's do.

/// Where each line starts.
pub(crate) struct Lines(Vec<usize>);

impl Lines {
    /// As an editor counts them.
    pub(crate) fn of(text: &str) -> Self {
        Self::after(text.match_indices('\n'))
    }

    /// As JavaScript counts them.
    pub(crate) fn of_code(text: &str) -> Self {
        Self::after(text.match_indices(['\n', '\u{2028}', '\u{2029}']))
    }

    fn after<'t>(endings: impl Iterator<Item = (usize, &'t str)>) -> Self {
        Self([0].into_iter().chain(endings.map(|(at, ending)| at + ending.len())).collect())
    }

    /// The line and the column.
    pub(crate) fn place(&self, text: &str, offset: usize) -> (u32, u32) {
        let offset = text.floor_char_boundary(offset);
        let line = self.0.partition_point(|start| *start <= offset);
        (line as u32, text[self.0[line - 1]..offset].chars().count() as u32 + 1)
    }

    /// A place past the end gives the end.
    pub(crate) fn offset(&self, text: &str, line: u32, column: u32) -> usize {
        let Some(start) = self.0.get(line.saturating_sub(1) as usize) else { return text.len() };
        // A bundle's lines are long, and this test is far quicker than counting.
        let if_ascii = start + column.saturating_sub(1) as usize;
        if text.get(*start..if_ascii).is_some_and(str::is_ascii) {
            return if_ascii;
        }
        let mut rest = text[*start..].chars();
        if let Some(last_before) = column.checked_sub(2) {
            rest.nth(last_before as usize);
        }
        text.len() - rest.as_str().len()
    }
}
