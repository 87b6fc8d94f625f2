//! Boards that take a line for each row, with titles, facts and whole boards on the lines between.

use std::collections::VecDeque;
use std::mem;

use super::stencil::Stencils;
use super::text_line::{Fact, REACH, add_comment, add_fact, fact};
use super::{Format, MOST_NUMBERED_TITLES, Passage, TextLine, puzzle_outside};
use crate::input::board::{GridReader, GridStyle, LineKind, words};
use crate::input::bytes::Edge;
use crate::input::plan::{Plan, Role, RuleNames, announces_solution};
use crate::input::record::{Draft, Field, Kept, OwnRules, Plain, Records};
use crate::input::text::{boundary, normalize};
use crate::input::{ReadError, fault::Flaw};

#[derive(Default)]
pub struct Grids {
    reader: GridReader,
    stencils: Stencils,
    /// The lines since the last board, with their numbers, if the records' text is kept.
    lines: VecDeque<(u64, Vec<u8>)>,
    /// What the lines above the next board say of it.
    next: Draft,
    is_announced: bool,
    /// The rules that titles and comments have mentioned so far.
    mentioned: RuleNames,
    /// The keys of the facts that stood above the first board, and so stand above each.
    leading_keys: Vec<String>,
    has_boards: bool,
    /// Up to this line, a fact belongs to the board above it. An empty line ends that.
    last_trailing_line: u64,
    /// How many boards and facts there were, and the last board if it is a plain record.
    events: usize,
    plain: Option<Plain>,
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
        Self { reader, next: Draft::blank(0, plan), ..Self::default() }
    }

    /// Adds the records of the first lines of an input, whose last grid may be cut off. It tells
    /// whether there were any rows.
    pub fn sample(mut self, passage: Passage, plan: &Plan, records: &mut Records) -> bool {
        drop(self.parse(passage, plan, records));
        self.reader.release_whole_grids();
        self.take_boards(plan, records);
        self.reader.has_read_grids
    }

    fn add(&mut self, whole: &[u8], line: u64, plan: &Plan, records: &mut Records) {
        let text = normalize(boundary::without_ending(whole));
        self.lines.extend(plan.options.text.then(|| (line, whole.into())));
        self.is_in_progress &= !text.trim_start().starts_with('[');
        if self.is_in_progress {
            return;
        }
        // In a listing, the name of a board stands on the line of its first row.
        let announces = text.contains(['s', 'S', 't', 'T']) && announces_solution(&text);
        if announces {
            self.reader.release();
        }
        let stated = self.next.rules.spellings("", plan).next().unwrap_or(plan.spelling);
        self.reader.choose(&text, plan.spelling, stated);
        let kind = self.reader.add(&text, line);
        self.take_boards(plan, records);
        self.is_announced = announces || self.is_announced && kind != LineKind::Text;
        match kind {
            LineKind::Row => {
                (self.number, self.numbers) = (None, 0);
                let note = text.split_once(['#', '(', '/']).unwrap_or_default().1;
                self.mentioned |= RuleNames::among(note);
            }
            LineKind::Text => self.add_text(&text, line, plan, records),
            LineKind::Gap(_) if text.trim().is_empty() => self.last_trailing_line = 0,
            LineKind::Gap(_) if words::is_comment(&text) => {
                self.add_comment(&text, line, plan, records)
            }
            LineKind::Gap(_) => {}
        }
    }

    fn add_text(&mut self, text: &str, line: u64, plan: &Plan, records: &mut Records) {
        self.is_in_progress = text.trim().eq_ignore_ascii_case("[state]");
        let has_words = text.contains(|it: char| it.is_alphabetic() && it != 'x');
        match TextLine::read(Draft { line, ..self.next.clone() }, text, plan) {
            TextLine::Board(draft) => self.add_board(draft, line, plan, records),
            TextLine::Fact(fact) => self.add_fact(fact, line, plan, records),
            TextLine::Text(draft) if !has_words && self.numbers == MOST_NUMBERED_TITLES => {
                self.add_board(draft, line, plan, records)
            }
            TextLine::Text(draft) => {
                self.mentioned |= RuleNames::among(text);
                let numbers = self.numbers + usize::from(text.contains(char::is_numeric));
                self.numbers = if has_words { 0 } else { numbers };
                self.next.rules.add(Role::Size, "", if has_words { "" } else { text });
                let is_number = words::is_digits(text.trim()) && text.trim() != "0";
                self.number = (is_number && self.has_boards).then_some(draft);
            }
        }
    }

    /// We write the rules of a puzzle in comments above it.
    fn add_comment(&mut self, text: &str, line: u64, plan: &Plan, records: &mut Records) {
        let is_own = |key| ["regions", "rules", "cages", "box", "symbols"].contains(&key);
        if let Some(fact) = fact(text).filter(|it| is_own(it.0)) {
            self.add_fact(fact, u64::MAX, plan, records);
        } else if let Some(draft) = puzzle_outside(text.as_bytes(), line, plan) {
            self.add_board(draft, line, plan, records);
        } else {
            self.mentioned |= RuleNames::among(text);
            self.events += usize::from(fact(text).is_some());
            add_comment(text, plan, records);
        }
    }

    fn add_fact(&mut self, (key, value): Fact, line: u64, plan: &Plan, records: &mut Records) {
        self.events += 1;
        let is_leading =
            line > self.last_trailing_line || self.leading_keys.iter().any(|it| it == key);
        let text =
            Vec::from_iter(self.lines.iter().filter(|_| !is_leading).flat_map(|it| it.1.clone()));
        if !is_leading && records.amend(&text, plan, &|last| add_fact(last, (key, value), plan)) {
            return self.lines.clear();
        } else if !self.has_boards && self.leading_keys.len() < 100 {
            self.leading_keys.push(key.into());
        }
        add_fact(&mut self.next, (key, value), plan);
        // Rules that are named once may be meant for all that follow. Regions and cages are not.
        if !matches!(Role::of(key), Role::Regions | Role::Cages) {
            self.mentioned |= RuleNames::among(format!("{key}, {value}"));
        }
    }

    fn take_boards(&mut self, plan: &Plan, records: &mut Records) {
        for (puzzle, [line, last_line]) in mem::take(&mut self.reader.boards) {
            self.add_board(Draft { line, puzzle, ..self.next.clone() }, last_line, plan, records);
        }
    }

    fn add_board(&mut self, mut draft: Draft, last_line: u64, plan: &Plan, records: &mut Records) {
        if !mem::replace(&mut self.next, Draft::blank(0, plan)).rules.has_list {
            draft.rules.mentioned |= self.mentioned;
        }
        let (line, mut text) = (draft.line, Vec::new());
        while let Some((number, whole)) = self.lines.pop_front_if(|it| it.0 <= last_line) {
            // Of the lines above a board, only its titles are its own.
            let is_gap = number < line && !whole.iter().any(u8::is_ascii_alphanumeric);
            text.extend(whole.into_iter().filter(|_| !is_gap));
        }
        self.numbers *= usize::from(!draft.is_sound());
        (self.has_boards, self.last_trailing_line) = (true, last_line + REACH);
        (self.events, self.plain) = (self.events + 1, None);
        if let Some(draft) = draft.join(&text, mem::take(&mut self.is_announced), plan, records) {
            self.plain = records.push_open(draft, plan);
            records.carry((&text, line), plan, |_, _| Kept::default());
        }
    }

    fn finish(&mut self, line: u64, plan: &Plan, records: &mut Records) {
        self.reader.release();
        self.take_boards(plan, records);
        let rule = self.next.rules.first_stated().filter(|_| plan.heeds_rules());
        let apart = rule.map(|rule| Draft::of_flaw(line, Flaw::RuleApart(rule), &[]));
        for draft in [self.number.take(), apart].into_iter().flatten() {
            self.add_board(draft, line, plan, records);
        }
    }

    /// All that the next lines depend on, if they are such as a stencil can stand for.
    fn state(&self, plan: &Plan) -> Option<u8> {
        let has_rules = self.next.rules != OwnRules::default() || !self.mentioned.is_empty();
        let is_busy = self.is_announced || self.is_in_progress || plan.solutions_follow;
        self.reader
            .gap_since_grid(plan.spelling)
            .filter(|_| !has_rules && !is_busy && !plan.options.text)
    }
}

