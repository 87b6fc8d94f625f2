//! Every column that any operation has. A name means the same, and has one type, in all of them.

/// The type of a column's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    /// The 81 cells of a 9x9 board. Those of other sizes are text.
    Board,
    Integer,
    Decimal,
    Boolean,
    /// Lists, objects, or values of several types.
    Json,
}

macro_rules! columns {
    ($($(#[$attribute:meta])* $Column:ident = $name:literal: $Kind:ident,)*) => {
        /// A column. The manual says what each holds.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Column {
            $($(#[$attribute])* $Column,)*
            /// The input's own column at this place among those that are read.
            Kept(usize),
            /// The same as it is stored.
            Stored(usize),
        }

        impl Column {
            /// The name in the header. That of a kept column is known only to the
            /// [`super::Selection`].
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$Column => $name,)*
                    Self::Kept(_) | Self::Stored(_) => "",
                }
            }

            pub const fn kind(self) -> Kind {
                match self {
                    $(Self::$Column => Kind::$Kind,)*
                    Self::Kept(_) | Self::Stored(_) => Kind::Text,
                }
            }
        }
    };
}

columns! {
    Line = "line": Integer,
    File = "file": Text,
    Puzzle = "puzzle": Board,
    Candidates = "candidates": Text,
    Rules = "rules": Text,
    Regions = "regions": Text,
    Cages = "cages": Text,
    Constraints = "constraints": Text,
    Box = "box": Text,
    Symbols = "symbols": Text,
    Clues = "clues": Integer,
    Status = "status": Text,
    Note = "note": Text,

    Solution = "solution": Board,
    Propagated = "propagated": Integer,
    Guesses = "guesses": Integer,
    Depth = "depth": Integer,
    Backtracks = "backtracks": Integer,
    Micros = "micros": Decimal,
    Solutions = "solutions": Integer,
    Complete = "complete": Boolean,
    TrueCandidates = "true_candidates": Text,

    Problems = "problems": Text,
    Canonical = "canonical": Board,
    Automorphisms = "automorphisms": Integer,
    Key = "key": Text,
    CopyNumber = "copy": Integer,
    Removed = "removed": Integer,
    /// The givens themselves, where `minimize` has only their number.
    RemovedGivens = "removed": Text,
    Added = "added": Text,
    Attempt = "attempt": Integer,
    Verdict = "verdict": Text,
    Blanks = "blanks": Integer,
    BlanksRight = "blanks_right": Integer,
    Prediction = "prediction": Board,
    Broken = "broken": Integer,

    Rating = "rating": Decimal,
    Pearl = "pearl": Decimal,
    Diamond = "diamond": Decimal,
    Level = "level": Text,
    Hardest = "hardest": Text,
    Techniques = "techniques": Text,
    TrialDepth = "trial_depth": Integer,
    Backdoor = "backdoor": Integer,

    Result = "result": Text,
    Solved = "solved": Boolean,
    Technique = "technique": Text,
    StepValue = "value": Decimal,
    Houses = "houses": Json,
    Placements = "placements": Json,
    Eliminations = "eliminations": Json,
    Pattern = "pattern": Json,
    Blockers = "blockers": Json,
    Links = "links": Json,
    Text = "text": Text,
    Proof = "proof": Json,
    Mistakes = "mistakes": Json,
    Grid = "grid": Board,
    Board = "board": Board,
    Steps = "steps": Json,
    StepNumber = "step": Integer,
    Cell = "cell": Text,
    Digit = "digit": Integer,
    Eliminated = "eliminated": Text,

    Part = "part": Text,

    /// All of a record as it stood.
    Source = "source": Text,
    /// The puzzle as it was written, and the solution that came with it, in an input without
    /// columns.
    Spelling = "puzzle": Text,
    Label = "solution": Text,
    /// An empty value, for a column that only another input has.
    Nothing = "": Text,
    /// The members of a JSON object that are in no column.
    LaterKeys = "later_keys": Json,

    /// All the rules of a puzzle that is not classic, for the formats that lay out its board. At
    /// the end of a schema it stands for each of [`Column::OF_RULES`].
    AllRules = "all_rules": Text,
    /// A line under a board in the format `pretty`.
    Caption = "caption": Text,
    /// All that the format `text` says of a record.
    Prose = "prose": Text,
}

/// The columns of one operation.
#[derive(Clone, Copy, Debug)]
pub struct Schema {
    /// What is given unless the user chooses.
    pub default: &'static [Column],
    /// What else can be chosen, apart from what every record has.
    pub extra: &'static [Column],
    /// The board that stands for a row in the formats that show only one.
    pub board: Column,
}

impl Schema {
    /// That of an operation which gives only totals.
    pub const NO_ROWS: Self = Self { default: &[], extra: &[], board: Column::Puzzle };

    /// That of one which gives the records themselves, and can test what they have of their own.
    pub const RECORDS: Self = {
        use Column::*;
        Self { extra: &[Line, File, Puzzle, Clues], ..Self::NO_ROWS }
    };

    /// Every column that the user can name, the default ones first.
    pub fn available(&self) -> Vec<Column> {
        use Column::*;
        let mut columns = [self.default, self.extra].concat();
        if columns.pop_if(|last| *last == AllRules).is_some() {
            columns.extend(Column::OF_RULES);
        }
        if self.default.contains(&Line) {
            let of_records = [File, Puzzle, Candidates, Note].into_iter();
            let is_own = |it: &Column| self.default.contains(it) || self.extra.contains(it);
            columns.extend(of_records.filter(|column| !is_own(column)));
        }
        columns
    }
}
