//! Measuring text and breaking it into lines. Lengths are in ems.

use std::sync::LazyLock;

use rustybuzz::Face;
use unicode_script::{Script, UnicodeScript};

use super::canvas::Weight;
use super::font::{BOLD, REGULAR};

static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| [REGULAR.face(), BOLD.face()]);

/// A longer word is broken, so that it fits the narrowest column.
const LONGEST_WORD: f32 = 10.0;

/// A character that the built-in font lacks counts as a square, as Chinese ones are.
pub fn width(text: &str, weight: Weight) -> f32 {
    text.chars().map(|character| advance(character, weight)).sum()
}

fn advance(character: char, weight: Weight) -> f32 {
    let face = &FACES[weight as usize];
    let units = face.glyph_index(character).and_then(|glyph| face.glyph_hor_advance(glyph));
    units.map_or(1.0, |units| f32::from(units) / face.units_per_em() as f32)
}

/// Whether its letters may join, take marks or run from the right.
pub fn needs_shaping(text: &str) -> bool {
    use Script::*;
    let is_plain = |it: char| matches!(it.script(), Common | Latin | Greek | Cyrillic | Han);
    !text.is_ascii() && !text.chars().all(is_plain)
}

/// A user's words, without what neither a line of print nor XML can hold.
pub fn on_one_line(text: &str) -> String {
    let is_gap =
        |it: char| it.is_whitespace() || it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty())).join(" ")
}

/// As much of a text as there is `room` for, with an ellipsis in the place of the rest.
pub fn shortened(text: &str, room: f32) -> String {
    if width(text, Weight::Regular) <= room {
        return text.to_owned();
    }
    let mut left = room - advance('…', Weight::Regular);
    let fits = |&character: &char| {
        left -= advance(character, Weight::Regular);
        left >= 0.0
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// A piece of text that is never broken, with the space after it.
pub struct TextPiece {
    pub text: String,
    pub width: f32,
}

pub fn words(text: &str) -> Vec<TextPiece> {
    let mut words: Vec<TextPiece> = Vec::new();
    for character in text.chars() {
        let width = advance(character, Weight::Regular);
        // Chinese may be broken before any character but a stop.
        let goes_on = |word: &&mut TextPiece| {
            !word.text.ends_with(' ')
                && character.script() != Script::Han
                && word.width < LONGEST_WORD
        };
        match words.last_mut().filter(goes_on) {
            Some(word) => {
                word.text.push(character);
                word.width += width;
            }
            None => words.push(TextPiece { text: character.into(), width }),
        }
    }
    words
}

/// Fills lines of this length, of which the first starts at `indent`.
pub fn lines(words: &[TextPiece], indent: f32, length: f32) -> Vec<&[TextPiece]> {
    let (mut lines, mut start, mut used) = (Vec::new(), 0, indent);
    for (at, word) in words.iter().enumerate() {
        if used > 0.0 && used + word.width > length {
            lines.push(&words[start..at]);
            (start, used) = (at, 0.0);
        }
        used += word.width;
    }
    lines.push(&words[start..]);
    lines
}
