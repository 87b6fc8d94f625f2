//! Boards that take a line for each row, with titles, facts and whole boards on the lines between.

use std::collections::VecDeque;
use std::mem;

use super::serial::{Parsed, Passage, SerialFormat};
use super::stencil::{Numbers, Stencils};
use super::text_line::{
    MOST_NUMBERED_TITLES, TextLine, add_comment, add_fact, fact, puzzle_outside,
};
use crate::input::board::words::{is_comment, is_digits};
use crate::input::board::{GridReader, GridStyle, LineKind, PlacedBoard};
use crate::input::bytes::Edge;
use crate::input::fault::Flaw;
use crate::input::plan::{Plan, Role, RuleNames, announces_solution};
use crate::input::record::{Draft, OwnRules, Pending, Records, Sequence};
use crate::input::text::boundary;
use crate::input::text::unicode::normalize;

#[derive(Default)]
pub struct Grids {
    reader: GridReader,
    has_dots: bool,
    sequence: Sequence,
    stencils: Stencils,
    /// The lines since the last board, with their numbers, if the records' text is kept.
    lines: VecDeque<(u64, Vec<u8>)>,
    /// What the lines above the next grid say of it.
    next_rules: OwnRules,
    /// The rules that titles and comments have mentioned so far.
    mentioned: RuleNames,
    /// The keys of the facts that stood above the first board, and so stand above each.
    leading_keys: Vec<String>,
    /// The last board, and how many there were.
    last: Option<Draft>,
    boards: usize,
    /// Whether no empty line has come since then.
    is_adjacent: bool,
    /// Whether this is the section of an .sdk file that holds the player's progress.
    is_in_progress: bool,
    /// A number, which is a title if a grid follows, and otherwise the start of one.
    number: Option<Draft>,
    /// How many titles in a row had only numbers.
    numbers: usize,
}

impl Grids {
    pub fn new(style: &GridStyle, plan: &Plan) -> Self {
        let reader = GridReader::new(style.clone(), plan.spelling);
        Self { reader, has_dots: style.has_blank(b'.'), ..Self::default() }
    }

    /// Adds the records of the first lines of an input, whose last grid may be cut off. It tells
    /// whether there were any rows.
    pub fn parse_sample(mut self, passage: Passage, plan: &Plan, records: &mut Records) -> bool {
        drop(self.parse(passage, plan, records));
        self.reader.release_whole_grids();
        self.take_boards(plan, records);
        self.sequence.flush(plan, records);
        self.reader.has_read_grids
    }

    fn add(&mut self, whole: &[u8], line: u64, plan: &Plan, records: &mut Records) {
        let text = normalize(boundary::without_ending(whole));
        if plan.options.text {
            self.lines.push_back((line, whole.into()));
        }
        self.is_in_progress &= !text.trim_start().starts_with('[');
        if self.is_in_progress {
            return;
        }
        // In a listing, the name of a board stands on the line of its first row.
        let announces = text.bytes().any(|it| it | b' ' > b'r' && it < 0x80 && it != b'|')
            && announces_solution(&text);
        if announces {
            self.reader.release();
            self.take_boards(plan, records);
        }
        let stated = self.next_rules.spellings(plan.spelling, &plan.options.variant).next();
        self.reader.choose(&text, plan.spelling, stated.unwrap_or(plan.spelling));
        let kind = self.reader.add(&text, line);
        self.take_boards(plan, records);
        if announces || kind == LineKind::Text {
            self.sequence.is_announced = announces;
        }
        match kind {
            LineKind::Row => {
                (self.number, self.numbers) = (None, 0);
                let note = text.split_once(['#', '(', '/']).map_or("", |it| it.1);
                self.mentioned |= RuleNames::among(note.as_bytes());
            }
            LineKind::Text => self.add_text(&text, line, plan, records),
            LineKind::Gap(_) if is_comment(&text) => self.add_comment(&text, line, plan, records),
            LineKind::Gap(_) => self.is_adjacent &= !text.trim().is_empty(),
        }
    }

    fn add_text(&mut self, text: &str, line: u64, plan: &Plan, records: &mut Records) {
        self.is_in_progress = text.trim().eq_ignore_ascii_case("[state]");
        match TextLine::read(text, line, plan) {
            TextLine::Board(draft) => self.add_board(draft, line, plan, records),
            TextLine::Fact(key, value) => {
                let is_trailing = self.is_adjacent && !self.leading_keys.iter().any(|it| it == key);
                match self.sequence.last().filter(|_| is_trailing) {
                    Some(last) => {
                        add_fact(&mut last.draft, (key, value), plan);
                        last.text.extend(self.lines.drain(..).flat_map(|it| it.1));
                    }
                    None => self.add_leading(text, (key, value), plan),
                }
            }
            TextLine::Text(draft) => {
                self.mentioned |= RuleNames::among(text.as_bytes());
                if text.contains(|it: char| it.is_alphabetic() && it != 'x') {
                    self.numbers = 0;
                } else if self.numbers == MOST_NUMBERED_TITLES {
                    return self.add_board(draft, line, plan, records);
                } else {
                    self.numbers += usize::from(text.contains(char::is_numeric));
                    self.next_rules.add(Role::Size, "", text);
                }
                let is_number = is_digits(text.trim()) && text.trim() != "0";
                self.number = (is_number && self.boards > 0).then_some(draft);
            }
        }
    }

