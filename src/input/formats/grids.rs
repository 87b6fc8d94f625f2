//! Boards that take a line for each row, with titles, facts and whole boards on the lines between.

use std::collections::VecDeque;
use std::mem;

use super::text_line::{Fact, REACH, add_fact, fact, read_comment};
use super::{MOST_NUMBERED_TITLES, Parser, Passage, TextLine, stencil::Stencils};
use crate::input::board::{GridLine, GridReader, words};
use crate::input::plan::{Plan, Role, RuleNames, announces_solution};
use crate::input::record::{Above, Draft, Field, Filer, Kept, OwnRules, Plain};
use crate::input::text::{boundary, normalize};
use crate::input::{Edge, Flaw, Result};
use crate::rows::Column;

#[derive(Clone, Default)]
pub struct Grids {
    reader: GridReader,
    stencils: Stencils,
    /// The lines since the last board, with their numbers, if the records' text is kept.
    lines: VecDeque<(u64, Vec<u8>)>,
    /// What the lines above the next board say of it.
    next: Draft,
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
    /// The length of the last record, if the text stands after it and its like have a stencil.
    stride: Option<usize>,
}

impl Grids {
    pub fn new(plan: &Plan) -> Self {
        let reader = GridReader::new(plan.grids.clone().unwrap_or_default(), plan.spelling);
        Self { reader, next: Draft::blank(0, plan), ..Self::default() }
    }

    /// Adds the records of the first lines of an input, whose last grid may be cut off. It tells
    /// whether there were any rows.
    pub fn sample(mut self, passage: Passage, to: &mut Filer) -> bool {
        drop(self.parse(passage, to));
        self.reader.release_whole_grids();
        self.take_boards(to);
        self.reader.has_read_grids
    }

    fn add(&mut self, whole: &[u8], line: u64, to: &mut Filer) {
        let (text, plan) = (normalize(boundary::without_ending(whole)), to.plan);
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
        self.take_boards(to);
        if announces || kind == GridLine::Text {
            to.records.above.is_announced = announces;
        }
        match kind {
            GridLine::Row => {
                (self.number, self.numbers) = (None, 0);
                to.mention(text.split_once(['#', '(', '/']).unwrap_or_default().1);
            }
            GridLine::Text => self.add_text(&text, line, to),
            GridLine::Gap(_) if text.trim().is_empty() => self.last_trailing_line = 0,
            GridLine::Gap(_) if words::is_comment(&text) => self.add_comment(&text, line, to),
            GridLine::Gap(_) => {}
        }
    }

    fn add_text(&mut self, text: &str, line: u64, to: &mut Filer) {
        self.is_in_progress = text.trim().eq_ignore_ascii_case("[state]");
        let has_words = text.contains(|it: char| it.is_alphabetic() && it != 'x');
        let is_row = !has_words && self.numbers == MOST_NUMBERED_TITLES;
        match TextLine::read(Draft { line, ..self.next.clone() }, text, to.plan) {
            TextLine::Board(draft) => self.add_board(draft, line, to),
            TextLine::Fact(fact) => self.add_fact(fact, line, to),
            TextLine::Text(draft) if is_row => self.add_board(draft, line, to),
            TextLine::Text(draft) => {
                to.mention(text);
                let numbers = self.numbers + usize::from(text.contains(char::is_numeric));
                self.numbers = if has_words { 0 } else { numbers };
                self.next.rules.add(Role::Size, "", if has_words { "" } else { text });
                let is_number = words::is_digits(text.trim()) && text.trim() != "0";
                self.number = (is_number && self.has_boards).then_some(draft);
            }
        }
    }

    /// We write the rules of a puzzle in comments above it.
    fn add_comment(&mut self, text: &str, line: u64, to: &mut Filer) {
        let is_own = |key| Column::OF_RULES.iter().any(|it| it.name() == key);
        let is_list = |it: Fact| Role::of(it.0) == Role::Rules && RuleNames::read(it.1).1.is_none();
        if let Some(fact) = fact(text).filter(|&it| is_own(it.0) || is_list(it)) {
            self.add_fact(fact, u64::MAX, to);
        } else if let Some(draft) = read_comment(text, line, to) {
            self.add_board(draft, line, to);
        } else {
            to.mention(text);
            self.events += usize::from(fact(text).is_some());
        }
    }

    fn add_fact(&mut self, (key, value): Fact, line: u64, to: &mut Filer) {
        self.events += 1;
        let (plan, has_led) = (to.plan, self.leading_keys.iter().any(|it| it == key));
        let is_trailing = line <= self.last_trailing_line && !has_led;
        let text = || Vec::from_iter(self.lines.iter().flat_map(|it| it.1.clone()));
        if is_trailing && to.amend(&text(), |last| add_fact(last, (key, value), plan)) {
            return self.lines.clear();
        } else if !self.has_boards && self.leading_keys.len() < 100 {
            self.leading_keys.push(key.into());
        }
        add_fact(&mut self.next, (key, value), plan);
        // Rules that are named once may be meant for all that follow. What has cells is not.
        if !matches!(Role::of(key), Role::Regions | Role::Cages | Role::Constraints) {
            to.mention(format!("{key}, {value}"));
        }
    }

