//! Replies that are data: chat messages, objects and logits.

use std::borrow::Cow;

use serde_json::Value;

use crate::variant::Board;

/// What the model said last, if `reply` is a chat, or the `answer` of a JSON object.
pub fn own_text(reply: &str) -> Result<Cow<'_, str>, String> {
    let has_object = reply.trim_start().starts_with(['[', '{']) && reply.contains('{');
    let Some(Ok(value)) = has_object.then(|| serde_json::from_str::<Value>(reply)) else {
        // A table of text may hold a chat as Python prints it.
        let said = reply.rsplit_once("'role': 'assistant'").map_or("", |it| it.1);
        return Ok(if reply.starts_with("[{'role': ") { said } else { reply }.into());
    };
    let mut all = Vec::new();
    collect_messages(&value, &mut all);
    let is_model = |role: &str| ["assistant", "model", "gpt"].contains(&&*role.to_lowercase());
    let said = match all.iter().rfind(|(role, _)| is_model(role)) {
        Some((_, content)) => Some(*content),
        None if all.is_empty() => member(&value, &["final_answer", "answer", "solution"]),
        None => return Err("the chat has no message from the assistant".into()),
    };
    said.map_or(Ok(reply.into()), |it| Ok(own_text(&text_of(it))?.into_owned().into()))
}

fn member<'a>(object: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().find_map(|key| object.get(key))
}

/// Adds the role and the content of each message within `value`.
fn collect_messages<'a>(value: &'a Value, all: &mut Vec<(&'a str, &'a Value)>) {
    let content = member(value, &["content", "value", "parts"]).unwrap_or(&Value::Null);
    match (member(value, &["role", "from"]).and_then(Value::as_str), value) {
        (Some(role), _) => all.push((role, content)),
        (_, Value::Array(items)) => items.iter().for_each(|it| collect_messages(it, all)),
        (_, Value::Object(members)) => members.values().for_each(|it| collect_messages(it, all)),
        _ => {}
    }
}

/// A string itself, the text among the parts of a message, or else JSON.
pub fn text_of(value: &Value) -> String {
    let is_part = |it: &Value| it.get("role").is_none() && member(it, &["type", "text"]).is_some();
    let is_said = |part: &&Value| {
        part["type"].as_str().is_none_or(|it| it.ends_with("text") && !it.contains("reasoning"))
    };
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(parts) if parts.iter().all(is_part) => {
            parts.iter().filter(is_said).filter_map(|it| it["text"].as_str()).collect()
        }
        _ => value.to_string(),
    }
}

/// The class with each cell's highest score, if `text` is a list of logits. The digits are the last
/// classes, and may follow one for a blank and one for padding.
pub fn best_digits(text: &str, givens: &Board) -> Option<Board> {
    let words = text.trim().strip_prefix('[')?.split(['[', ']', ',', ' ', '\n']);
    let scores = words.filter(|it| !it.is_empty()).map(|it| it.parse().ok());
    let (scores, size): (Vec<f64>, _) = (scores.collect::<Option<_>>()?, givens.size());
    let classes = (size..=size + 2).find(|it| it * size * size == scores.len())?;
    let best = |cell: &[f64]| {
        let is_blank = cell.iter().all(|&it| it == 0.0) || cell.iter().any(|it| it.is_nan());
        let first = (1..classes).fold(0, |best, at| if cell[at] > cell[best] { at } else { best });
        if is_blank { 0 } else { (first + size + 1).saturating_sub(classes) as u8 }
    };
    let board = Board::from_values(Vec::from_iter(scores.chunks(classes).map(best))).ok()?;
    Some(board.in_symbols(givens.symbols()))
}