impl Format for Grids {
    fn parse(
        &mut self,
        passage: Passage,
        plan: &Plan,
        to: &mut Records,
    ) -> Result<usize, ReadError> {
        let whole = passage.edge.whole_lines(passage.text);
        // The text after the last board with its line, and the state and the events there.
        let (mut rest, mut line, mut last) = (whole, passage.line, (whole, 0, None));
        while let Some(bytes) = boundary::lines(rest).next() {
            self.add(bytes, line, plan, to);
            (rest, line) = (&rest[bytes.len()..], line + 1);
            let Some((plain, state)) = self.plain.take().zip(self.state(plan)) else { continue };
            // The text that led from one state to the same would do so again.
            if last.2 == Some((state, self.events - 1)) {
                let model = &last.0[..last.0.len() - rest.len()];
                let titles = boundary::lines(model)
                    .filter(|it| it[0].is_ascii_alphabetic() || it[0] == b'#');
                let titles = Vec::from_iter(titles.map(|it| Field::new("", Role::Unnamed, it)));
                self.stencils.learn((model, last.1), Some(plain), &titles, plan);
                (rest, line) = self.stencils.read(rest, line, plan, to);
            } else {
                self.stencils = Stencils::default();
            }
            last = (rest, line, Some((state, self.events)));
        }
        if passage.edge == Edge::End {
            self.finish(line - 1, plan, to);
        }
        Ok(whole.len())
    }
}
