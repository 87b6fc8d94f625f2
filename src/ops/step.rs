//! A step as columns, and as prose.

use crate::logic::{Candidate, Language, Link, PlayerMistake, Step};
use crate::rows::Column::{self, *};
use crate::rows::{Row, Value};

/// The columns of a step.
pub(super) const COLUMNS: [Column; 7] =
    [Technique, Placements, Eliminations, Pattern, Links, Text, Proof];

/// A step in one language. Its lists are JSON.
pub(super) struct StepRow {
    technique: Option<&'static str>,
    text: String,
    lists: [(Column, String); 5],
}

impl StepRow {
    pub fn new(step: &Step, language: Language) -> Self {
        let link = |Link { from, to, is_strong, .. }| {
            format!(r#"{{"from":{},"to":{},"strong":{is_strong}}}"#, object(from), object(to))
        };
        let lists = [
            (Placements, list(step.placements().map(object))),
            (Eliminations, list(step.eliminations().map(object))),
            (Pattern, list(step.pattern().map(object))),
            (Links, list(step.links().into_iter().map(link))),
            (Proof, serde_json::Value::from(step.proof(language)).to_string()),
        ];
        Self { technique: Some(step.technique().name()), text: step.text(language), lists }
    }

    /// No step, and why not.
    pub fn none(text: String) -> Self {
        let lists = [Placements, Eliminations, Pattern, Links, Proof].map(|it| (it, "[]".into()));
        Self { technique: None, text, lists }
    }
}

impl Row for StepRow {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        match column {
            Technique => Some(self.technique.map(Value::Name).into()),
            Text => Some(Value::Text(&self.text)),
            _ => self.lists.iter().find(|it| it.0 == column).map(|it| Value::Json(&it.1)),
        }
    }
}

/// A step's text and proof, in lines. The proof is indented by `indent`.
pub(super) fn spell_out(step: &Step, language: Language, indent: usize) -> String {
    let proof = step.proof(language).into_iter().map(|line| format!("{:indent$}{line}\n", ""));
    step.text(language) + "\n" + &proof.collect::<String>()
}

/// The `mistakes` column.
pub(super) fn mistakes(mistakes: &[PlayerMistake]) -> String {
    list(mistakes.iter().map(|mistake| {
        let is_entered = matches!(mistake, PlayerMistake::WrongDigit(_));
        let kind = if is_entered { "wrong-digit" } else { "struck-out" };
        format!(r#"{{"kind":"{kind}",{}}}"#, members(mistake.candidate()))
    }))
}

/// The JSON list of these JSON values.
pub(super) fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(","))
}

fn object(candidate: Candidate) -> String {
    format!("{{{}}}", members(candidate))
}

fn members(Candidate { cell, digit }: Candidate) -> String {
    format!(r#""cell":"{cell}","digit":{digit}"#)
}