    /// We write the rules of a puzzle in comments above it.
    fn add_comment(&mut self, text: &str, line: u64, plan: &Plan, records: &mut Records) {
        let is_own = |key| ["regions", "rules", "cages", "box", "symbols"].contains(&key);
        if let Some(fact) = fact(text).filter(|it| is_own(it.0)) {
            return self.add_leading(text, fact, plan);
        } else if let Some(draft) = puzzle_outside(text.as_bytes(), line, "a comment", plan) {
            return self.add_board(draft, line, plan, records);
        }
        self.mentioned |= RuleNames::among(text.as_bytes());
        if let Some(last) = self.sequence.last() {
            add_comment(&mut last.draft, text, plan);
        }
    }

    fn add_leading(&mut self, text: &str, (key, value): (&str, &str), plan: &Plan) {
        if self.boards == 0 && self.leading_keys.len() < 100 {
            self.leading_keys.push(key.into());
        }
        let mut draft = Draft::of_flaw(0, Flaw::Missing, &[]);
        draft.rules = mem::take(&mut self.next_rules);
        add_fact(&mut draft, (key, value), plan);
        self.next_rules = draft.rules;
        // Rules that are named once may be meant for all that follow. Regions and cages are not.
        if !matches!(Role::of(key), Role::Regions | Role::Cages) {
            self.mentioned |= RuleNames::among(text.as_bytes());
        }
    }

    fn take_boards(&mut self, plan: &Plan, records: &mut Records) {
        for PlacedBoard { board, lines: [first, last] } in mem::take(&mut self.reader.boards) {
            self.add_board(Draft::of(first, board, plan), last, plan, records);
        }
    }

    fn add_board(&mut self, mut draft: Draft, last_line: u64, plan: &Plan, records: &mut Records) {
        let own = mem::take(&mut self.next_rules);
        if !own.has_list {
            draft.rules.mentioned |= self.mentioned;
        }
        draft.rules.absorb(own);
        let mut text = Vec::new();
        while let Some((line, whole)) = self.lines.pop_front_if(|it| it.0 <= last_line) {
            // Of the lines above a board, only its titles are its own.
            let is_gap = line < draft.line && !whole.iter().any(u8::is_ascii_alphanumeric);
            text.extend(whole.into_iter().filter(|_| !is_gap));
        }
        self.numbers *= usize::from(draft.puzzle.content.is_err());
        (self.last, self.boards, self.is_adjacent) = (Some(draft.clone()), self.boards + 1, true);
        if let Some(record) = self.sequence.join(Pending::new(draft, &text, plan), plan, records) {
            self.sequence.start(record, plan, records);
        } else {
            self.last = None;
        }
    }

    fn finish(&mut self, line: u64, plan: &Plan, records: &mut Records) {
        self.reader.release();
        self.take_boards(plan, records);
        let rule =
            self.next_rules.first_stated().filter(|_| !plan.options.variant.rules.has_classic);
        let apart = rule.map(|rule| Draft::of_flaw(line, Flaw::RuleApart(rule), &[]));
        for draft in [self.number.take(), apart].into_iter().flatten() {
            self.add_board(draft, line, plan, records);
        }
        self.sequence.flush(plan, records);
    }

    /// All that the next lines depend on, if they are such as a stencil can stand for.
    fn state(&self, plan: &Plan) -> Option<u8> {
        let is_plain = plan.is_plain() && !plan.solutions_follow && !plan.options.text;
        let has_rules = self.next_rules != OwnRules::default() || !self.mentioned.is_empty();
        let is_between = !has_rules && !self.sequence.is_announced && !self.is_in_progress;
        self.reader.gap_since_grid(plan.spelling).filter(|_| is_plain && is_between)
    }
}

impl SerialFormat for Grids {
    fn parse(&mut self, passage: Passage, plan: &Plan, records: &mut Records) -> Parsed {
        let Passage { text, mut line, edge } = passage;
        let whole = &text[..edge.whole_lines(text)];
        // After the last grid: the state and the count of boards, and the text with its line.
        let (mut rest, mut last_state, mut last_rest) = (whole, None, (whole, line));
        while let Some(bytes) = boundary::lines(rest).next() {
            let before = self.boards;
            self.add(bytes, line, plan, records);
            (rest, line) = (&rest[bytes.len()..], line + 1);
            let has_board = self.boards > before && records.are_plain();
            let Some(state) = self.state(plan).filter(|_| has_board) else { continue };
            // The text that led from one state to the same would do so again.
            let is_same = last_state == Some((state, self.boards - 1));
            if let Some(draft) = self.last.as_ref().filter(|_| is_same) {
                let model = &last_rest.0[..last_rest.0.len() - rest.len()];
                if (self.has_dots || !model.contains(&b'.')) && !model.contains(&b':') {
                    self.stencils.learn(model, last_rest.1, draft, plan, Numbers::InTitles);
                }
                if self.stencils.fit(rest) {
                    self.sequence.flush(plan, records);
                    (rest, line) = self.stencils.read_all_but_last(rest, line, records);
                }
            } else {
                self.stencils = Stencils::default();
            }
            (last_state, last_rest) = (Some((state, self.boards)), (rest, line));
        }
        let must_wait = plan.options.needs_whole_records() || plan.variety.regions;
        match edge {
            Edge::End => self.finish(line - 1, plan, records),
            Edge::Pause if records.is_empty() && !must_wait => self.sequence.pause(plan, records),
            _ => {}
        }
        Ok(whole.len())
    }
}
