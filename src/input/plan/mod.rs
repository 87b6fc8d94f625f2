//! What is decided once for an input, and then only followed.

mod layout;
mod role;
mod slots;

use std::ops::Range;

use foldhash::HashMap;
pub use layout::Layout;
pub use role::{Named, Role, announces_solution, is_count};
pub use slots::Slot;

use super::board::{GridStyle, Spelling};
use super::{InputFormat, ReadOptions, text::names::is_named};
use crate::rows::Variety;
use crate::stored::StoredType;
use crate::variant::notation::Notation;
pub use crate::variant::rule_names::{CAGES, REGIONS, RuleNames};

/// How one input is read.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Plan {
    /// What the caller has asked for.
    #[serde(skip)]
    pub options: ReadOptions,
    /// How bytes are cut into records and fields.
    pub format: InputFormat,
    /// The style of the rows, if the records are grids of digits or of candidates.
    pub(super) grids: Option<GridStyle>,
    /// What stands between the fields of a table, or between a puzzle and its neighbours.
    pub delimiter: Option<u8>,
    /// The size and the symbols of the records that do not state their own.
    pub(super) spelling: Spelling,
    /// Whether each record has the size that its cells show, as one that stands alone does.
    pub(super) is_size_open: bool,
    /// The fields of a record, each with its role. JSON's are named by their paths.
    pub fields: Vec<(String, Role)>,
    /// The place of each name among the `fields`.
    pub(super) places: HashMap<String, usize>,
    /// The columns of the input's own table: the names in the header, or the outermost keys.
    pub columns: Vec<String>,
    /// The fields that were asked for, and that it does not have.
    pub lacking: Vec<String>,
    /// The place of each name among the `columns`.
    pub(super) column_places: HashMap<String, usize>,
    /// How many of the columns are not partitions.
    pub(super) own_columns: usize,
    /// The columns that have one value for the whole input, as the folder `level=hard` has.
    pub partitions: Vec<(String, String)>,
    /// The keys of lines such as `Level: easy`, which are further columns.
    pub(super) facts: Vec<String>,
    /// The offset and the line at which the records start.
    pub(super) start: (usize, u64),
    /// The lines before them that are skipped, with their numbers.
    pub titles: Vec<(u64, String)>,
    /// The rules that the titles mention.
    pub(super) mentioned: RuleNames,
    /// A numbered title, without its number, that may stand before each puzzle.
    pub(super) repeated_title: Option<String>,
    /// The line that states the number of puzzles, and that number.
    pub count: Option<(u64, u64)>,
    /// Whether the puzzles are full grids.
    pub(super) are_full: bool,
    /// Whether a solution follows each puzzle, so that a wrong one is known by its place.
    pub solutions_follow: bool,
    /// Whether the first records have solutions, or a place for them.
    pub has_solutions: bool,
    /// Whether any of the first records is pencil marks.
    pub has_marks: bool,
    /// What the first records have that classic puzzles do not.
    pub variety: Variety,
    /// The notation of the first puzzle that brings its own rules.
    pub notation: Option<Notation>,
    /// What it takes to make a file of the records' own text.
    pub layout: Layout,
    /// The fields that records carry.
    pub(super) carried: Vec<Slot>,
    /// The type of each of those that is carried as it is stored. Those past its end are text.
    #[serde(skip)]
    pub stored: Vec<Option<StoredType>>,
    /// The size of the input in bytes as stored, unless it is a stream.
    pub stored_size: Option<u64>,
    /// The name of the encoding of its text, or `binary`.
    #[serde(skip)]
    pub encoding: &'static str,
}

impl Plan {
    /// A plan that knows no more than the options say.
    pub(super) fn new(options: ReadOptions) -> Self {
        let stated = &options.variant;
        let spelling = Spelling::new(stated.stated_size().unwrap_or(9), stated.symbols);
        Self { options, spelling, start: (0, 1), encoding: "UTF-8", ..Self::default() }
    }

    /// Whether it is one document of JSON, or has a value on each line.
    pub fn is_json(&self) -> bool {
        matches!(self.format, InputFormat::Json | InputFormat::JsonLines)
    }

    /// Whether a record may take several lines, and be followed by its solution.
    pub(super) fn is_loose_text(&self) -> bool {
        self.format == InputFormat::Line || self.grids.is_some()
    }

    /// The cells on a side, unless a record states its own size.
    pub fn size(&self) -> usize {
        self.spelling.size
    }

    /// Whether what the input says of rules counts.
    pub(super) fn heeds_rules(&self) -> bool {
        !self.options.variant.rules.has_classic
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

    /// Which of the columns the solution is read from.
    pub fn solution_columns(&self) -> Option<Range<usize>> {
        self.columns_of(Role::Solution, Role::SolutionCell)
    }

    fn columns_of(&self, whole: Role, cell: Role) -> Option<Range<usize>> {
        let field = self.field(whole).or(self.field(cell))?;
        let (name, role) = &self.fields[field];
        let by_name = || self.columns.iter().position(|column| column == name);
        let first = if self.delimiter.is_some() { field } else { by_name()? };
        Some(first..first + if *role == whole { 1 } else { self.spelling.cells() })
    }

    /// The role of a field of a record that names its own, which the first records may have lacked.
    pub(super) fn role_of(&self, path: &str, value: &[u8]) -> Role {
        if let Some(&place) = self.places.get(path) {
            return self.fields[place].1;
        }
        let is = |wanted: &String| is_named(path, wanted);
        let ReadOptions { puzzle_column: puzzle, solution_column: solution, .. } = &self.options;
        match (Role::of(path), Named::of(path)) {
            _ if puzzle.iter().any(is) => Role::Puzzle,
            _ if solution.iter().any(is) => Role::Solution,
            _ if self.options.is_in_reply(path) => Role::Unread,
            (_, Named::Solution) if solution.is_none() && !is_count(path, value) => Role::Solution,
            (_, Named::Marks) if puzzle.is_none() && value.len() == 729 => Role::Marks,
            (_, Named::Puzzle) if puzzle.is_none() && self.is_size_open => Role::Puzzle,
            (Role::Other | Role::Remark, _) if self.options.fields.iter().any(is) => Role::Unread,
            (Role::Other, _) => Role::Remark,
            (role, _) => role,
        }
    }

    /// What the options and the size give every puzzle that classic ones do not have.
    pub fn stated_variety(&self) -> Variety {
        let stated = &self.options.variant;
        let spelling = stated.stated_size().map(|size| (size, stated.symbols.unwrap_or_default()));
        let (rules, regions) = (!stated.rules.rules.is_empty(), stated.regions.is_some());
        Variety { spelling: spelling.filter(|it| it.0 <= 9), rules, regions, ..Variety::default() }
    }

    /// Whether 81 cells are a classic puzzle and nothing more, unless their own record says so.
    pub(super) fn is_plain(&self) -> bool {
        let is_told = self.partitions.iter().any(|(name, _)| Role::of(name) != Role::Other);
        let has_rules = is_told || !self.mentioned.is_empty() || !self.options.variant.is_classic();
        self.spelling.is_classic() && !self.has_marks && !has_rules
    }
}
