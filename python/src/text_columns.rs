//! Records as the text columns of a partition.

use std::ops::Range;

use ninefold::internal::AnyPuzzle;
use ninefold::internal::input::{
    Entry, Fault, InputFormat, Plan, Records, Solution, VariantOptions, VariantRecord,
};
use ninefold::internal::rows::{Column, Row};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use serde_json::{Map, Value};

use crate::options::usual_options;
use crate::places::{board_places, places_beside};

/// Starts the puzzle's cell of a malformed record, if the cell alone would not show the fault. The
/// cause follows, up to a tab.
pub const FAULT_MARK: &str = "(malformed) ";

pub type Buffers<'py> = (Bound<'py, PyArray1<i64>>, Bound<'py, PyArray1<u8>>);

/// Strings as Arrow keeps them.
#[derive(Clone, PartialEq)]
struct TextColumn {
    ends: Vec<i64>,
    text: String,
}

/// A table in which each row, read by itself, means what its record did in the file. Where the
/// record's own text would not, the puzzle's cell is rewritten to say the rest.
pub struct TextColumns {
    /// The puzzles, the solutions, and then the file's columns. Among the latter, those of the
    /// puzzles and the solutions stay empty.
    columns: Vec<TextColumn>,
    /// The places among a record's fields of the file's columns, its puzzle and its solution.
    fields: Range<usize>,
    boards: [Option<usize>; 2],
    /// The columns that are read beside a puzzle, with their places.
    beside: Vec<(String, usize)>,
    /// Whether the file is plain lines without columns, so that a whole line is the puzzle's cell.
    is_bare_lines: bool,
    /// Whether the solutions get a column that the file lacks.
    adds_solutions: bool,
    /// How a job reads one row.
    row_plan: Plan,
    scratch: Records,
}

impl PartialEq for TextColumns {
    fn eq(&self, other: &Self) -> bool {
        self.columns == other.columns
    }
}

/// What a record is read as.
#[derive(PartialEq)]
enum Meaning<'a> {
    Classic(AnyPuzzle, Solution),
    Variant(&'a VariantRecord),
    Malformed(Fault),
}

impl<'a> Meaning<'a> {
    fn of(records: &'a Records, entry: Entry) -> Self {
        let at = match entry {
            Entry::Malformed(bad) => return Self::Malformed(bad.fault),
            Entry::Puzzle(at) => at,
        };
        // A file of pencil marks has them for its plain puzzles too.
        let puzzle = match records.puzzle(at) {
            Ok(AnyPuzzle::Marks(marks)) if marks == (&marks.givens()).into() => {
                AnyPuzzle::Givens(marks.givens())
            }
            Ok(puzzle) => puzzle,
            Err(variant) => return Self::Variant(variant),
        };
        Self::Classic(puzzle, *records.solution(at))
    }

    /// Whether they differ in their solutions or their faults at most.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Classic(one, _), Self::Classic(other, _)) => one == other,
            (Self::Variant(one), Self::Variant(other)) => one.puzzle == other.puzzle,
            _ => matches!((self, other), (Self::Malformed(_), Self::Malformed(_))),
        }
    }

    fn solution(&self) -> Option<String> {
        let read = match self {
            Self::Classic(_, solution) => (*solution)?.map(|grid| grid.to_string()),
            Self::Variant(it) => it.solution.clone()?.map(|board| board.to_string()),
            _ => return None,
        };
        Some(read.unwrap_or_else(|fault| format!("{FAULT_MARK}{fault}")))
    }
}

impl TextColumns {
    pub fn new(plan: &Plan) -> Self {
        let first = plan.options.fields.len();
        let boards = board_places(plan).map(|it| (it.len() == 1).then_some(first + it.start));
        let named = |at: usize| (plan.columns[at].clone(), first + at);
        // The other options go into the cells, so that they cannot be lost on the way to a job.
        let rules = Some(plan.options.variant.rules.clone()).filter(|it| it.has_classic);
        let variant = VariantOptions { rules: rules.unwrap_or_default(), ..Default::default() };
        Self {
            columns: vec![
                TextColumn { ends: vec![0], text: String::new() };
                2 + plan.columns.len()
            ],
            fields: first..first + plan.columns.len(),
            boards,
            beside: places_beside(plan).into_iter().map(named).collect(),
            is_bare_lines: plan.format == InputFormat::Line && plan.columns.is_empty(),
            adds_solutions: plan.has_solutions && boards[1].is_none(),
            row_plan: Plan::alone(&usual_options(variant)),
            scratch: Records::default(),
        }
    }

