//! `ninefold score`

mod totals;

use crate::input::{Entry, Fault, Records, Solution, parse_prediction};
use crate::internal::output::{Value, columns};
use crate::pipeline::{Batch, Job, Row, Solving};
use crate::{Goal, Grid, Puzzle, Score, Solver};

use crate::cli::{Exit, Needs, Options, ReportOption, Session, Survey};
use totals::{Accuracy, Sums};

/// Grade predicted solutions, by whole puzzles and by blank cells
///
/// Exact accuracy is the share of puzzles that are wholly right; any valid completion is. Blank
/// accuracy is the share of blank cells that are right. A prediction that cannot be read is a miss
/// in both.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold score results.csv --prediction output -o /dev/null
  ninefold score results.csv --prediction output --group-by level --summary accuracy.json")]
pub struct Args {
    /// The input column that holds the predictions
    #[arg(long, value_name = "COLUMN")]
    prediction: String,

    /// Also give the totals for each value of this input column
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,

    #[command(flatten)]
    options: Options<Column>,

    #[command(flatten)]
    report: ReportOption,
}

columns! {
    enum Column {
        Verdict = "verdict": Text,
        Blanks = "blanks": Integer,
        BlanksRight = "blanks_right": Integer,
    }
    default = [Line, Verdict, Blanks, BlanksRight, Note];
    board = Puzzle;
    formats = [Csv, Jsonl, Parquet, Line, Grid, Pretty];
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let fields = [&args.prediction].into_iter().chain(&args.group_by).cloned().collect();
    let needs = Needs { solutions: true, fields, ..Needs::default() };
    let (mut session, inputs) = Session::open(&args.options, needs)?;
    let prediction = args.options.keep.len();
    let job = Grade {
        solver: session.solver(),
        prediction,
        group: args.group_by.is_some().then_some(prediction + 1),
        surveys: args.report.start(&mut session, "score")?,
    };
    let (accuracy, survey) = session.run(inputs, &job)?;
    session.finish(accuracy.summarise(args.group_by.as_deref()).survey(survey))
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Correct,
    Wrong,
    Malformed,
}

impl Verdict {
    const ALL: [Self; 3] = [Self::Correct, Self::Wrong, Self::Malformed];

    fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Malformed => "malformed",
        }
    }
}

struct Grade {
    solver: Solver,
    /// The places of `--prediction` and `--group-by` among a record's fields.
    prediction: usize,
    group: Option<usize>,
    surveys: bool,
}

/// A prediction that could be read.
struct Graded {
    prediction: Grid,
    score: Score,
    /// What its blanks were compared with, if it is wrong.
    solution: Option<Grid>,
}

impl Job for Grade {
    type Column = Column;
    type Worker = Solving;
    type Totals = (Accuracy, Survey);

    fn worker(&self) -> Solving {
        Solving::new(self.solver.clone())
    }

    fn run(&self, worker: &mut Solving, records: &Records, batch: &mut Batch<'_, Self>) {
        if self.surveys {
            let outcomes = worker.solve(records, Goal::Uniqueness);
            batch.totals.1 = Survey::new(batch.file(), records, outcomes);
        }
        let grades = match &records.candidates()[..] {
            [] => self.grade(records.puzzles(), records, &mut worker.solver),
            marks => self.grade(marks, records, &mut worker.solver),
        };
        for (place, entry) in records.entries().enumerate() {
            let sums = match entry {
                Entry::Puzzle(index) => write(records, index, &grades[index], batch),
                Entry::Malformed(bad) => {
                    batch.push_malformed(bad, |column| match column {
                        Column::Verdict => Value::Name(Verdict::Malformed.name()),
                        _ => Value::Empty,
                    });
                    Sums::of(Verdict::Malformed, 0, 0)
                }
            };
            batch.totals.0.add(sums, self.group.map(|field| records.field(place, field)));
        }
    }
}

impl Grade {
    fn grade<P: Puzzle>(
        &self,
        puzzles: &[P],
        records: &Records,
        solver: &mut Solver,
    ) -> Vec<Result<Graded, Fault>> {
        let by_label = |(index, puzzle): (usize, &P)| {
            let text = records.field(records.place_of(index), self.prediction);
            let prediction = parse_prediction(text)?;
            // A label is believed only once it is checked.
            let solution = match records.solution(index) {
                Solution::Given(label) if *label != prediction => {
                    Some(*label).filter(|label| Score::new(puzzle, label, None).is_correct())
                }
                _ => None,
            };
            let score = Score::new(puzzle, &prediction, solution.as_ref());
            Ok(Graded { prediction, score, solution })
        };
        let mut grades: Vec<_> = puzzles.iter().enumerate().map(by_label).collect();

        let readable = grades.iter_mut().zip(puzzles);
        let (unsettled, unsolved): (Vec<&mut Graded>, Vec<P>) = readable
            .filter_map(|(grade, puzzle)| Some((grade.as_mut().ok()?, *puzzle)))
            .filter(|(grade, _)| !grade.score.is_correct() && grade.solution.is_none())
            .unzip();
        let mut outcomes = Vec::new();
        solver.solve_batch(&unsolved, Goal::FirstSolution, &mut outcomes);
        for ((grade, puzzle), outcome) in unsettled.into_iter().zip(&unsolved).zip(&outcomes) {
            grade.solution = outcome.solution().copied();
            grade.score = Score::new(puzzle, &grade.prediction, outcome.solution());
        }
        grades
    }
}

/// Writes the row of one puzzle, and returns what it adds to the totals.
fn write(
    records: &Records,
    index: usize,
    grade: &Result<Graded, Fault>,
    batch: &mut Batch<'_, Grade>,
) -> Sums {
    let (verdict, note) = match grade {
        Err(fault) => (Verdict::Malformed, Some(format!("prediction: {fault}"))),
        Ok(Graded { score, solution, .. }) => match (score.mistake(), solution) {
            (None, _) => (Verdict::Correct, None),
            (Some(mistake), Some(_)) => (Verdict::Wrong, Some(mistake.to_string())),
            (Some(it), None) => (Verdict::Wrong, Some(format!("{it}; the puzzle has no solution"))),
        },
    };
    if let Some(note) = &note {
        if verdict == Verdict::Malformed {
            batch.warn(index, note);
        }
        let attempt = grade.as_ref().ok().map(|grade| (&grade.prediction, grade.solution.as_ref()));
        batch.totals.1.add_failure(records, index, verdict.name(), note, attempt);
    }
    let blanks = 81 - records.puzzles()[index].clue_count();
    let blanks_right = grade.as_ref().map_or(0, |grade| grade.score.blanks_right());
    batch.push(Row::new(index).note(note.as_ref()), |column| match column {
        Column::Verdict => Value::Name(verdict.name()),
        Column::Blanks => blanks.into(),
        Column::BlanksRight => blanks_right.into(),
    });
    Sums::of(verdict, blanks, blanks_right)
}
