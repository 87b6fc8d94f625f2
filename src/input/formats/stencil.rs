//! Reading a record by the pattern of an earlier one.
//!
//! A file that a program wrote has the same text in every record, but for its cells and a few
//! numbers. So a record that a format's full parser has found sound becomes a stencil for the next,
//! in any format. Whatever differs in another way is left to that parser.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{Fallback, Level, dispatch, u8x32, u8x64};

use crate::grid::Grid;
use crate::input::board::is_region_map;
use crate::input::plan::{self, Claim, Plan};
use crate::input::record::{Draft, Records, Solution};
use crate::input::text::boundary;

/// With more of one digit, a board is neither a puzzle nor a solution.
const MOST_OF_A_DIGIT: u32 = 9;
/// How many kinds of record are tried in turn, and may be learnt in vain.
const MOST_STENCILS: usize = 8;
/// Fewer than a puzzle has clues, so that a board's digits are never taken for numbers.
const MOST_NUMBERS: usize = 16;
/// A longer number might be a damaged board.
const LONGEST_NUMBER: usize = 17;

/// Which digits outside the boards may differ between records that are read alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    None,
    /// Those of a word and a number, such as `Grid 07`. Any others might be cells.
    InTitles,
    /// Those of fields, whose places say that they are no cells.
    InFields,
    /// Those under a JSON key that names no board. In an array they might be cells or rows.
    UnderKeys,
}

/// The text that is yet to be read, and its line.
type Rest<'a> = (&'a [u8], u64);

/// The stencils of a run of records.
#[derive(Default)]
pub struct Stencils {
    known: Vec<Stencil>,
    /// How many records were learnt since one last fitted.
    in_vain: usize,
}

impl Stencils {
    /// Adds the records that fit at the start of `text`, and returns the rest with its line.
    pub fn read<'a>(&mut self, text: &'a [u8], line: u64, records: &mut Records) -> Rest<'a> {
        self.read_run(text, line, records).1
    }

    /// The same without the last of them, whose solution may follow.
    pub fn read_all_but_last<'a>(
        &mut self,
        text: &'a [u8],
        line: u64,
        records: &mut Records,
    ) -> Rest<'a> {
        let (last, end) = self.read_run(text, line, records);
        if last.1 < end.1 {
            records.pop_plain();
        }
        last
    }

    /// Returns the rest with its line from the last record that fits, and from the end of that.
    fn read_run<'a>(
        &mut self,
        mut text: &'a [u8],
        mut line: u64,
        records: &mut Records,
    ) -> (Rest<'a>, Rest<'a>) {
        let mut last = (text, line);
        if self.known.is_empty() {
            return (last, last);
        }
        dispatch!(Level::new(), simd => 'records: loop {
            for stencil in &self.known {
                let (mut puzzle, mut solution) = (Grid::EMPTY, Solution::Absent);
                let Some(rest) = stencil.read(simd, text, &mut puzzle, &mut solution) else {
                    continue;
                };
                records.push_plain(line + stencil.lines_before, &puzzle, &solution);
                records.finish(&text[..text.len() - rest.len()]);
                (last, self.in_vain) = ((text, line), 0);
                (text, line) = (rest, line + stencil.lines);
                continue 'records;
            }
            break;
        });
        (last, (text, line))
    }

    /// Whether `text` starts with a record that fits.
    pub fn fit(&self, text: &[u8]) -> bool {
        let (mut puzzle, mut solution) = (Grid::EMPTY, Solution::Absent);
        self.known
            .iter()
            .any(|it| it.read(Fallback::new(), text, &mut puzzle, &mut solution).is_some())
    }

    /// Learns from `text`, which starts on `line`, and gave only this record.
    pub fn learn(&mut self, text: &[u8], line: u64, record: &Draft, plan: &Plan, numbers: Numbers) {
        self.in_vain += 1;
        if self.in_vain > MOST_STENCILS {
            return self.known.clear();
        }
        let plain = plan.carried.is_empty().then(|| record.as_plain(plan)).flatten();
        if let Some(parts) =
            plain.and_then(|(puzzle, solution)| Parts::of(text, &puzzle, &solution, numbers))
        {
            let (lines_before, lines) = (record.line - line, boundary::count_lines(text));
            self.known.truncate(MOST_STENCILS - 1);
            self.known.insert(0, Stencil { parts, lines_before, lines });
        }
    }
}

struct Stencil {
    parts: Vec<Part>,
    /// The lines of a record, and those of them that come before its puzzle.
    lines: u64,
    lines_before: u64,
}

