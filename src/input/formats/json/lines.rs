//! JSON Lines.

use super::found::Found;
use super::keys::Keys;
use super::lesson::Lesson;
use super::search::search_member;
use crate::input::Records;
use crate::input::boards::account::Account;
use crate::input::carried::Form;
use crate::input::fault::Flaw;
use crate::input::text::json::{JsonValue, Member, Snag, skip_filler};
use crate::input::text::names::Role;
use crate::input::text::unicode::decode;

/// Adds the records of one line.
pub fn parse_line(keys: &Keys, text: &[u8], line: u64, records: &mut Records) {
    let (mut all, mut snag) = (Vec::new(), None);
    for value in values(text) {
        match value.map(|value| (value, search_member(keys, Member { key: None, value }, false))) {
            Ok((value, found)) if found.is_empty() => all.push(Found::read(value)),
            Ok((_, found)) if all.is_empty() => all = found,
            Ok((_, found)) => all.extend(found),
            Err(error) => snag = Some(error),
        }
    }
    all.retain(|found| snag.is_none() || found.account.puzzle.is_ok() && !found.is_bare());
    // A record that has the line to itself takes all of it as its text.
    let is_shared = all.len() > 1 || snag.is_some();
    for found in all {
        let own = found.whole().bytes;
        found.file(keys, line, records);
        if is_shared {
            records.finish(own);
        }
    }
    let cause = match snag {
        None => return,
        Some(Snag::Unfinished) => "the line ends within a value",
        Some(Snag::TooDeep) => "nested past the limit of 64 levels",
        Some(Snag::Invalid(_, cause)) => cause,
    };
    Account::new(Err(Flaw::Json(cause))).file(line, text, records);
    for name in keys.carried.iter().filter(|_| keys.options.typed) {
        // The line stands where its puzzle would, so that a table of the records loses nothing.
        match Role::of(name) >= Role::Puzzle {
            true => records.push_field(&decode(text)),
            false => records.carried.push_typed(|_, _| Form::Null),
        }
    }
}

pub fn learn_line(lesson: &mut Lesson, text: &[u8]) {
    values(text).flatten().for_each(|value| lesson.learn(None, value, false));
}

/// The values on a line, up to and including the first error.
fn values(text: &[u8]) -> impl Iterator<Item = Result<JsonValue<'_>, Snag>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = skip_filler(text, next?).ok().filter(|&start| start < text.len())?;
        let value = JsonValue::read(text, start, 0).and_then(|value| {
            let is_word = value.is_scalar() && !value.is_string() && Found::sight(value).is_none();
            if is_word {
                Err(Snag::Invalid(start, "text outside any object or array"))
            } else {
                Ok(value)
            }
        });
        next = value.ok().map(JsonValue::end);
        Some(value)
    })
}

/// Whether `text` starts with a value that is whole, and has nothing after it.
pub fn is_whole_value(text: &[u8]) -> bool {
    let value = skip_filler(text, 0).ok().and_then(|at| JsonValue::read(text, at, 0).ok());
    value.is_some_and(|value| text[value.end()..].trim_ascii().is_empty())
}
