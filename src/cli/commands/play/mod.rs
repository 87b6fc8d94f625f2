//! What `hint` and `explain` have in common: their options, and a game for each record.

pub mod json;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;

use crate::grid::AnyPuzzle;
use crate::input::{self, Entry, Malformed, Records, Source};
use crate::internal::{Remark, game_with_outcome};
use crate::output::Printable;
use crate::pipeline::{self, Batch, Job, Solving};
use crate::{
    Candidate, Game, Goal, Language, Outcome, PlayerMistake, Status, Step, Technique, Techniques,
};
use anyhow::{anyhow, bail, ensure};

use crate::cli::{Summary, grouped};

/// A file of one position is far smaller than this.
const MOST_PLAYED_BYTES: u64 = 64 << 10;

#[derive(clap::Args)]
#[group(skip)]
pub struct PlayOptions {
    /// The player's position: 81 digits and blanks, 729 pencil marks, or a file of either
    #[arg(long, value_name = "GRID", value_parser = parse_played, allow_hyphen_values = true)]
    played: Option<AnyPuzzle>,

    #[arg(long, value_name = "LIST", default_value = "all", value_parser = parse_techniques)]
    #[arg(help = TECHNIQUES_HELP, long_help = techniques_long_help())]
    techniques: Techniques,

    /// The language of the wording: en or zh
    #[arg(long = "lang", value_name = "LANGUAGE", default_value = "en")]
    pub language: Language,
}

const TECHNIQUES_HELP: &str = "Use only these techniques: names with commas between, or classic";

fn techniques_long_help() -> String {
    let [all, classic] = [Techniques::ALL.without(Technique::NestedChain), Techniques::CLASSIC]
        .map(|set| set.to_string().replace(',', ", "));
    format!("{TECHNIQUES_HELP}\n\nclassic: {classic}\n\nall, simplest first: {all}")
}

fn parse_techniques(list: &str) -> anyhow::Result<Techniques> {
    ensure!(
        !list.split(',').any(|name| name.trim().parse() == Ok(Technique::NestedChain)),
        "nested chains are not searched for; only `rate` names them, for what is beyond the rest"
    );
    Ok(list.parse()?)
}

fn parse_played(argument: &str) -> anyhow::Result<AnyPuzzle> {
    let mut text = String::new();
    match Source::from_argument(argument.as_ref()) {
        Source::Stdin => bail!("standard input is for the puzzles; type the grid, or name a file"),
        Source::Path(path) => {
            let size = File::open(path)
                .and_then(|file| file.take(MOST_PLAYED_BYTES).read_to_string(&mut text))
                .map_err(|error| anyhow!("neither a grid nor a readable file: {error}"))?;
            ensure!((size as u64) < MOST_PLAYED_BYTES, "the file is too long to be one position");
        }
        _ => text.push_str(argument),
    }
    Ok(input::parse_puzzle(&text)?)
}

