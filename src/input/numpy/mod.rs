//! NumPy's `.npy`, which is one array, and `.npz`, which is a zip archive of such.

mod array;

use std::path::Path;

use self::array::{Boards, damaged};
use super::boards::account::Account;
use super::bytes::{Contents, Zipped};
use super::chunk::{Chunk, Cutter};
use super::outline::Outline;
use super::records::RecordShape;
use super::text::names::{Role, position};
use super::{ReadError, ReadErrorKind, ReadOptions, Source};

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// How many rows show which number is a blank.
const SAMPLED_ROWS: usize = 100;

pub struct NumpyCutter {
    puzzles: Boards,
    solutions: Option<(Boards, Contents)>,
    shape: RecordShape,
    rows_read: u64,
}

impl NumpyCutter {
    pub fn open(
        puzzles: &mut Contents,
        solutions: Option<Contents>,
        options: &ReadOptions,
    ) -> Result<(Self, Outline), ReadError> {
        if let Some(name) = options.fields.first() {
            return Err(ReadError::no_column(name, &[]));
        }
        let open = |contents: &mut Contents| {
            let mut boards = Boards::open(contents)?;
            boards.spelling.blank = options.subtracts_one.into();
            Ok::<_, ReadError>(boards)
        };
        let puzzles = open(puzzles)?;
        let solutions =
            solutions.map(|mut it| open(&mut it).map(|boards| (boards, it))).transpose()?;
        if solutions.as_ref().is_some_and(|(it, _)| it.rows_left != puzzles.rows_left) {
            return Err(damaged("of solutions has another length than that of puzzles"));
        }
        let outline = Outline { has_solutions: solutions.is_some(), ..Outline::default() };
        let (shape, solutions) =
            (RecordShape::new(&outline, options), solutions.filter(|_| options.solutions));
        Ok((Self { puzzles, solutions, shape, rows_read: 0 }, outline))
    }
}

impl Cutter for NumpyCutter {
    fn cut(&mut self, contents: &mut Contents, target: usize) -> Result<Option<Chunk>, ReadError> {
        let (spelling, shape, first) = (self.puzzles.spelling, self.shape, self.rows_read + 1);
        let wanted = if first == 1 { SAMPLED_ROWS } else { target.div_ceil(spelling.row_bytes()) };
        let count = wanted.max(1).min(self.puzzles.rows_left);
        if count == 0 {
            let has_more = contents.look(0, 1, |text, _| text.first().copied())?.is_some();
            return if has_more {
                Err(damaged("is followed by more data; save one array a file"))
            } else {
                Ok(None)
            };
        }
        let puzzles = self.puzzles.read(contents, count).map_err(|error| error.at(first))?;
        if first == 1 && spelling.blank == 0.0 && spelling.counts_from_one(&puzzles) {
            let cause = "the values run from 1 to 10, so 1 seems to be a blank; --subtract-one reads them so";
            return Err(ReadError::new(ReadErrorKind::Unsupported, cause));
        }
        let solutions = self.solutions.as_mut().map(|(boards, contents)| {
            boards.read(contents, count).map(|rows| (boards.spelling, rows))
        });
        let solutions = solutions.transpose().map_err(|error| error.at(first))?;
        self.rows_read += count as u64;
        Ok(Some(Chunk::new(first, puzzles.len(), move |records| {
            records.start(shape);
            let mut labels = solutions.iter().flat_map(|(spelling, rows)| {
                rows.chunks(spelling.row_bytes()).map(|row| spelling.board(row))
            });
            for (line, row) in (first..).zip(puzzles.chunks(spelling.row_bytes())) {
                let mut account = Account::new(spelling.board(row));
                account.label = labels.next();
                account.file(line, &[], records);
            }
        })))
    }
}

/// The puzzles and any solutions among the `arrays` of an archive, by their names.
pub fn choose(
    path: &Path,
    arrays: &[Zipped],
    options: &ReadOptions,
) -> Result<(Contents, Option<Contents>), ReadError> {
    let open =
        |at: usize| Contents::open(Source::Zipped(path.into(), arrays[at].clone()), false, None);
    let names: Vec<String> =
        arrays.iter().map(|it| it.name.trim_end_matches(".npy").into()).collect();
    let named = |name: &Option<String>| {
        let find = |name: &String| {
            position(&names, name).ok_or_else(|| ReadError::no_column(name, &names))
        };
        name.as_ref().map(find).transpose()
    };
    let (puzzles, solutions) = (named(&options.puzzle_column)?, named(&options.solution_column)?);
    let holds_boards = |&at: &usize| open(at).is_ok_and(|mut it| Boards::open(&mut it).is_ok());
    let mut others: Vec<_> = (0..names.len()).filter(holds_boards).collect();
    others.retain(|&at| ![puzzles, solutions].contains(&Some(at)));
    others.sort_by_key(|&at| std::cmp::Reverse(Role::of(&names[at])));
    let is_label = |&at: &usize| Role::of(&names[at]).is_solution();
    let chosen = match (puzzles, solutions, &others[..]) {
        (Some(puzzles), None, _) => (puzzles, others.iter().copied().rfind(is_label)),
        (Some(puzzles), ..) | (None, _, &[puzzles]) => (puzzles, solutions),
        (None, None, &[puzzles, solutions]) if Role::of(&names[solutions]) <= Role::Unknown => {
            (puzzles, Some(solutions).filter(|&at| Role::of(&names[at]) != Role::Derived))
        }
        (None, _, []) => (0, None),
        _ => {
            let cause = format!(
                "cannot tell the puzzles among {names:?}; use --puzzle-column and --solution-column"
            );
            return Err(ReadError::new(ReadErrorKind::Column, cause));
        }
    };
    Ok((open(chosen.0)?, chosen.1.map(open).transpose()?))
}
