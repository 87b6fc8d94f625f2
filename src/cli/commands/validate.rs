//! `ninefold validate`

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use crate::input::{Entry, Records, Solution};
use crate::internal::output::columns;
use crate::pipeline::{Batch, Job, Row, Solving, Totals, note};
use crate::{CellSet, Goal, Outcome, Puzzle, Score, Solver, Status, Symmetry};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::{
    Exit, MatchOptions, Matcher, Matches, Needs, Options, ReportOption, Session, Summary, Survey,
    grouped,
};

/// Check that every puzzle has exactly one solution, and that the solutions given are right
///
/// Lists the records that have a problem, and exits with 1 if there are any. A solution column is
/// checked whenever there is one. Options add further checks, which all run in the same pass.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold validate sudoku.csv
  ninefold validate puzzles.txt --all --summary totals.json -o verdicts.csv
  ninefold validate test.csv --minimal --duplicates --against train.csv --report audit.html")]
pub struct Args {
    /// List every record, also those without a problem
    #[arg(long)]
    all: bool,

    /// Check that every clue is needed; with --symmetry, every group of clues that mirror each other
    #[arg(long)]
    minimal: bool,

    /// Check that the pattern of the clues has this symmetry
    #[arg(long, value_parser = symmetry_parser())]
    symmetry: Option<Symmetry>,

    /// Check that no puzzle repeats an earlier one
    #[arg(long)]
    duplicates: bool,

    #[command(flatten)]
    matching: MatchOptions,

    #[command(flatten)]
    options: Options<Column>,

    #[command(flatten)]
    report: ReportOption,
}

pub fn symmetry_parser() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(Symmetry::ALL.iter().map(|it| it.name()))
        .try_map(|name| name.parse::<Symmetry>())
}

columns! {
    enum Column {
        Problems = "problems": Text,
        Solution = "solution": Text,
        Clues = "clues": Integer,
    }
    default = [Line, Puzzle, Status, Problems, Note];
    board = Puzzle;
    formats = [Csv, Jsonl, Parquet, Line, Grid, Pretty];
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    if args.matching.by.is_some() && !args.duplicates && args.matching.against.is_empty() {
        anyhow::bail!("--by needs --duplicates or --against");
    }
    let needs = Needs { solutions: true, ..Needs::default() };
    let (mut session, inputs) = Session::open(&args.options, needs)?;
    let surveys = args.report.start(&mut session, "validate")?;
    let matcher = Matcher::new(&args.matching, args.duplicates, &args.options.input, &mut session)?;
    let symmetry = args.symmetry.unwrap_or_default();
    let job = Validate { args, symmetry, matcher, solver: session.solver(), surveys };
    let (counts, survey) = session.run(inputs, &job)?;

    let summary = job.matcher.summarise(Summary::default().survey(survey));
    let summary = counts.summarise(summary, session.tally().failed);
    session.finish(summary)
}

#[derive(Default)]
struct Counts {
    /// How many records have each problem.
    problems: BTreeMap<&'static str, u64>,
    solutions_checked: u64,
}

impl Totals for Counts {
    fn merge(&mut self, later: Self) {
        for (problem, records) in later.problems {
            *self.problems.entry(problem).or_default() += records;
        }
        self.solutions_checked += later.solutions_checked;
    }
}

impl Counts {
    fn summarise(self, mut summary: Summary, failed: u64) -> Summary {
        let Self { problems, solutions_checked } = self;
        if solutions_checked > 0 {
            summary = summary.line(format!("solutions checked: {}", grouped(solutions_checked)));
        }
        let counts: Vec<_> =
            problems.iter().map(|(name, &n)| format!("{} {name}", grouped(n))).collect();
        summary
            .line(match failed {
                0 => "no problems".to_owned(),
                _ => format!("{} with problems: {}", grouped(failed), counts.join(", ")),
            })
            .field("failed", failed)
            .field("problems", &problems)
            .field("solutions_checked", solutions_checked)
            .problems(problems)
    }
}

/// The problems of one record, as its `problems` and `note` columns.
#[derive(Default)]
struct Findings {
    problems: String,
    note: String,
    /// The running totals of the batch.
    counts: Counts,
}

impl Findings {
    fn start_record(&mut self) {
        self.problems.clear();
        self.note.clear();
    }

    fn add(&mut self, problem: &'static str, cause: impl Display) {
        if !self.problems.is_empty() {
            self.problems.push(';');
            self.note.push_str("; ");
        }
        self.problems.push_str(problem);
        write!(self.note, "{cause}").expect("writing to a string succeeds");
        *self.counts.problems.entry(problem).or_default() += 1;
    }

    /// Returns whether the solution that came with a puzzle is a grid, and a wrong one.
    fn check_solution(
        &mut self,
        puzzle: &impl Puzzle,
        given: &Solution,
        outcome: &Outcome,
    ) -> bool {
        self.counts.solutions_checked += u64::from(*given != Solution::Absent);
        match given {
            Solution::Given(given) if outcome.solution() != Some(given) => {
                let mistake = Score::new(puzzle, given, None).mistake();
                mistake
                    .inspect(|it| self.add("wrong-solution", format_args!("solution: {it}")))
                    .is_some()
            }
            Solution::Unreadable(fault) => {
                self.add("wrong-solution", format_args!("solution: {fault}"));
                false
            }
            _ => false,
        }
    }
}

