//! Steps and verdicts as JSON.

use crate::input::Malformed;
use crate::output::Buffer;
use crate::{Candidate, Cell, Language, PlayerMistake, Status};
use serde::{Serialize, Serializer};

use super::Play;

/// Writes `value` and a newline.
pub fn write_line(out: &mut Buffer, value: &impl Serialize) {
    serde_json::to_writer(&mut *out, value).expect("a buffer takes any bytes");
    out.push(b"\n");
}

/// The fields that every record has.
#[derive(Serialize)]
pub struct Verdict {
    status: &'static str,
    mistakes: Vec<Mistake>,
    note: Option<String>,
}

impl Verdict {
    pub fn of(play: &Play) -> Self {
        let mistakes = play.game.mistakes().iter().copied().map(Mistake::from).collect();
        let note = (!play.note.is_empty()).then(|| play.note.clone());
        Self { status: play.game.status().name(), mistakes, note }
    }

    pub fn of_malformed(bad: &Malformed) -> Self {
        let note = Some(bad.fault.to_string());
        Self { status: Status::Malformed.name(), mistakes: Vec::new(), note }
    }
}

/// A step. The default stands for none, with the same fields.
#[derive(Default, Serialize)]
pub struct Step {
    technique: Option<&'static str>,
    placements: Vec<Mark>,
    eliminations: Vec<Mark>,
    pattern: Vec<Mark>,
    links: Vec<Link>,
    text: String,
    proof: Vec<String>,
}

impl Step {
    pub fn of(step: &crate::Step, language: Language) -> Self {
        Self {
            technique: Some(step.technique().name()),
            placements: step.placements().map(Mark::from).collect(),
            eliminations: step.eliminations().map(Mark::from).collect(),
            pattern: step.pattern().map(Mark::from).collect(),
            links: step.links().into_iter().map(Link::from).collect(),
            text: step.text(language),
            proof: step.proof(language),
        }
    }

    /// No step, and why not.
    pub fn none(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

#[derive(Serialize)]
struct Mark {
    #[serde(serialize_with = "cell_name")]
    cell: Cell,
    digit: u8,
}

fn cell_name<S: Serializer>(cell: &Cell, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(cell)
}

impl From<Candidate> for Mark {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self { cell, digit: digit.get() }
    }
}

#[derive(Serialize)]
struct Link {
    from: Mark,
    to: Mark,
    strong: bool,
}

impl From<crate::Link> for Link {
    fn from(link: crate::Link) -> Self {
        Self { from: link.from.into(), to: link.to.into(), strong: link.is_strong }
    }
}

#[derive(Serialize)]
struct Mistake {
    kind: &'static str,
    #[serde(flatten)]
    mark: Mark,
}

impl From<PlayerMistake> for Mistake {
    fn from(mistake: PlayerMistake) -> Self {
        let is_entered = matches!(mistake, PlayerMistake::WrongDigit(_));
        let kind = if is_entered { "wrong-digit" } else { "struck-out" };
        Self { kind, mark: mistake.candidate().into() }
    }
}
