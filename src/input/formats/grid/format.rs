//! Taking the lines of a file of grids.
//!
//! Rows are held back until it is certain where their grid ends, so that a grid with a row missing
//! never borrows from the next.

use std::mem;

use super::divide::{Division, Placed, divide};
use super::pair::Pairing;
use super::piece::Piece;
use super::style::{GridStyle, LineKind};
use crate::input::boards::account::Account;
use crate::input::boards::row::{GridRow, RowSlot};
use crate::input::boards::scan::{aside, scan};
use crate::input::fault::Flaw;
use crate::input::formats::serial::SerialFormat;
use crate::input::formats::stencil::{Numbers, Stencils};
use crate::input::outline::{Layout, Outline};
use crate::input::text::boundary;
use crate::input::text::names::announces_solution;
use crate::input::text::unicode::normalize;
use crate::input::{ReadError, Records};

/// The most rows held back. Past it, an undivided run is cut into nines on trust.
const MOST_HELD: usize = 9 * 10 * 1000;

#[derive(Default)]
pub struct GridFormat {
    style: GridStyle,
    held: Vec<Placed>,
    pairing: Pairing,
    /// The strength of the gap since the last row.
    gap: u8,
    /// The text of that gap, if the records' text is kept.
    gap_text: Option<Vec<u8>>,
    /// Whether this is a section of an .sdk file that holds the player's progress.
    in_progress_section: bool,
    /// A few cells that are a title if a grid follows, and otherwise the stump of one.
    stump: Option<Placed>,
    /// Whether such a title has been seen.
    is_numbered: bool,
}

impl GridFormat {
    pub fn new(style: GridStyle, keeps_text: bool) -> Self {
        Self { style, gap_text: keeps_text.then(Vec::new), ..Self::default() }
    }

    fn add(&mut self, whole: &[u8], line: u64, records: &mut Records) {
        let bytes = boundary::without_ending(whole);
        let text = normalize(bytes);
        let is_announcing = bytes.iter().any(u8::is_ascii_alphabetic) && announces_solution(&text);
        if is_announcing {
            self.release(records);
        }
        let is_whole = is_announcing && text.contains("]]");
        let kind = if is_whole { LineKind::Text } else { self.style.classify(&text) };
        if let LineKind::Text = kind {
            self.release(records);
            self.stump = None;
            self.in_progress_section = text.trim().eq_ignore_ascii_case("[state]");
        }
        if is_announcing || matches!(kind, LineKind::Text) {
            self.pairing.is_announced = is_announcing;
        }
        match kind {
            LineKind::Row(row) if row.width < 5 && self.expects_number() => {
                self.release(records);
                self.stump = Some(self.place(row, line, whole));
            }
            LineKind::Row(_) if self.in_progress_section => {}
            LineKind::Row(row) => {
                self.pairing.is_titled |= text.contains('[');
                self.hold(row, line, whole, records);
            }
            LineKind::Numbers(cells) => self.rewrap(&cells, line, whole, records),
            LineKind::Gap(strength) => {
                self.gap = self.gap.saturating_add(strength);
                let last = self.held.last_chunk::<9>();
                if last.is_some_and(|rows| rows[1..].iter().all(|row| row.gap < self.gap)) {
                    self.release(records);
                }
                self.pass(&text, line, whole, records);
            }
            LineKind::Text => match scan(&text).or_else(|| cut_label(&text).filter(|_| is_whole)) {
                Some(account) => {
                    self.pairing.is_titled = true;
                    let text = self.take_text(whole);
                    self.pairing
                        .add(Piece { line, account, excerpt: bytes.to_vec(), text }, records);
                }
                None => self.pass(&text, line, whole, records),
            },
        }
    }

    fn hold(&mut self, row: GridRow, line: u64, whole: &[u8], records: &mut Records) {
        if self.held.len() == MOST_HELD {
            self.release(records);
        }
        let placed = self.place(row, line, whole);
        self.held.push(placed);
        self.is_numbered |= self.stump.take().is_some();
        self.gap = 0;
    }

    /// Deals numbers into rows of nine. The text of their line goes with the last of them.
    fn rewrap(&mut self, numbers: &[RowSlot], line: u64, whole: &[u8], records: &mut Records) {
        for &number in numbers {
            if self.gap > 0 || !self.held.last().is_some_and(|last| self.is_short(last)) {
                self.hold(GridRow::NONE, line, &[], records);
            }
            if let Some(last) = self.held.last_mut() {
                last.row.push(number);
            }
        }
        let [gap, own] = self.take_text(whole);
        if let Some(last) = self.held.last_mut() {
            last.text[1].extend(gap.iter().chain(&own));
        }
    }

    /// Whether a row of wrapped numbers waits for more.
    fn is_short(&self, placed: &Placed) -> bool {
        self.style.is_wrapped && placed.row.width < 9
    }