struct Validate<'a> {
    args: &'a Args,
    symmetry: Symmetry,
    matcher: Matcher,
    solver: Solver,
    surveys: bool,
}

/// What was worked out for a whole batch at once.
struct Facts<'a> {
    records: &'a Records,
    outcomes: &'a [Outcome],
    matches: Matches,
    /// Clues that each puzzle can do without. It is empty unless `--minimal` asks.
    spare: Vec<Option<CellSet>>,
}

impl Job for Validate<'_> {
    type Column = Column;
    type Worker = Solving;
    type Totals = (Counts, Survey);

    fn worker(&self) -> Solving {
        Solving::new(self.solver.clone())
    }

    fn run(&self, worker: &mut Solving, records: &Records, batch: &mut Batch<'_, Self>) {
        let outcomes = worker.solve(records, Goal::Uniqueness);
        batch.count_all(outcomes);
        if self.surveys {
            batch.totals.1 = Survey::new(batch.file(), records, outcomes);
        }
        // Later batches wait for this step, so it comes before the slow one.
        let matches = self.matcher.find(records, outcomes, batch);
        let spare = match &records.candidates()[..] {
            _ if !self.args.minimal => Vec::new(),
            [] => self.spare_clues(records.puzzles(), worker),
            marks => self.spare_clues(marks, worker),
        };
        let facts = Facts { records, outcomes: worker.outcomes(), matches, spare };

        let mut findings = Findings::default();
        for entry in records.entries() {
            findings.start_record();
            match entry {
                Entry::Puzzle(index) => self.judge(&facts, index, &mut findings, batch),
                Entry::Malformed(bad) => {
                    findings.add(Status::Malformed.name(), "");
                    batch.push_malformed(bad, |column| {
                        (column == Column::Problems).then_some(&findings.problems).into()
                    });
                }
            }
        }
        batch.totals.0 = findings.counts;
    }
}

impl Validate<'_> {
    /// Only a puzzle with one solution can be minimal or not, so the others are not tried.
    fn spare_clues<P: Puzzle>(&self, puzzles: &[P], worker: &mut Solving) -> Vec<Option<CellSet>> {
        let is_unique = |outcome: &Outcome| outcome.status() == Status::Unique;
        let all = puzzles.iter().zip(worker.outcomes());
        let unique: Vec<P> = all.filter(|(_, it)| is_unique(it)).map(|(&it, _)| it).collect();
        let mut spare = worker.solver.spare_clues(&unique, self.symmetry).into_iter();
        worker.outcomes().iter().map(|it| is_unique(it).then(|| spare.next()?)?).collect()
    }

    fn judge(&self, facts: &Facts, index: usize, findings: &mut Findings, batch: &mut Batch<Self>) {
        let (records, outcome) = (facts.records, &facts.outcomes[index]);
        let (puzzle, status) = (&records.puzzles()[index], outcome.status());
        if status != Status::Unique {
            findings.add(status.name(), note(outcome, puzzle));
        }
        let given = records.solution(index);
        let is_mislabelled = match records.marks(index) {
            Some(marks) => findings.check_solution(marks, given, outcome),
            None => findings.check_solution(puzzle, given, outcome),
        };
        self.check_options(facts, index, findings, batch);

        let Findings { problems, note, .. } = &*findings;
        let has_problem = !problems.is_empty();
        if has_problem {
            batch.fail(index, note);
            let attempt = match given {
                Solution::Given(given) if is_mislabelled => Some((given, outcome.solution())),
                _ => None,
            };
            batch.totals.1.add_failure(records, index, problems, note, attempt);
        }
        if has_problem || self.args.all {
            let row = Row::new(index).status(status).note(has_problem.then_some(note));
            batch.push(row, |column| match column {
                Column::Problems => has_problem.then_some(problems).into(),
                Column::Solution => outcome.solution().into(),
                Column::Clues => puzzle.clue_count().into(),
            });
        }
    }

    /// The checks that options ask for.
    fn check_options(
        &self,
        facts: &Facts,
        index: usize,
        findings: &mut Findings,
        batch: &Batch<Self>,
    ) {
        if let Some(Some(spare)) = facts.spare.get(index) {
            let cells: Vec<_> = spare.iter().map(|cell| cell.to_string()).collect();
            let (cells, verb) = (cells.join(" and "), if spare.len() == 1 { "is" } else { "are" });
            findings.add("not-minimal", format_args!("{cells} {verb} not needed"));
        }
        if self.symmetry != Symmetry::None
            && let Some((clue, blank)) =
                self.symmetry.mismatch(facts.records.puzzles()[index].filled())
        {
            findings.add("asymmetric", format_args!("{clue} is a clue but {blank} is blank"));
        }
        let matches =
            [("duplicate", facts.matches.duplicate(index)), ("leaked", facts.matches.leak(index))];
        for (problem, origin) in matches {
            if let Some(origin) = origin {
                findings.add(problem, self.matcher.describe(origin, batch.file()));
            }
        }
    }
}