    fn take_boards(&mut self, to: &mut Filer) {
        for (puzzle, [line, last_line]) in mem::take(&mut self.reader.boards) {
            self.add_board(Draft { line, puzzle, ..self.next.clone() }, last_line, to);
        }
    }

    fn add_board(&mut self, draft: Draft, last_line: u64, to: &mut Filer) {
        self.next = Draft::blank(0, to.plan);
        let (line, mut text) = (draft.line, Vec::new());
        while let Some((number, whole)) = self.lines.pop_front_if(|it| it.0 <= last_line) {
            // Of the lines above a board, only its titles are its own.
            let is_gap = number < line && !whole.iter().any(u8::is_ascii_alphanumeric);
            text.extend(whole.into_iter().filter(|_| !is_gap));
        }
        self.numbers *= usize::from(!draft.is_sound());
        (self.has_boards, self.last_trailing_line) = (true, last_line + REACH);
        (self.events, self.plain) = (self.events + 1, None);
        if let Some(draft) = to.join(draft, &text) {
            let facts = draft.facts.clone();
            self.plain = to.file(draft, true);
            to.carry((&text, line), |_| Kept::default());
            to.carry_facts(&facts, line);
        }
    }

    fn finish(&mut self, line: u64, to: &mut Filer) {
        self.reader.release();
        self.take_boards(to);
        let rule = self.next.rules.first_stated().filter(|_| to.plan.heeds_rules());
        let apart = rule.map(|rule| Draft::of_flaw(line, Flaw::RuleApart(rule), &[]));
        for draft in [self.number.take(), apart].into_iter().flatten() {
            self.add_board(draft, line, to);
        }
    }

    /// All that the next lines depend on, if they are such as a stencil can stand for.
    fn state(&self, Filer { plan, records, .. }: &Filer) -> Option<u8> {
        let Above { mentioned, is_announced, .. } = records.above;
        let has_rules = self.next.rules != OwnRules::default() || !mentioned.is_empty();
        let is_busy = is_announced || self.is_in_progress || plan.solutions_follow;
        let is_plain = !has_rules && !is_busy && !plan.options.text;
        self.reader.gap_since_grid(plan.spelling).filter(|_| is_plain)
    }
}

impl Parser for Grids {
    fn parse(&mut self, passage: Passage, to: &mut Filer) -> Result<usize> {
        let whole = passage.edge.whole_lines(passage.text);
        // The text after the last board with its line, and the state and the events there.
        let (mut rest, mut line, mut last) = (whole, passage.line, (whole, 0, None));
        while let Some(bytes) = boundary::lines(rest).next() {
            self.stride = None;
            self.add(bytes, line, to);
            (rest, line) = (&rest[bytes.len()..], line + 1);
            let Some((plain, state)) = self.plain.take().zip(self.state(to)) else { continue };
            // The text that led from one state to the same would do so again.
            if last.2 == Some((state, self.events - 1)) {
                let model = &last.0[..last.0.len() - rest.len()];
                // Those lines that are no rows may differ in their numbers.
                let lines = boundary::lines(model).filter(|it| matches!(it[0], b'#' | b'A'..=b'Z'));
                let titles = Vec::from_iter(lines.map(|it| Field::new("", Role::Unnamed, it)));
                self.stencils.learn((model, last.1), Some(plain), &titles, to.plan);
                (rest, line) = self.stencils.read((rest, line), to);
                self.stride = self.number.is_none().then_some(model.len());
                // From the end of a record, the next text may be split off.
                if passage.edge == Edge::More && rest.len() < 2 * model.len() {
                    break;
                }
            } else {
                self.stencils = Stencils::default();
            }
            last = (rest, line, Some((state, self.events)));
        }
        if passage.edge == Edge::End {
            self.finish(line - 1, to);
        }
        Ok(whole.len() - rest.len())
    }

    /// Nothing reaches over the place between two plain records, or beyond it without words.
    fn split_off(&self, passage: Passage, _: &Filer) -> Option<(usize, u64, Box<dyn Parser>)> {
        let stride = self.stride?;
        let bytes = (passage.text.len() / stride).checked_sub(1).filter(|&it| it > 0)? * stride;
        let mut around = passage.text[bytes - stride..].chunks(stride).take(2);
        let (whole, scan) = boundary::whole_records(&passage.text[..bytes], None, true)?;
        let is_plain = !scan.has_letter && around.all(|it| self.stencils.fit(it) == Some(stride));
        is_plain.then(|| (whole, scan.lines, Box::new(self.clone()) as _))
    }
}
