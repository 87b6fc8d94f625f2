//! A step as columns, and as prose.

use std::str::FromStr;

use crate::grid::House;
use crate::logic::{Candidate, Difficulty, Language, Link, PlayerMistake, Step};
use crate::named::named_enum;
use crate::rows::Column::{self, *};
use crate::rows::{Row, Value};

/// The columns of a step.
pub(super) const COLUMNS: [Column; 10] =
    [Technique, StepValue, Houses, Placements, Eliminations, Pattern, Blockers, Links, Text, Proof];

named_enum! {
    /// How much of a step to give away.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Reveal {
        Technique = "technique",
        /// Also where to look.
        Place = "place",
        All = "all",
    }
}

impl FromStr for Reveal {
    type Err = String;

    fn from_str(name: &str) -> std::result::Result<Self, String> {
        Self::named(name)
            .ok_or_else(|| format!("cannot reveal {name:?}; choose from {}", Self::names()))
    }
}

impl Reveal {
    pub(super) fn text(self, step: &Step, language: Language) -> String {
        match self {
            Self::Technique => step.title(language),
            Self::Place => step.nudge(language),
            Self::All => step.text(language),
        }
    }

    pub(super) fn houses(self, step: &Step) -> Vec<House> {
        if self >= Self::Place { step.houses() } else { Vec::new() }
    }
}

/// A step in one language. Its lists are JSON, and those that it does not hold are empty.
#[derive(Default)]
pub(super) struct StepRow {
    technique: Option<&'static str>,
    value: Option<Difficulty>,
    text: String,
    lists: Vec<(Column, String)>,
}

impl StepRow {
    pub fn new(step: &Step, reveal: Reveal, language: Language) -> Self {
        let link = |Link { from, to, is_strong, .. }| {
            format!(r#"{{"from":{},"to":{},"strong":{is_strong}}}"#, object(from), object(to))
        };
        let mut lists =
            vec![(Houses, list(reveal.houses(step).iter().map(|it| format!(r#""{it}""#))))];
        if reveal == Reveal::All {
            lists.extend([
                (Placements, list(step.placements().map(object))),
                (Eliminations, list(step.eliminations().map(object))),
                (Pattern, list(step.pattern().map(object))),
                (Blockers, list(step.blockers().map(object))),
                (Links, list(step.links().into_iter().map(link))),
                (Proof, serde_json::Value::from(step.proof(language)).to_string()),
            ]);
        }
        let (technique, text) = (Some(step.technique().name()), reveal.text(step, language));
        Self { technique, value: step.value(), text, lists }
    }

    /// No step, and why not.
    pub fn none(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Row for StepRow {
    fn get(&self, column: Column) -> Option<Value<'_>> {
        match column {
            Technique => Some(self.technique.map(Value::Name).into()),
            Text => Some(Value::Text(&self.text)),
            StepValue => Some(self.value.into()),
            _ if COLUMNS.contains(&column) => {
                let list = self.lists.iter().find(|it| it.0 == column);
                Some(Value::Json(list.map_or("[]", |it| &it.1)))
            }
            _ => None,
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