    pub fn push(&mut self, records: &Records, record: usize, entry: Entry) {
        let field = |place| records.field(record, place);
        let whole = || {
            str::from_utf8(records.text(record)).unwrap_or_default().trim_end_matches(['\r', '\n'])
        };
        let [puzzle, solution] = self.boards.map(|it| it.map(field));
        let line = self.is_bare_lines.then(whole).and_then(|it| it.lines().next());
        let meaning = Meaning::of(records, entry);
        let added = self
            .adds_solutions
            .then(|| match entry {
                Entry::Puzzle(at) => {
                    records.damaged_solution(at).map(String::from).or_else(|| meaning.solution())
                }
                Entry::Malformed(_) => None,
            })
            .flatten();
        let mut boards =
            [puzzle.or(line), solution.or(added.as_deref())].map(Option::unwrap_or_default);
        let respelled;
        if self.reread(boards, records, record) != meaning {
            respelled = self.respell(boards, whole(), &meaning, records, record);
            boards[0] = &respelled;
        }
        let own = self
            .fields
            .clone()
            .map(|at| if self.boards.contains(&Some(at)) { "" } else { field(at) });
        for (column, cell) in self.columns.iter_mut().zip(boards.into_iter().chain(own)) {
            column.text.push_str(cell);
            column.ends.push(column.text.len() as i64);
        }
    }

    /// What a job would make of the record's row, with these for its puzzle and its solution.
    fn reread(&mut self, boards: [&str; 2], records: &Records, record: usize) -> Meaning<'_> {
        let beside = self.beside.iter().map(|(name, at)| (&**name, records.field(record, *at)));
        let fields = ["puzzle", "solution"].into_iter().zip(boards).chain(beside);
        let fields = Vec::from_iter(fields.map(|(name, text)| (name, text.as_bytes())));
        self.scratch.reset(0);
        self.row_plan.push_alone(1, &fields, &mut self.scratch);
        Meaning::of(&self.scratch, self.scratch.entries().next().expect("a row is a record"))
    }

    /// The first way to write the puzzle's cell that gives its row this `meaning`.
    fn respell(
        &mut self,
        [puzzle, solution]: [&str; 2],
        whole: &str,
        meaning: &Meaning,
        records: &Records,
        record: usize,
    ) -> String {
        let spellings = match meaning {
            Meaning::Malformed(fault) => {
                vec![format!("{FAULT_MARK}{fault}\t{whole}"), format!("{FAULT_MARK}{fault}")]
            }
            Meaning::Classic(AnyPuzzle::Givens(grid), _) => vec![puzzle.into(), grid.to_string()],
            Meaning::Classic(AnyPuzzle::Marks(marks), _) => vec![puzzle.into(), marks.to_string()],
            Meaning::Variant(it) => {
                let is_said = |column: &Column| {
                    self.beside.iter().any(|(name, at)| {
                        name.eq_ignore_ascii_case(column.name())
                            && !records.field(record, *at).is_empty()
                    })
                };
                let unsaid = Column::OF_RULES.into_iter().filter(|it| !is_said(it));
                let all = [object(it, Column::OF_RULES.into_iter()), object(it, unsaid)];
                [puzzle.into(), it.puzzle.givens().to_string()].into_iter().chain(all).collect()
            }
        };
        let fits = |it: &String| self.reread([it, solution], records, record).is_like(meaning);
        let unfit = || format!("{FAULT_MARK}the columns of this row contradict its puzzle");
        let puzzle = spellings.into_iter().find(fits).unwrap_or_else(unfit);
        let read = self.reread([&puzzle, solution], records, record).solution();
        match meaning.solution().filter(|it| read.as_ref() != Some(it)) {
            Some(lost) => with_solution(&puzzle, &lost),
            None => puzzle,
        }
    }

    pub fn into_buffers(self, py: Python<'_>) -> Vec<Buffers<'_>> {
        let buffers =
            |it: TextColumn| (it.ends.into_pyarray(py), it.text.into_bytes().into_pyarray(py));
        self.columns.into_iter().map(buffers).collect()
    }
}

/// A puzzle and its solution as one JSON object.
fn with_solution(puzzle: &str, solution: &str) -> String {
    let member = format!("\"solution\":{}", Value::from(solution));
    match puzzle.trim_start().strip_prefix('{') {
        Some(rest) if rest.contains(':') => format!("{{{member},{rest}"),
        _ => format!("{{\"puzzle\":{},{member}}}", Value::from(puzzle)),
    }
}

/// A variant as JSON, with what it has for these `columns`.
fn object(record: &VariantRecord, columns: impl Iterator<Item = Column>) -> String {
    let member = |column: Column| {
        let text = Some(record.puzzle.get(column)?.to_string()).filter(|it| !it.is_empty())?;
        Some((column.name().to_owned(), Value::from(text)))
    };
    Value::from(Map::from_iter(columns.chain([Column::Puzzle]).filter_map(member))).to_string()
}
