//! Lines and columns in a text. Columns count characters from 1, as Boa's do.

/// A bundle is one long line, so characters are counted from the nearest block of this many bytes.
const BLOCK: usize = 512;

pub(crate) struct Lines {
    starts: Vec<usize>,
    /// How many characters begin before each block, and in the whole text.
    characters: Vec<usize>,
}

fn begins_a_character(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

fn characters_in(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| begins_a_character(**byte)).count()
}

impl Lines {
    /// As an editor counts them.
    pub(crate) fn of(text: &str) -> Self {
        Self::after(text, text.match_indices('\n'))
    }

    /// As JavaScript counts them.
    pub(crate) fn of_code(text: &str) -> Self {
        Self::after(text, text.match_indices(['\n', '\u{2028}', '\u{2029}']))
    }

    fn after<'t>(text: &str, endings: impl Iterator<Item = (usize, &'t str)>) -> Self {
        let totals = text.as_bytes().chunks(BLOCK).scan(0, |total, block| {
            *total += characters_in(block);
            Some(*total)
        });
        Self {
            starts: [0].into_iter().chain(endings.map(|(at, ending)| at + ending.len())).collect(),
            characters: [0].into_iter().chain(totals).collect(),
        }
    }

    fn characters_before(&self, text: &str, offset: usize) -> usize {
        self.characters[offset / BLOCK] + characters_in(&text.as_bytes()[offset - offset % BLOCK..offset])
    }

    /// The line and the column.
    pub(crate) fn place(&self, text: &str, offset: usize) -> (u32, u32) {
        let offset = text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|start| *start <= offset);
        let before =
            self.characters_before(text, offset) - self.characters_before(text, self.starts[line - 1]);
        (line as u32, before as u32 + 1)
    }

    /// A place past the end gives the end.
    pub(crate) fn offset(&self, text: &str, line: u32, column: u32) -> usize {
        let Some(start) = self.starts.get(line.saturating_sub(1) as usize) else { return text.len() };
        let wanted = self.characters_before(text, *start) + column.saturating_sub(1) as usize;
        let block = self.characters.partition_point(|before| *before <= wanted) - 1;
        // Most code is ASCII, in which a character is a byte.
        if self.characters.get(block + 1).is_some_and(|next| next - self.characters[block] == BLOCK) {
            return block * BLOCK + wanted - self.characters[block];
        }
        let mut starts = (block * BLOCK..text.len()).filter(|at| text.is_char_boundary(*at));
        starts.nth(wanted - self.characters[block]).unwrap_or(text.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_of_long_lines_has_the_place_that_counting_gives() {
        let text = ["aé中😀".repeat(200), String::new(), "x".repeat(2 * BLOCK)].join("\n");
        let (lines, mut place) = (Lines::of(&text), (1, 1));
        for (offset, character) in text.char_indices() {
            assert_eq!((lines.place(&text, offset), lines.offset(&text, place.0, place.1)), (place, offset));
            place = if character == '\n' { (place.0 + 1, 1) } else { (place.0, place.1 + 1) };
        }
        assert_eq!(lines.place(&text, usize::MAX), place);
        assert_eq!([lines.offset(&text, 3, 9999), lines.offset(&text, 9, 1)], [text.len(); 2]);
    }
}