enum Part {
    Text(Box<[u8]>),
    /// With its possible lengths.
    Number(RangeInclusive<usize>),
    Board(Role, Box<Cells>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Puzzle,
    Solution,
    /// A full grid that is not read.
    Aside,
}

impl Stencil {
    /// Reads the boards at the start of `text`, if it fits, and returns the rest.
    #[inline(always)]
    fn read<'a>(
        &self,
        simd: impl Simd,
        mut text: &'a [u8],
        puzzle: &mut Grid,
        solution: &mut Solution,
    ) -> Option<&'a [u8]> {
        for part in &self.parts {
            match part {
                // These are a few bytes, which a call of `memcmp` would take longer over.
                Part::Text(expected) => {
                    text.split_off(..expected.len())
                        .filter(|it| it.iter().zip(expected).all(|(a, b)| a == b))?;
                }
                Part::Number(lengths) => {
                    text = &text[Some(leading_digits(text)).filter(|it| lengths.contains(it))?..];
                }
                Part::Board(role, cells) => {
                    let grid = cells.read(simd, text.split_off(..cells.model.len())?, *role)?;
                    match role {
                        Role::Puzzle => *puzzle = grid,
                        Role::Solution => *solution = Solution::Given(grid),
                        Role::Aside => {}
                    }
                }
            }
        }
        Some(text)
    }
}

/// The text of a board, from its first cell to its last.
#[derive(Clone)]
struct Cells {
    /// With a zero byte for each cell.
    model: Box<[u8]>,
    places: [u16; 81],
    blank: u8,
}

impl Cells {
    #[inline(always)]
    fn read(&self, simd: impl Simd, text: &[u8], role: Role) -> Option<Grid> {
        let mut gathered = [0; 81];
        let symbols = text.try_into().or_else(|_| {
            let differs = |(&byte, &model): (&u8, &u8)| u8::from((byte != model) & (model != 0));
            gathered.iter_mut().zip(&self.places).for_each(|(it, &at)| *it = text[usize::from(at)]);
            let difference = text.iter().zip(&self.model).map(differs).fold(0, |any, it| any | it);
            if difference == 0 { Ok(&gathered) } else { Err(()) }
        });
        let symbols: &[u8; 81] = symbols.ok()?;
        let (head, tail) =
            (u8x64::from_slice(simd, &symbols[..64]), u8x32::from_slice(simd, &symbols[49..]));
        let (mut cells, mut most) = (count(head, tail, self.blank), 0);
        for digit in b'1'..b'9' + 1 {
            let count = count(head, tail, digit);
            (cells, most) = (cells + count, most.max(count));
        }
        let mut grid = Grid::EMPTY;
        for (value, &symbol) in grid.values_mut().iter_mut().zip(symbols) {
            *value = symbol.saturating_sub(b'0');
        }
        // It must be what its place suggests, beyond any parser's doubt.
        let is_likely = match role {
            Role::Puzzle => (1..=64).contains(&grid.clue_count()),
            _ => grid.clue_count() == 81 && !is_region_map(symbols, 9),
        };
        (cells == 81 && most <= MOST_OF_A_DIGIT && is_likely).then_some(grid)
    }
}

/// How often `symbol` is among 81 bytes: the first 64, and the last 32.
#[inline(always)]
fn count<S: Simd>(head: u8x64<S>, tail: u8x32<S>, symbol: u8) -> u32 {
    let (head, tail) = (head.simd_eq(symbol).to_bitmask(), tail.simd_eq(symbol).to_bitmask());
    head.count_ones() + (tail >> (64 + 32 - 81)).count_ones()
}

/// Takes a record's text apart.
struct Parts<'a> {
    text: &'a [u8],
    /// How much of it is in `parts`.
    done: usize,
    parts: Vec<Part>,
}

impl<'a> Parts<'a> {
    fn of(text: &'a [u8], puzzle: &Grid, label: &Solution, numbers: Numbers) -> Option<Vec<Part>> {
        let is_model = puzzle.clue_count() > MOST_NUMBERS && text.ends_with(b"\n");
        if !is_model || text.len() > u16::MAX.into() || text.contains(&0) {
            return None;
        }
        let (first, cells) =
            [b'0', b'.'].into_iter().find_map(|blank| find(text, puzzle, blank))?;
        // A key such as `diagonal` means something with a 1, and nothing with a 0.
        let mut words = text.split(|byte| b"\"'{,:".contains(byte)).flat_map(str::from_utf8);
        let numbers = if words.any(|word| plan::Role::of(word).is_of_rules()) {
            Numbers::None
        } else {
            numbers
        };

        let (mut parts, mut at) = (Self { text, done: 0, parts: Vec::new() }, 0);
        let (mut has_puzzle, mut other, mut count) = (false, None, 0);
        let length = cells.model.len();
        while at < text.len() {
            let digits = leading_digits(&text[at..]);
            let board = |role| cells.read(Fallback::new(), text[at..].get(..length)?, role);
            if at == first {
                has_puzzle = board(Role::Puzzle).is_some();
                parts.add(at, length, Part::Board(Role::Puzzle, cells.clone()));
            } else if let Some(grid) =
                (digits > 0 && other.is_none()).then(|| board(Role::Aside)).flatten()
            {
                let role =
                    if *label == Solution::Given(grid) { Role::Solution } else { Role::Aside };
                parts.add(at, length, Part::Board(role, cells.clone()));
                other = Some(role);
            } else if digits > 0 {
                count += 1;
                if digits > LONGEST_NUMBER || count > MOST_NUMBERS {
                    return None;
                }
                if let Some(lengths) = lengths_of_number(text, at, digits, numbers) {
                    parts.add(at, digits, Part::Number(lengths));
                }
            }
            at = parts.done.max(at + digits.max(1));
        }
        parts.parts.push(Part::Text(text[parts.done..].into()));
        let has_label = *label == Solution::Absent || other == Some(Role::Solution);
        (has_puzzle && has_label).then_some(parts.parts)
    }

