//! What is decided once for an input, and then only followed.

mod layout;
mod role;
mod rule_names;

use std::ops::Range;

use foldhash::HashMap;
pub use layout::Layout;
pub use role::{Claim, Role, announces_solution, is_count};
pub use rule_names::{CAGES, REGIONS, RuleNames};

use super::board::{GridStyle, Spelling};
use super::error::ReadError;
use super::options::{InputFormat, PLAYER_COLUMNS, ReadOptions};
use super::text::names::{is_named, position};
use crate::rows::Variety;
use crate::stored::StoredType;

/// How bytes are cut into records and fields.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Syntax {
    /// With what stands between a puzzle and its neighbours, if anything does.
    Lines(Option<u8>),
    /// With its delimiter.
    Table(u8),
    Grids(GridStyle),
    JsonLines,
    Json,
    Xml,
    Parquet,
    Npy,
}

/// How one input is read.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Plan {
    #[serde(skip)]
    pub options: ReadOptions,
    pub syntax: Syntax,
    /// That of the records which do not state their own.
    pub(super) spelling: Spelling,
    /// Whether each record has the size that its cells show, as one that stands alone does.
    pub(super) is_size_open: bool,
    /// The fields of a record, each with its role. JSON's are named by their paths.
    pub fields: Vec<(String, Role)>,
    /// The place among those of each name.
    pub(super) places: HashMap<String, usize>,
    /// The columns of the input's own table: the names in the header, or the outermost keys.
    pub columns: Vec<String>,
    /// The place among those of each name.
    pub(super) column_places: HashMap<String, usize>,
    /// The columns that have one value for the whole input, as the folder `level=hard` has.
    pub partitions: Vec<(String, String)>,
    /// The offset and the line at which the records start.
    pub(super) start: (usize, u64),
    /// The lines before them that are skipped, with their numbers.
    pub titles: Vec<(u64, String)>,
    /// The rules that those mention.
    pub(super) mentioned: RuleNames,
    /// A numbered title, without its number, that may stand before each puzzle.
    pub(super) repeated_title: Option<String>,
    /// The line that states the number of puzzles, and that number.
    pub count: Option<(u64, u64)>,
    /// How the first puzzle writes a blank, unless as `0`.
    pub(super) blank: u8,
    /// Whether the puzzles are full grids.
    pub(super) are_full: bool,
    /// Whether a solution follows each puzzle, so that a wrong one is known by its place.
    pub solutions_follow: bool,
    /// Whether the first records have solutions, or a place for them.
    pub has_solutions: bool,
    /// Whether any of them is pencil marks.
    pub has_marks: bool,
    /// What they have that classic puzzles do not.
    pub variety: Variety,
    /// What it takes to make a file of the records' own text.
    pub layout: Layout,
    /// The name of each field that records carry, and its place among `columns` if it has one.
    pub(super) carried: Vec<(String, Option<usize>)>,
    /// The type of each of those that is carried as it is stored. Those past its end are text.
    #[serde(skip)]
    pub stored: Vec<Option<StoredType>>,
    /// The size of the input in bytes as stored, unless it is a stream.
    pub stored_size: Option<u64>,
    /// The name of its encoding.
    #[serde(skip)]
    pub encoding: &'static str,
}

impl Plan {
    /// One that knows no more than this.
    pub(super) fn new(syntax: Syntax, spelling: Spelling, options: &ReadOptions) -> Self {
        Self {
            options: options.clone(),
            syntax,
            spelling,
            is_size_open: false,
            fields: Vec::new(),
            places: HashMap::default(),
            columns: Vec::new(),
            column_places: HashMap::default(),
            partitions: Vec::new(),
            start: (0, 1),
            titles: Vec::new(),
            mentioned: RuleNames::default(),
            repeated_title: None,
            count: None,
            blank: b'.',
            are_full: false,
            solutions_follow: false,
            has_solutions: false,
            has_marks: false,
            variety: Variety::default(),
            layout: Layout::None,
            carried: Vec::new(),
            stored: Vec::new(),
            stored_size: None,
            encoding: "UTF-8",
        }
    }

    /// The family of formats.
    pub fn format(&self) -> InputFormat {
        match &self.syntax {
            Syntax::Lines(_) => InputFormat::Line,
            Syntax::Table(_) => InputFormat::Csv,
            Syntax::Grids(style) if style.has_marks => InputFormat::Candidates,
            Syntax::Grids(_) => InputFormat::Grid,
            Syntax::JsonLines | Syntax::Json => InputFormat::Json,
            Syntax::Xml => InputFormat::Xml,
            Syntax::Parquet => InputFormat::Parquet,
            Syntax::Npy => InputFormat::Npy,
        }
    }

    /// What stands between fields.
    pub fn delimiter(&self) -> Option<u8> {
        match self.syntax {
            Syntax::Lines(delimiter) => delimiter,
            Syntax::Table(delimiter) => Some(delimiter),
            _ => None,
        }
    }

    /// The cells on a side, unless a record states its own size.
    pub fn size(&self) -> usize {
        self.spelling.size
    }

    /// The place among the fields of the first with this role.
    pub fn field(&self, role: Role) -> Option<usize> {
        self.fields.iter().position(|(_, own)| *own == role)
    }

