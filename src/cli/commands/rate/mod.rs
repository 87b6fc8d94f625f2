//! `ninefold rate`

mod counts;
mod rows;

use std::ops::RangeInclusive;

use crate::input::{Entry, Records};
use crate::internal::output::{Format, columns};
use crate::internal::rate_opening;
use crate::pipeline::{Batch, Job, Solving, note};
use crate::{Difficulty, Goal, Outcome, Rater, Rating, Solver, Status};

use self::counts::Counts;
pub use self::rows::{TechniqueCounts, decimal};
use crate::cli::{Exit, Needs, Options, ReportOption, Session, Summary, Survey};

/// Rate how hard each puzzle is for a person, on the scale of Sudoku Explainer 1.2.1
///
/// `rating` is the value of the hardest step, `pearl` that of the hardest up to the first
/// placement, and `diamond` that of the first step. A puzzle that needs nested chains (9.5 and
/// above) is reported as such, with no rating. One without a unique solution fails.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold rate puzzles.txt -o ratings.csv
  ninefold rate puzzles.txt --rating 3.0-4.4 -f line
  ninefold rate puzzles.txt --columns puzzle,rating,techniques
  ninefold rate puzzles.txt -f serate")]
pub struct Args {
    /// List only the puzzles rated from A to B. `A-` sets no upper bound, and so also keeps those
    /// that need nested chains; `A` alone means exactly A
    #[arg(long, value_name = "A-B", value_parser = parse_range, allow_hyphen_values = true)]
    rating: Option<RangeInclusive<Difficulty>>,

    #[command(flatten)]
    options: Options<Column>,

    #[command(flatten)]
    report: ReportOption,
}

columns! {
    enum Column {
        Rating = "rating": Decimal,
        Pearl = "pearl": Decimal,
        Diamond = "diamond": Decimal,
        Level = "level": Text,
        Hardest = "hardest": Text,
        Techniques = "techniques": Text,
        Clues = "clues": Integer,
        Solution = "solution": Text,
    }
    default = [Line, Puzzle, Status, Rating, Pearl, Diamond, Level, Hardest, Note];
    board = Puzzle;
    formats = [Csv, Jsonl, Parquet, Line, Grid, Pretty, Serate];
}

/// Reads `A-B`, `A-`, `-B` or `A`.
pub fn parse_range(text: &str) -> anyhow::Result<RangeInclusive<Difficulty>> {
    anyhow::ensure!(!matches!(text, "" | "-"), "expected a range such as 3.0-4.4");
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let bound = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse() };
    let (low, high) = (bound(low, Difficulty::MIN)?, bound(high, Difficulty::MAX)?);
    anyhow::ensure!(low <= high, "the range is empty: {low} is above {high}");
    Ok(low..=high)
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(&args.options, Needs::default())?;
    let surveys = args.report.start(&mut session, "rate")?;
    let work = if surveys { Work::Whole } else { Work::needed(args, &session) };
    let job = Rate { solver: session.solver(), range: args.rating.clone(), work, surveys };
    let (counts, survey) = session.run(inputs, &job)?;
    let summary = match work {
        Work::Whole => counts.summary(args.rating.is_some()),
        Work::Opening | Work::Nothing => Summary::default(),
    };
    session.finish(summary.survey(survey))
}

/// How much of each puzzle has to be rated.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Work {
    Nothing,
    /// Up to the first placement.
    Opening,
    Whole,
}

impl Work {
    fn needed(args: &Args, session: &Session<Column>) -> Self {
        let shows = |columns: &[Column]| columns.iter().any(|&column| session.shows(column));
        if shows(&[Column::Rating, Column::Level, Column::Hardest, Column::Techniques])
            || session.shows_note()
            || session.format() == Format::Serate
            || args.rating.is_some()
            || args.options.run.summary.is_some()
        {
            Self::Whole
        } else if shows(&[Column::Pearl, Column::Diamond]) {
            Self::Opening
        } else {
            Self::Nothing
        }
    }
}

struct Rate {
    solver: Solver,
    range: Option<RangeInclusive<Difficulty>>,
    work: Work,
    surveys: bool,
}

impl Job for Rate {
    type Column = Column;
    type Worker = (Solving, Rater);
    type Totals = (Counts, Survey);

    fn worker(&self) -> Self::Worker {
        (Solving::new(self.solver.clone()), Rater::new())
    }

    fn run(&self, (solving, rater): &mut Self::Worker, records: &Records, batch: &mut Batch<Self>) {
        let outcomes = solving.solve(records, Goal::Uniqueness);
        batch.count_all(outcomes);
        if self.surveys {
            batch.totals.1 = Survey::new(batch.file(), records, outcomes);
        }
        for entry in records.entries() {
            match entry {
                _ if batch.is_stopped() => return,
                Entry::Puzzle(index) => self.judge(rater, records, index, &outcomes[index], batch),
                Entry::Malformed(bad) if self.range.is_none() => rows::write_malformed(bad, batch),
                Entry::Malformed(_) => {}
            }
        }
    }
}

impl Rate {
    fn judge(
        &self,
        rater: &mut Rater,
        records: &Records,
        index: usize,
        outcome: &Outcome,
        batch: &mut Batch<Self>,
    ) {
        let mut rating = None;
        if outcome.status() == Status::Unique {
            rating = self.rate(rater, records, index);
        } else {
            let cause = note(outcome, &records.puzzles()[index]);
            batch.fail(index, cause);
            batch.totals.1.add_failure(records, index, outcome.status(), cause, None);
        }
        if let Some(rating) = &rating {
            batch.totals.0.add(rating);
            batch.totals.1.add_rating(rating.value());
        }
        if rating.is_some() || self.range.is_none() {
            rows::write(records, index, outcome, rating.as_ref(), batch);
        }
    }

    /// The rating of a unique puzzle, unless it is out of range or not needed.
    fn rate(&self, rater: &mut Rater, records: &Records, index: usize) -> Option<Rating> {
        let range = self.range.clone().unwrap_or(Difficulty::MIN..=Difficulty::MAX);
        let puzzle = &records.puzzles()[index];
        match (self.work, records.marks(index)) {
            (Work::Nothing, _) => None,
            (Work::Opening, None) => Some(rate_opening(rater, puzzle)),
            (_, None) => rater.rate_unique(puzzle, range),
            (_, Some(marks)) => rater.rate_within(marks, range).ok().flatten(),
        }
    }
}