impl PlayOptions {
    /// Hands each record to `handle`, in order: its game, or why it is not a puzzle.
    pub fn each<J: Job>(
        &self,
        worker: &mut Solving,
        records: &Records,
        batch: &mut Batch<'_, J>,
        handle: impl Fn(Result<Play, &Malformed>, &mut Batch<'_, J>),
    ) {
        let outcomes = worker.solve(records, Goal::Uniqueness);
        for entry in records.entries() {
            let record = match entry {
                _ if batch.is_stopped() => return,
                Entry::Puzzle(index) => Ok(self.start(records, index, &outcomes[index], batch)),
                Entry::Malformed(bad) => Err(bad),
            };
            handle(record, batch);
        }
    }

    /// The game of the puzzle at `index`. Whatever is wrong with it fails the record.
    fn start<J: Job>(
        &self,
        records: &Records,
        index: usize,
        outcome: &Outcome,
        batch: &mut Batch<'_, J>,
    ) -> Play {
        let puzzle = &records.puzzles()[index];
        let game = game_with_outcome(puzzle, records.marks(index), *outcome);
        let game = match &self.played {
            None => game,
            Some(AnyPuzzle::Givens(digits)) => game.played(digits),
            Some(AnyPuzzle::Marks(marks)) => game.marked(marks),
        };
        let remarks = Remark::faults(&game);
        let note = match game.mistakes() {
            [] if remarks.is_empty() => String::new(),
            [] => pipeline::note(outcome, puzzle).to_string(),
            mistakes => mistakes.iter().map(cause).collect::<Vec<_>>().join("; "),
        };
        batch.count(outcome.status());
        if !note.is_empty() {
            batch.fail(index, &note);
        }
        Play { game: game.allowing(self.techniques), line: records.lines()[index], remarks, note }
    }
}

fn cause(mistake: &PlayerMistake) -> String {
    let Candidate { cell, digit } = mistake.candidate();
    match mistake {
        PlayerMistake::WrongDigit(_) => format!("wrong {digit} at {cell}"),
        _ => format!("{digit} wrongly struck out at {cell}"),
    }
}

/// One record's game, and what there is to say of it.
pub struct Play {
    pub game: Game,
    pub line: u64,
    /// What is wrong with the puzzle or the player's work; after [`Play::end`], also why no step
    /// follows.
    pub remarks: Vec<Remark>,
    /// Why the record fails, or nothing.
    pub note: String,
}

impl Play {
    /// The remarks, a line each.
    pub fn remarks(&self, language: Language) -> String {
        self.remarks.iter().map(|remark| remark.text(language) + "\n").collect()
    }

    /// Notes that the game has no further step, and returns its `result`.
    pub fn end(&mut self) -> &'static str {
        self.remarks.extend(Remark::ending(&self.game));
        match &self.game {
            game if !game.mistakes().is_empty() => "mistake",
            game if !game.status().has_solution() => Status::Unsolvable.name(),
            game if game.is_solved() => "solved",
            _ => "stuck",
        }
    }
}

/// A step's text and proof, in lines. The proof is indented by `indent`.
pub fn spell_out(step: &Step, language: Language, indent: usize) -> String {
    let proof = step.proof(language).into_iter().map(|line| format!("{:indent$}{line}\n", ""));
    step.text(language) + "\n" + &proof.collect::<String>()
}

/// Says in text which record follows, unless the user has just typed the only one.
#[derive(Clone, Copy)]
pub enum Heading {
    None,
    Line,
    FileAndLine,
}

impl Heading {
    pub fn of(sources: &[Source]) -> Self {
        match sources {
            [Source::Typed(_)] => Self::None,
            [_] => Self::Line,
            _ => Self::FileAndLine,
        }
    }

    pub fn text(self, file: &str, line: u64) -> String {
        match self {
            Self::None => String::new(),
            Self::Line => format!("# line {line}\n"),
            Self::FileAndLine => format!("# {}:{line}\n", Printable(file)),
        }
    }

    /// All that is said of a record that is not a puzzle.
    pub fn malformed(self, file: &str, bad: &Malformed) -> String {
        format!("{}# {}\n", self.text(file, bad.line), bad.fault)
    }
}

/// The totals of `--summary`.
#[derive(Default)]
pub struct Counts {
    results: BTreeMap<&'static str, u64>,
    techniques: BTreeMap<&'static str, u64>,
}

impl Counts {
    pub fn add(&mut self, result: &'static str, steps: &[Step]) {
        *self.results.entry(result).or_default() += 1;
        for step in steps {
            *self.techniques.entry(step.technique().name()).or_default() += 1;
        }
    }

    pub fn summary(&self) -> Summary {
        let summary = Summary::default().field("results", &self.results);
        let summary = summary.field("techniques", &self.techniques);
        match self.results.get("stuck") {
            Some(&stuck) => summary.line(format!("{} stuck", grouped(stuck))),
            None => summary,
        }
    }
}

impl pipeline::Totals for Counts {
    fn merge(&mut self, later: Self) {
        for (totals, more) in
            [(&mut self.results, later.results), (&mut self.techniques, later.techniques)]
        {
            more.into_iter().for_each(|(name, count)| *totals.entry(name).or_default() += count);
        }
    }
}