    /// Which of the columns the puzzle is read from: one, or one for each cell.
    pub fn puzzle_columns(&self) -> Option<Range<usize>> {
        let marks = self.columns_of(Role::Marks, Role::Marks).filter(|_| self.has_marks);
        marks.or_else(|| self.columns_of(Role::Puzzle, Role::PuzzleCell))
    }

    /// The same for the solution.
    pub fn solution_columns(&self) -> Option<Range<usize>> {
        self.columns_of(Role::Solution, Role::SolutionCell)
    }

    fn columns_of(&self, whole: Role, cell: Role) -> Option<Range<usize>> {
        let (field, count) = self
            .field(whole)
            .map(|at| (at, 1))
            .or(self.field(cell).map(|at| (at, self.spelling.cells())))?;
        let is_same = |column: &usize| self.columns.get(*column) == Some(&self.fields[field].0);
        let is_table = matches!(self.syntax, Syntax::Lines(_) | Syntax::Table(_));
        let first = if is_table { field } else { (0..self.columns.len()).find(is_same)? };
        Some(first..first + count)
    }

    /// The role of a field of a record that names its own, which the first records may have lacked.
    pub(super) fn role_of(&self, path: &str, value: &[u8]) -> Role {
        if let Some(&place) = self.places.get(path) {
            return self.fields[place].1;
        }
        let is = |wanted: &String| is_named(path, wanted);
        let ReadOptions { puzzle_column, solution_column, fields, .. } = &self.options;
        match (Role::of(path), Claim::of(path)) {
            _ if puzzle_column.iter().any(is) => Role::Puzzle,
            _ if solution_column.iter().any(is) => Role::Solution,
            (_, Claim::Solution) if solution_column.is_none() && !is_count(path, value) => {
                Role::Solution
            }
            (_, Claim::Marks) if puzzle_column.is_none() && value.len() == 729 => Role::Marks,
            (_, Claim::Puzzle) if puzzle_column.is_none() && self.is_size_open => Role::Puzzle,
            (Role::Other | Role::Remark, _) if fields.iter().any(is) => Role::Unread,
            (Role::Other, _) => Role::Remark,
            (role, _) => role,
        }
    }

    /// What the options and the size give every puzzle that classic ones do not have.
    pub(super) fn stated_variety(&self) -> Variety {
        let stated = &self.options.variant;
        let spelling = stated.stated_size().map(|size| (size, stated.symbols.unwrap_or_default()));
        let (rules, regions) = (!stated.rules.rules.is_empty(), stated.regions.is_some());
        Variety { spelling: spelling.filter(|it| it.0 <= 9), rules, regions, ..Variety::default() }
    }

    /// How many of the columns are not partitions.
    pub(super) fn own_columns(&self) -> usize {
        self.columns.len()
            - self.partitions.iter().filter(|it| !self.places.contains_key(&it.0)).count()
    }

    /// Whether 81 cells are a classic puzzle and nothing more, unless their own record says so.
    pub(super) fn is_plain(&self) -> bool {
        self.spelling.is_classic()
            && !self.has_marks
            && self.mentioned.is_empty()
            && self.options.variant.is_classic()
            && self.partitions.iter().all(|(name, _)| !Role::of(name).is_of_rules())
    }

    /// Settles which fields the records carry: those that are asked for, all, and the player's.
    pub(super) fn choose_carried(&mut self) -> Result<(), ReadError> {
        if let Some((extras, late)) = self.options.known.as_deref() {
            (self.has_solutions, self.variety) = (extras.has_solutions, extras.variety);
            self.has_marks = extras.has_candidates;
            self.columns.extend(late.iter().cloned());
        }
        if self.options.all_fields
            && matches!(&self.layout, Layout::Table(_, header) if str::from_utf8(header).is_err())
        {
            return Err(ReadError::not_utf8().at(self.start.1 - 1));
        }
        let own = self.columns.len();
        let is_new = |name: &&String| !self.columns.contains(name);
        let partitions =
            Vec::from_iter(self.partitions.iter().map(|it| &it.0).filter(is_new).cloned());
        self.columns.extend(partitions);
        self.column_places = self.columns.iter().cloned().zip(0..).collect();
        let is_open =
            matches!(self.syntax, Syntax::Json | Syntax::JsonLines | Syntax::Xml | Syntax::Parquet);
        let paths = Vec::from_iter(self.fields.iter().map(|it| it.0.clone()));
        let is_within = |name: &String| paths.iter().any(|it| it.starts_with(&format!("{name}.")));
        let place = |name: &str| position(&self.columns, name);
        for name in &self.options.fields {
            if place(name).is_none()
                && !(is_open && (position(&paths, name).is_some() || is_within(name)))
            {
                return Err(ReadError::no_column(
                    name,
                    if own == 0 && is_open { &paths } else { &self.columns },
                ));
            }
            self.carried.push((name.clone(), place(name)));
        }
        let all =
            self.columns.iter().cloned().zip((0..).map(Some)).filter(|_| self.options.all_fields);
        let player = PLAYER_COLUMNS.map(|name| (name.to_owned(), place(name))).into_iter();
        let player = player.filter(|(_, place)| {
            self.options.player && (is_open && self.syntax != Syntax::Parquet || place.is_some())
        });
        self.carried.extend(all.chain(player));
        Ok(())
    }
}
