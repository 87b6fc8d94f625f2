//! A step as columns, and as prose.

use serde::{Serialize, Serializer};

use crate::grid::Cell;
use crate::logic::{Candidate, Language, PlayerMistake, Step};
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
        let link = |it: crate::Link| LinkJson {
            from: it.from.into(),
            to: it.to.into(),
            strong: it.is_strong,
        };
        let lists = [
            (Placements, list(step.placements().map(CandidateJson::from))),
            (Eliminations, list(step.eliminations().map(CandidateJson::from))),
            (Pattern, list(step.pattern().map(CandidateJson::from))),
            (Links, list(step.links().into_iter().map(link))),
            (Proof, list(step.proof(language))),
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
        MistakeJson { kind, candidate: mistake.candidate().into() }
    }))
}

fn list(items: impl IntoIterator<Item: Serialize>) -> String {
    serde_json::to_string(&Vec::from_iter(items)).expect("these have only strings for keys")
}

#[derive(Serialize)]
struct CandidateJson {
    #[serde(serialize_with = "cell_name")]
    cell: Cell,
    digit: u8,
}

fn cell_name<S: Serializer>(cell: &Cell, out: S) -> std::result::Result<S::Ok, S::Error> {
    out.collect_str(cell)
}

impl From<Candidate> for CandidateJson {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self { cell, digit: digit.get() }
    }
}

#[derive(Serialize)]
struct LinkJson {
    from: CandidateJson,
    to: CandidateJson,
    strong: bool,
}

#[derive(Serialize)]
struct MistakeJson {
    kind: &'static str,
    #[serde(flatten)]
    candidate: CandidateJson,
}