    /// Adds the part of this `length` that starts `at`, and the text before it.
    fn add(&mut self, at: usize, length: usize, part: Part) {
        self.parts.extend([Part::Text(self.text[self.done..at].into()), part]);
        self.done = at + length;
    }
}

/// Where the cells of `grid` start, and how they are written, if they are in `text` just once.
fn find(text: &[u8], grid: &Grid, blank: u8) -> Option<(usize, Box<Cells>)> {
    let is_cell = |&(_, byte): &(usize, u8)| byte == blank || byte.is_ascii_digit();
    let (places, symbols): (Vec<_>, Vec<_>) =
        text.iter().copied().enumerate().filter(is_cell).unzip();
    let wanted = grid.to_ascii(blank);
    let mut matches = symbols.windows(81).zip(places.windows(81)).filter(|(it, _)| **it == wanted);
    let (_, places) = matches.next().filter(|_| matches.next().is_none())?;
    let mut model: Box<[u8]> = text[places[0]..=places[80]].into();
    let relative = std::array::from_fn(|cell| (places[cell] - places[0]) as u16);
    relative.iter().for_each(|&at| model[usize::from(at)] = 0);
    Some((places[0], Box::new(Cells { model, places: relative, blank })))
}

/// The lengths that another number may have in the place of the one `at`, if any other may stand there.
fn lengths_of_number(
    text: &[u8],
    at: usize,
    length: usize,
    numbers: Numbers,
) -> Option<RangeInclusive<usize>> {
    let (before, after) = (&text[..at], &text[at + length..]);
    let is_quote = |byte: &u8| b"\"'".contains(byte);
    let is_quoted = before.iter().filter(|byte| is_quote(byte)).count() % 2 == 1;
    let is_alone = before.last().is_some_and(is_quote) && after.first().is_some_and(is_quote);
    let follows = if is_quoted { after.splitn(2, is_quote).nth(1)? } else { after };
    let is_in_word = || before.last().is_some_and(|it| it.is_ascii_alphabetic() || *it == b'+');
    let is_title =
        || matches!(before, [.., a, b, b' '] if [a, b].iter().all(|it| it.is_ascii_alphabetic()));
    let key = key_at_end(before, is_quoted).map(Claim::of);
    match numbers {
        Numbers::InTitles if is_title() => Some(length..=length),
        Numbers::None | Numbers::InTitles => None,
        // This is a count, as under `clues`.
        Numbers::UnderKeys if key == Some(Claim::MaybePuzzle) && !is_quoted => {
            Some(1..=2).filter(|_| length <= 2)
        }
        Numbers::UnderKeys if !matches!(key, Some(Claim::None | Claim::Derived)) => None,
        // It is a key, a name or an exponent.
        _ if follows.trim_ascii_start().starts_with(b":") || !is_quoted && is_in_word() => None,
        // A long string of digits and signs resembles a board.
        _ if is_quoted => (length <= 15).then_some(if is_alone { 1..=15 } else { length..=length }),
        _ => Some(1..=LONGEST_NUMBER),
    }
}

/// The key, if the JSON `before` a number ends in one and the start of its value.
fn key_at_end(before: &[u8], is_quoted: bool) -> Option<&str> {
    let mut pieces = before.rsplit(|&byte| byte == b'"').skip(is_quoted.into());
    let (gap, key) = (pieces.next()?, pieces.next()?);
    let is_direct = gap.iter().all(|byte| b": -.".contains(byte) || byte.is_ascii_digit());
    str::from_utf8(key).ok().filter(|_| is_direct && gap.contains(&b':'))
}

fn leading_digits(text: &[u8]) -> usize {
    text.iter().take(LONGEST_NUMBER + 1).take_while(|byte| byte.is_ascii_digit()).count()
}
