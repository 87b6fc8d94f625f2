//! Replies that are data: chat messages and objects, in JSON or as Python prints them.

use std::borrow::Cow;

use super::tags::REASONING;
use crate::input::json::{JsonValue, values};

const ANSWERS: [&str; 3] = ["final_answer", "answer", "solution"];

/// A role and a content.
type Message<'a> = (Cow<'a, str>, Option<JsonValue<'a>>);

/// What the model said last, if `reply` is a chat, or the `answer` of an object.
pub fn own_text(reply: &str) -> Result<Cow<'_, str>, &'static str> {
    let has_object = reply.trim_start().starts_with(['[', '{']) && reply.contains('{');
    let parsed = has_object.then(|| values(reply.as_bytes()).ok()).flatten();
    let Some(&[value]) = parsed.as_deref() else {
        let is_chat = has_object && ["\"role\":", "'role':"].iter().any(|it| reply.contains(it));
        return if is_chat { Err("the chat is cut off or damaged") } else { Ok(reply.into()) };
    };
    let mut all = Vec::new();
    collect_messages(value, &mut all);
    let is_model = |role: &str| ["assistant", "model", "gpt"].contains(&&*role.to_lowercase());
    let answer = member(value, &ANSWERS);
    let said = match all.iter().rfind(|(role, _)| is_model(role)) {
        Some((_, content)) => Vec::from_iter(*content),
        None if !all.is_empty() => return Err("the chat has no message from the assistant"),
        None if answer.is_some() => Vec::from_iter(answer),
        None if value.elements().all(is_small_number) => value.elements().collect(),
        None => value.members().filter(|it| may_hold_answer(*it)).map(|it| it.1).collect(),
    };
    let texts: Result<Vec<_>, _> =
        said.iter().map(|it| own_text(&it.text()).map(Cow::into_owned)).collect();
    Ok(texts?.join(if value.is_array() { "" } else { "\n" }).into())
}

/// The same for the object in the last block of code, unless digits follow that.
pub fn own_text_of_block(text: &str) -> Result<Cow<'_, str>, &'static str> {
    let (before, after) = text.rsplit_once("```").unwrap_or_default();
    let block = before.rsplit_once("```").map(|it| it.1.trim_start_matches(char::is_alphabetic));
    let is_last = after.bytes().filter(u8::is_ascii_digit).count() < 16;
    let has_key = |block: &str| ANSWERS.iter().chain(&REASONING).any(|it| block.contains(it));
    let block = block.filter(|it| is_last && it.trim_start().starts_with('{') && has_key(it));
    own_text(block.unwrap_or(text))
}

/// The value of the first of these `keys` that an object has.
pub fn member<'a>(object: JsonValue<'a>, keys: &[&str]) -> Option<JsonValue<'a>> {
    let find = |key: &&str| object.members().find(|it| it.0.is_some_and(|own| own.text() == *key));
    keys.iter().find_map(find).map(|it| it.1)
}

/// Whether a member of an object, or a part of a message, is neither reasoning nor a label.
fn may_hold_answer((key, value): (Option<JsonValue>, JsonValue)) -> bool {
    let is_reasoning = |name: JsonValue| REASONING.iter().any(|it| name.text().contains(it));
    let is_text = |kind: JsonValue| kind.text().ends_with("text") && !is_reasoning(kind);
    match key {
        Some(key) => !is_reasoning(key) && key.text() != "type" && !is_small_number(value),
        None if member(value, &["thought"])
            .is_some_and(|it| it.text().eq_ignore_ascii_case("true")) =>
        {
            false
        }
        None => member(value, &["type"]).is_none_or(is_text),
    }
}

/// Whether a value is a number that can be no row, such as a size, a confidence or one cell.
fn is_small_number(value: JsonValue) -> bool {
    value.text().parse::<f64>().is_ok_and(|it| it < 1000.0) && !value.is_string()
}

/// Adds each message within `value`.
fn collect_messages<'a>(value: JsonValue<'a>, all: &mut Vec<Message<'a>>) {
    let content = member(value, &["content", "value", "parts"]);
    match member(value, &["role"]).or(member(value, &["from"]).filter(|_| content.is_some())) {
        Some(role) => all.push((role.text(), content)),
        None => value.elements().for_each(|it| collect_messages(it, all)),
    }
}