    /// Passes a line that holds no cells.
    fn pass(&mut self, text: &str, line: u64, whole: &[u8], records: &mut Records) {
        self.pairing.is_titled |= text.contains(char::is_alphabetic);
        self.gap_text.iter_mut().for_each(|gap| gap.extend(whole));
        aside(text).into_iter().for_each(|cause| records.warn(line, cause));
    }

    fn take_text(&mut self, whole: &[u8]) -> [Vec<u8>; 2] {
        self.gap_text.as_mut().map(|gap| [mem::take(gap), whole.to_vec()]).unwrap_or_default()
    }

    fn place(&mut self, row: GridRow, line: u64, whole: &[u8]) -> Placed {
        Placed { row, line, gap: self.gap, text: self.take_text(whole) }
    }

    /// All that the next lines depend on, if nothing waits for them.
    fn state_at_rest(&self) -> Option<(u8, bool, bool)> {
        let is_at_rest = self.held.is_empty()
            && self.stump.is_none()
            && self.gap_text.is_none()
            && !self.in_progress_section
            && self.pairing.is_at_rest();
        is_at_rest.then_some((self.gap, self.is_numbered, self.pairing.is_titled))
    }

    /// Whether a small number here is a title, rather than a row cut short.
    fn expects_number(&self) -> bool {
        self.is_numbered || self.held.len().is_multiple_of(9)
    }

    fn finish(&mut self, records: &mut Records) {
        let is_lone = self.held.len() == 1;
        let lone =
            self.held.pop_if(|last| is_lone && last.row.stray.is_none() && !last.row.is_hollow());
        self.release(records);
        if let Some(stump) = lone.or(self.stump.take()) {
            self.pairing.add(Piece::read(&[stump], false, false), records);
        }
        self.pairing.flush(records);
    }

    fn release(&mut self, records: &mut Records) {
        // Any of the wrapped grids may be the one that lacks a number.
        let is_undivided =
            self.held.len() > 9 && self.held.last().is_some_and(|it| self.is_short(it));
        let Self { style, pairing, held, .. } = self;
        let mut take = |rows: &[Placed], division| match division {
            Division::Spacers => {
                for stump in rows.iter().filter(|placed| style.is_stump(&placed.row)) {
                    records
                        .warn(stump.line, "these cells belong to no grid, and are not read".into());
                }
            }
            _ => pairing
                .add(Piece::read(rows, division == Division::Grid, style.has_marks()), records),
        };
        if is_undivided {
            take(held, Division::Broken)
        } else {
            divide(held, &mut take)
        }
        self.held.clear();
    }
}

/// A solution in a listing that has too few cells to resemble a board.
fn cut_label(text: &str) -> Option<Account> {
    let cells = text.split_once('[')?.1.matches(|symbol: char| symbol.is_ascii_digit()).count();
    (cells > 0).then(|| Account::new(Err(Flaw::length(cells))))
}

/// A place between two grids at which nothing was held back.
#[derive(Clone, Copy)]
struct Rest<'a> {
    state: (u8, bool, bool),
    /// The text from there on.
    text: &'a [u8],
    line: u64,
    records: usize,
}

impl SerialFormat for GridFormat {
    fn parse(
        &mut self,
        text: &[u8],
        mut line: u64,
        at_end: bool,
        records: &mut Records,
    ) -> Result<usize, ReadError> {
        let (whole, _) = boundary::whole_records(text, None, at_end).unwrap_or_default();
        let (mut rest, mut stencils, mut last) = (&text[..whole], Stencils::default(), None);
        while let Some(bytes) = boundary::lines(rest).next() {
            let before = records.len();
            self.add(bytes, line, records);
            (rest, line) = (&rest[bytes.len()..], line + 1);
            let Some(state) = self.state_at_rest().filter(|_| records.len() > before) else {
                continue;
            };
            // The text that led from one state of rest to the same would do so again.
            match last.filter(|it: &Rest| it.state == state) {
                Some(Rest { text, line: start, records: count, .. }) => {
                    let model = &text[..text.len() - rest.len()];
                    if self.style.has_dots() || !model.contains(&b'.') {
                        stencils.learn((model, start), (records, count), Numbers::InTitles);
                    }
                    let learnt = records.puzzles().len();
                    (rest, line) = stencils.read(rest, line, records);
                    self.pairing.pass(&records.puzzles()[learnt..]);
                }
                None => stencils = Stencils::default(),
            }
            last = Some(Rest { state, text: rest, line, records: records.len() });
        }
        if at_end {
            self.finish(records);
        }
        Ok(whole)
    }

    fn outline(&self) -> Outline {
        Outline {
            layout: Layout::Grids,
            has_marks: self.style.has_marks(),
            has_solutions: self.pairing.has_solutions,
            ..Outline::default()
        }
    }
}
