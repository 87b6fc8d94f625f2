//! Finding the notations among other text.

use std::borrow::Cow;

use memchr::memmem;

use super::{Notation, is_fpuzzles, jsudoku, link};

/// Only a constraint string can be shorter.
const SHORTEST_DATA: usize = 36;

/// Whether a text may hold a puzzle in a notation. This is quick, and errs on the side of yes.
#[inline]
pub fn may_hold_notation(text: &[u8]) -> bool {
    let has = |mark: &str| memmem::find(text, mark.as_bytes()).is_some();
    // Each mark has a letter past `f`, and most of what stands beside puzzles has none.
    let has_letter = || text.iter().fold(0, |highest, &byte| byte.max(highest)) > b'f';
    let has_mark =
        || has_letter() && [link::PACKED, jsudoku::MARK, "\"grid\""].into_iter().any(has);
    text.contains(&b'~')
        || matches!(text, [b'.', b'A'..=b'Z', b'a'..=b'z', ..])
        || text.len() >= SHORTEST_DATA && has_mark()
}

/// The parts of a text that are puzzles in a notation, sound or not, and the text around them.
///
/// A link or a killer is one word. A constraint string may have spaces, so it runs to the end.
pub fn split_notations(text: &str) -> (Vec<(Notation, &str)>, Cow<'_, str>) {
    let (whole, has_arguments) = (text.trim(), text.contains('~'));
    // Among other words, a link without data only says where a puzzle is from.
    if link::is_address(whole) && !whole.contains(ends_word) {
        return (vec![(Notation::Link, whole)], "".into());
    } else if !may_hold_notation(whole.as_bytes()) {
        return (Vec::new(), text.into());
    } else if starts_string(whole, has_arguments) {
        return (vec![(Notation::Constraints, whole.trim_end_matches(ends_word))], "".into());
    } else if is_fpuzzles(whole.as_bytes()) {
        return (vec![(Notation::Json, whole)], "".into());
    }
    let (mut found, mut around, mut rest) = (Vec::new(), String::new(), text);
    while let Some(word) = rest.split_inclusive(ends_word).next() {
        let bare = word.trim_end_matches(ends_word);
        // The value of a key, as in `q=.Thermo`, starts a word too.
        let mut starts = [0].into_iter().chain(bare.match_indices(['=', ':']).map(|it| it.0 + 1));
        if link::has_data(bare) {
            found.push((Notation::Link, bare));
        } else if jsudoku::is_killer(bare) {
            found.push((Notation::JSudoku, bare));
        } else if let Some(at) = starts.find(|&at| starts_string(&bare[at..], has_arguments)) {
            found.push((Notation::Constraints, rest[at..].trim_end_matches(ends_word)));
            return (found, (around + &rest[..at]).into());
        } else {
            around.push_str(bare);
        }
        around.push_str(&word[bare.len()..]);
        rest = &rest[word.len()..];
    }
    (found, around.into())
}

/// Whether a text has a puzzle in a notation, sound or not.
pub fn is_notation(text: &str) -> bool {
    !split_notations(text).0.is_empty()
}

fn ends_word(symbol: char) -> bool {
    symbol.is_whitespace() || ",;|\"'<>()[]`".contains(symbol)
}

/// Whether a text starts as a constraint string does. In one that `has_arguments` anywhere, even a
/// misspelt type is a part of it, so that it is refused rather than passed over.
pub(super) fn starts_string(text: &str, has_arguments: bool) -> bool {
    let arguments = text.trim_start_matches(|it: char| it == '.' || it.is_ascii_alphabetic());
    let types = text[..text.len() - arguments.len()].strip_prefix('.').unwrap_or_default();
    match (types.trim_start_matches('.').as_bytes(), arguments.as_bytes()) {
        (_, [b'~', b'R' | b'r', _, b'C' | b'c', ..]) | ([b'A'..=b'Z', ..], [b'~', ..]) => true,
        ([b'A'..=b'Z', b'a'..=b'z', ..], []) => true,
        ([_, b'a'..=b'z', ..], _) => has_arguments,
        _ => false,
    }
}
