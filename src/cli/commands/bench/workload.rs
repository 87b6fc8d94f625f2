//! The puzzles to time: built in, or from the user's files.

use std::path::Path;

use anyhow::ensure;
use clap::ValueEnum;

use super::puzzle::VariantLine;
use crate::cli::console::say;
use crate::grid::AnyPuzzle;
use crate::input::{Chunker, ReadOptions, Records, Source};
use crate::output::{Printable, counted};
use crate::pipeline::SHOWN_DIAGNOSTICS;
use crate::random::Random;
use crate::{Grid, Status, Transform};

/// A file is repeated up to the first of these, and cut off at the second.
const FEWEST_PUZZLES: usize = 10_000;
const MOST_PUZZLES: usize = 1_000_000;

#[derive(Clone, Copy, ValueEnum)]
pub enum BuiltIn {
    /// Puzzles with many clues, which need no guess
    Easy,
    /// Random puzzles in which every clue is needed
    Typical,
    /// Puzzles that are hard for people
    Hard,
    /// Puzzles that are hard for computers
    Hardest,
    /// The typical puzzles less one clue, so that each has several solutions
    Multiple,
    /// Grids of 10 to 20 random clues, which have many solutions or none
    Sparse,
}

#[derive(Default)]
pub struct Workload {
    pub name: String,
    pub puzzles: Vec<AnyPuzzle>,
    /// If there are any, they are timed instead.
    pub variants: Vec<VariantLine>,
    /// How many to time, unless the user says. For a built-in one, some tens of milliseconds'
    /// worth.
    pub usual_count: usize,
    /// The status of all its puzzles, if that is known.
    pub status: Option<Status>,
    pub has_bad_records: bool,
}

macro_rules! dataset {
    ($name:literal) => {
        grids(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/datasets/", $name)))
    };
}

impl BuiltIn {
    pub fn workload(self) -> Workload {
        let (unique, multiple) = (Some(Status::Unique), Some(Status::Multiple));
        let (name, grids, usual_count, status): (_, Vec<_>, _, _) = match self {
            Self::Easy => ("easy", dataset!("easy.txt").collect(), 400_000, unique),
            Self::Typical => ("typical", dataset!("minimal.txt").collect(), 160_000, unique),
            Self::Hard => ("hard", dataset!("hard.txt").collect(), 80_000, unique),
            Self::Hardest => ("hardest", dataset!("hardest.txt").collect(), 10_000, unique),
            Self::Multiple => {
                ("multiple", dataset!("minimal.txt").map(less_one_clue).collect(), 80_000, multiple)
            }
            Self::Sparse => {
                let grid = |index| Random::new(0, index).sparse_grid();
                ("sparse", (0..30_000).map(grid).collect(), 30_000, None)
            }
        };
        let (name, puzzles) = (name.to_owned(), grids.into_iter().map(AnyPuzzle::Givens).collect());
        Workload { name, puzzles, usual_count, status, ..Workload::default() }
    }
}

/// The puzzles that start the lines of a bundled file.
fn grids(text: &str) -> impl Iterator<Item = Grid> {
    text.lines().filter_map(|line| line.get(..81)?.parse().ok())
}

fn less_one_clue(mut puzzle: Grid) -> Grid {
    if let Some(cell) = puzzle.filled().first() {
        puzzle.set(cell, None);
    }
    puzzle
}

impl Workload {
    /// The first puzzles of an input. Its bad records are reported and left out.
    pub fn read(source: Source, options: &ReadOptions) -> anyhow::Result<Self> {
        let mut input =
            Chunker::open(source, &ReadOptions { takes_variants: true, ..options.clone() })?;
        let file = Printable(input.name()).to_string();
        let (mut records, mut bad) = (Records::default(), 0);
        let (mut puzzles, mut variants) = (Vec::new(), Vec::new());
        while puzzles.len() + variants.len() < MOST_PUZZLES
            && let Some(chunk) = input.next_chunk(1 << 20)?
        {
            chunk.parse(&mut records)?;
            for index in 0..records.lines().len() {
                match records.puzzle(index) {
                    Err(variant) => variants.push(VariantLine::new(&variant.puzzle)?),
                    Ok(puzzle) => puzzles.push(puzzle),
                }
            }
            for record in records.malformed().iter().take(SHOWN_DIAGNOSTICS.saturating_sub(bad)) {
                say(format_args!("{file}:{}: {}", record.line, record.fault));
            }
            bad += records.malformed().len();
        }
        if bad > 0 {
            say(format_args!("{file}: {} left out", counted(bad as u64, "malformed record")));
        }
        if !puzzles.is_empty() && !variants.is_empty() {
            let classic = counted(puzzles.len() as u64, "classic puzzle");
            say(format_args!("{file}: {classic} left out, since only its variants are timed"));
        }
        ensure!(!puzzles.is_empty() || !variants.is_empty(), "{file} has no puzzle to time");
        let name = Path::new(&file).file_name().map_or(file.clone(), |it| it.display().to_string());
        let usual_count = match variants.len() {
            0 => puzzles.len().clamp(FEWEST_PUZZLES, MOST_PUZZLES),
            variants => variants,
        };
        Ok(Self { name, puzzles, variants, usual_count, status: None, has_bad_records: bad > 0 })
    }

    /// A sample of `count` variants, over and over. They have no disguises.
    pub fn repeated(&self, count: usize) -> impl Iterator<Item = VariantLine> {
        self.variants.iter().cycle().take(count).cycle().cloned()
    }

    /// A sample of `count` puzzles, over and over in new disguises. No solver gains from the way
    /// they were first written, from their order, or from having seen them.
    pub fn disguised(&self, count: usize, seed: u64) -> impl Iterator<Item = AnyPuzzle> {
        let mut random = Random::new(seed, 0);
        let mut originals: Vec<_> = self.puzzles.iter().collect();
        random.shuffle(&mut originals);
        let in_turn = originals.into_iter().cycle().take(count).cycle();
        in_turn.map(move |puzzle| puzzle.transformed(&Transform::draw(&mut random)))
    }
}
