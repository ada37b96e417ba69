//! Inputs for the property tests.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub(super) fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Text made of the pieces that the parsers look for.
pub(super) fn soup(pieces: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    const PIECES: &[&str] = &[
        "\n```js\n",
        "\n```\n",
        "```",
        "~~~",
        "\n",
        "\r\n",
        "\r",
        "> ",
        "- ",
        "1. ",
        " ",
        "\t",
        "    ",
        "// ",
        "// Output:",
        "输出：",
        "\nOutput:\n",
        "alert(x);",
        "\n- A: ",
        "{",
        "]",
        "/*",
        "*/",
        " * ",
        "<!--",
        "-->",
        "'",
        "`",
        "\\",
        "a",
        "1",
        "é",
        "→",
        ",",
        "...",
        "(",
        ")",
        "[",
        "←",
        "#",
        "\u{a0}",
        "\0",
    ];
    prop::collection::vec(select(PIECES), pieces).prop_map(|pieces| pieces.concat())
}
