//! What a field is read as, and what its name says of that.

use super::RuleNames;
use crate::input::text::names::{folded, keys, last_key};
use crate::named::named_enum;

named_enum! {
    /// What a field is read as: first the boards, then the rules, and then the rest.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, serde::Serialize, serde::Deserialize)]
    pub enum Role {
        /// The puzzle, and whatever stands beside it.
        Puzzle = "puzzle",
        /// One cell of the puzzle.
        PuzzleCell = "puzzle cell",
        /// Pencil marks, which say more than the puzzle does.
        Marks = "candidates",
        /// The solution, however ruined.
        Solution = "solution",
        /// One cell of the solution.
        SolutionCell = "solution cell",
        /// A list of rules, every word of which must be understood.
        Rules = "rules",
        /// Words that may name rules, or something else.
        Kind = "kind",
        /// Whether the rule of its name applies, or where.
        OneRule = "one rule",
        /// A rule if it is a list, though its name is a common word.
        Shapes = "shapes",
        /// Pencil marks in a form that is not read, unless it holds words.
        OtherMarks = "other candidates",
        /// A map of regions.
        Regions = "regions",
        /// Killer cages.
        Cages = "cages",
        /// A constraint string, or else a list of rules.
        Constraints = "constraints",
        /// The cells on a side.
        Size = "size",
        /// The rows and the columns of a box.
        Box = "box",
        /// The rows of a box.
        BoxRows = "box rows",
        /// The columns of a box.
        BoxColumns = "box columns",
        /// What the digits are written as.
        Symbols = "symbols",
        /// A title or a comment, which may mention a rule or hold a board.
        Remark = "remark",
        /// Words without a name, which may state a rule or hold a board.
        Unnamed = "unnamed",
        /// Anything else, which may yet hold a board.
        Other = "other",
        /// What the user asked for by name, or is known to be neither puzzle nor solution.
        Unread = "not read",
    }
}

impl Role {
    /// The role of a field with this name, unless its content makes it a puzzle or a solution.
    pub fn of(path: &str) -> Self {
        let key = last_key(path);
        let is_in_rules = keys(path).nth(1).is_some_and(|parent| Self::of(parent).lists_rules());
        let is_rule = || matches!(RuleNames::read(key), (names, None) if !names.is_empty());
        let kinds = ["rule", "variant", "constraint"];
        match folded(key).as_str() {
            "rules" | "ruleset" | "variant" | "variants" => Self::Rules,
            "constraints" => Self::Constraints,
            "regions" | "regionmap" => Self::Regions,
            "cages" => Self::Cages,
            "size" | "gridsize" | "boardsize" => Self::Size,
            "box" | "boxshape" | "boxsize" => Self::Box,
            "boxrows" | "boxheight" | "blockrows" | "blockheight" => Self::BoxRows,
            "boxcolumns" | "boxcols" | "boxwidth" | "blockcols" | "blockwidth" => Self::BoxColumns,
            "symbols" => Self::Symbols,
            "kind" | "mode" | "tags" | "category" => Self::Kind,
            name if name.ends_with("type") => Self::Kind,
            "title" | "name" | "comment" | "comments" | "description" | "note" | "remark"
            | "remarks" | "caption" | "prompt" | "instruction" | "content" | "text" => Self::Remark,
            "odd" | "even" | "difference" | "ratio" | "minimum" | "maximum" | "negative"
            | "clone" | "clones" | "quadruple" | "quadruples" | "skyscraper" | "skyscrapers"
            | "parity" | "dots" | "sums" | "overlays" | "underlays" => Self::Shapes,
            _ if Named::of(path) == Named::Marks => Self::OtherMarks,
            _ if is_in_rules || is_rule() => Self::OneRule,
            name if kinds.iter().any(|it| name.contains(it)) => Self::Kind,
            name if name == "truecandidates" || Named::of(path) == Named::Derived => Self::Unread,
            _ => Self::Other,
        }
    }

    /// Whether all that it holds is rules.
    pub fn lists_rules(self) -> bool {
        matches!(self, Self::Rules | Self::Constraints)
    }

    /// Whether it may say something of the rules, the size or the symbols.
    pub fn is_of_rules(self) -> bool {
        (Self::Rules..=Self::Symbols).contains(&self)
    }
}

/// Which board a name claims to hold, with the claims to a puzzle in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Named {
    Solution,
    /// A solution, if the content agrees.
    MaybeSolution,
    /// A grid that is neither the puzzle nor its solution, such as a prediction.
    Derived,
    None,
    /// A puzzle, if the content agrees.
    MaybePuzzle,
    Puzzle,
    Marks,
}

impl Named {
    /// What stands within a solution or a prediction is no puzzle, whatever its own key.
    pub fn of(path: &str) -> Self {
        let mut claims = keys(path).map(Self::of_key);
        let own = claims.next().unwrap_or(Self::None);
        match claims.find(|&claim| matches!(claim, Self::Solution | Self::Derived)) {
            Some(outer) if own > Self::Derived => outer.max(Self::MaybeSolution),
            _ => own,
        }
    }

    fn of_key(key: &str) -> Self {
        let name = folded(key);
        let has = |parts: &[&str]| parts.iter().any(|part| name.as_str().contains(part));
        match name.as_str() {
            "candidates" | "pencilmarks" | "sukaku" => Self::Marks,
            "puzzle" | "puzzles" | "quiz" | "quizzes" | "question" | "questions" | "problem"
            | "problems" => Self::Puzzle,
            "solution" | "solutions" | "answer" | "answers" => Self::Solution,
            "givens" | "given" | "clues" | "grid" | "board" | "cells" | "cellsdata" | "input"
            | "inputs" | "data" | "mission" | "task" | "sudoku" | "start" => Self::MaybePuzzle,
            "sol" | "target" | "targets" | "label" | "labels" | "output" | "ideal" => {
                Self::MaybeSolution
            }
            "notes" | "commandstack" => Self::Derived,
            _ if has(&["pred", "canonical", "played"]) => Self::Derived,
            _ if has(&["unsolved", "initial"]) => Self::MaybePuzzle,
            _ if has(&["solution", "solved", "answer"]) => Self::MaybeSolution,
            _ if has(&["puzzle", "quiz", "question"]) => Self::MaybePuzzle,
            _ => Self::None,
        }
    }

    pub fn is_solution(self) -> bool {
        self <= Self::MaybeSolution
    }
}

/// Whether a title, or a line of a listing, says that a solution follows.
pub fn announces_solution(text: &str) -> bool {
    let words = text.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| word.len() > 2);
    words.map(Named::of_key).any(Named::is_solution)
}

/// Whether a value under this name of a solution is a count or a flag instead, as in `solutions,1`.
pub fn is_count(name: &str, value: &[u8]) -> bool {
    let is_number = value.len() < 12 && value.iter().all(u8::is_ascii_digit);
    let is_flag = value.eq_ignore_ascii_case(b"true") || value.eq_ignore_ascii_case(b"false");
    is_flag || is_number && !last_key(name).eq_ignore_ascii_case("solution")
}
