//! `ninefold rate`

use std::collections::BTreeMap;
use std::fmt;
use std::io::Write;
use std::ops::RangeInclusive;

use ninefold::internal::input::{Entry, Records};
use ninefold::internal::output::{Format, Value, columns};
use ninefold::internal::pipeline::{Batch, Job, Row, Solving, Totals, note};
use ninefold::internal::rate_opening;
use ninefold::{Difficulty, Goal, Level, Rater, Rating, Solver, Status, Technique};

use crate::frame::{Exit, Needs, Options, ReportOption, Session, Summary, Survey, grouped};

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
    report: ReportOption,

    #[command(flatten)]
    options: Options<Column>,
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
    formats = [Csv, Jsonl, Line, Grid, Pretty, Serate];
}

const NESTED_NOTE: &str = "needs nested chains: 9.5 or more";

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
    let summary = if work == Work::Whole { counts.summary(args) } else { Summary::default() };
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
        let (lists_all, is_serate) = (self.range.is_none(), batch.format() == Format::Serate);
        for entry in records.entries() {
            let index = match entry {
                _ if batch.is_stopped() => return,
                Entry::Puzzle(index) => index,
                Entry::Malformed(bad) => {
                    match (lists_all, is_serate) {
                        (false, _) => {}
                        (true, false) => batch.push_malformed(bad, |_| Value::Empty),
                        (true, true) => write_line(batch, format_args!("# {}", bad.fault)),
                    }
                    continue;
                }
            };
            let (puzzle, outcome) = (&records.puzzles()[index], &outcomes[index]);
            let mut cause = note(outcome, puzzle);
            let rating = if outcome.status() == Status::Unique {
                self.rate(rater, records, index)
            } else {
                batch.fail(index, cause);
                batch.totals.1.add_failure(records, index, outcome.status(), cause, None);
                None
            };
            if let Some(rating) = &rating {
                batch.totals.0.add(rating);
                batch.totals.1.add_rating(rating.value());
                cause = rating.value().is_none().then_some(Value::Name(NESTED_NOTE)).into();
            } else if !lists_all {
                continue;
            }
            match &rating {
                Some(rating) if is_serate => write_serate(records, index, rating, batch),
                None if is_serate => write_line(batch, format_args!("# {cause}")),
                rating => {
                    let counts = rating.as_ref().map(TechniqueCounts);
                    let row = Row::new(index).status(outcome.status()).note(cause);
                    batch.push(row, |column| match column {
                        Column::Clues => puzzle.clue_count().into(),
                        Column::Solution => outcome.solution().into(),
                        _ => counts.as_ref().map(|counts| field(column, counts)).into(),
                    });
                }
            }
        }
    }
}

impl Rate {
    /// The rating of a unique puzzle, unless it is out of range or not needed.
    fn rate(&self, rater: &mut Rater, records: &Records, index: usize) -> Option<Rating> {
        let range = self.range.clone().unwrap_or(Difficulty::MIN..=Difficulty::MAX);
        let puzzle = &records.puzzles()[index];
        match (self.work, records.candidates().get(index)) {
            (Work::Nothing, _) => None,
            (Work::Opening, None) => Some(rate_opening(rater, puzzle)),
            (_, None) => rater.rate_unique(puzzle, range),
            (_, Some(marks)) => rater.rate_within(marks, range).ok().flatten(),
        }
    }
}

fn field<'a>(column: Column, counts: &'a TechniqueCounts) -> Value<'a> {
    let decimal = |value: Difficulty| Value::Decimal { units: value.tenths().into(), places: 1 };
    let rating = counts.0;
    match column {
        Column::Rating => rating.value().map(decimal).into(),
        Column::Pearl => rating.pearl().map(decimal).into(),
        Column::Diamond => rating.diamond().map(decimal).into(),
        Column::Level => Value::Name(rating.level().name()),
        Column::Hardest => rating.hardest().map(|it| Value::Name(it.name())).into(),
        Column::Techniques => Value::Display(counts),
        Column::Clues | Column::Solution => Value::Empty,
    }
}

/// Displays as `name:count;name:count`.
struct TechniqueCounts<'a>(&'a Rating);

impl fmt::Display for TechniqueCounts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.techniques().enumerate().try_for_each(|(place, (technique, count))| {
            write!(f, "{}{technique}:{count}", if place == 0 { "" } else { ";" })
        })
    }
}

fn write_serate(records: &Records, index: usize, rating: &Rating, batch: &mut Batch<Rate>) {
    let puzzle: &dyn fmt::Display = match records.candidates().get(index) {
        Some(marks) => marks,
        None => &records.puzzles()[index],
    };
    let counts = TechniqueCounts(rating);
    let [value, pearl, diamond] =
        [Column::Rating, Column::Pearl, Column::Diamond].map(|column| field(column, &counts));
    write_line(batch, format_args!("{puzzle} ED={value}/{pearl}/{diamond}"));
}

fn write_line(batch: &mut Batch<Rate>, line: fmt::Arguments) {
    writeln!(batch.text(), "{line}");
}

/// How many of the listed puzzles have each rating, or none, and each hardest technique.
#[derive(Default)]
struct Counts(BTreeMap<(Option<Difficulty>, Option<Technique>), u64>);

impl Totals for Counts {
    fn merge(&mut self, later: Self) {
        later.0.into_iter().for_each(|(key, puzzles)| *self.0.entry(key).or_default() += puzzles);
    }
}

impl Counts {
    fn add(&mut self, rating: &Rating) {
        *self.0.entry((rating.value(), rating.hardest())).or_default() += 1;
    }

    fn summary(&self, args: &Args) -> Summary {
        let mut levels = Level::ALL.map(|level| (level.name(), 0));
        let (mut ratings, mut hardest) = (BTreeMap::new(), BTreeMap::new());
        for (&(value, technique), &puzzles) in &self.0 {
            levels[value.map_or(Level::Extreme, Difficulty::level) as usize].1 += puzzles;
            if let Some(value) = value {
                *ratings.entry(value.to_string()).or_insert(0) += puzzles;
            }
            if let Some(technique) = technique {
                *hardest.entry(technique.name()).or_insert(0) += puzzles;
            }
        }
        let rated: u64 = self.0.values().sum();
        let mut summary = Summary::default()
            .field("rated", rated)
            .field("levels", BTreeMap::from(levels))
            .field("ratings", ratings)
            .field("hardest", &hardest);
        if args.rating.is_some() {
            summary = summary.line(format!("{} in the range", grouped(rated)));
        }
        let present = levels.iter().filter(|&&(_, puzzles)| puzzles > 0);
        let parts: Vec<_> = present.map(|&(name, n)| format!("{} {name}", grouped(n))).collect();
        if !parts.is_empty() {
            summary = summary.line(parts.join(", "));
        }
        match hardest.get(Technique::NestedChain.name()) {
            Some(&nested) => summary.line(format!("{} beyond dynamic chains", grouped(nested))),
            None => summary,
        }
    }
}
