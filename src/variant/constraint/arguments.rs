//! The forms that the arguments of a type take in a constraint string, read and written.

use std::fmt::{self, Write};
use std::iter::successors;

use super::{Constraint, Type};
use crate::variant::spot::neighbours;

/// No number that a rule can meet is larger, so none overflows.
const LARGEST_NUMBER: u32 = 1_000_000;
const LARGEST_WEIGHT: u32 = 100;
/// Each character of a key stands for six bits.
const KEY_ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Unless it says otherwise, a constraint has one number or none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arguments {
    Cells,
    /// A number, which may be left out if it has a default, and cells.
    Number {
        default: Option<i32>,
    },
    /// A total and cells. The numbers are the total, and then a weight for each cell.
    Weights,
    /// How many cells spell the total, those cells in reading order, and the others.
    Pill,
    /// Cells, of which each two neighbours make a constraint.
    Neighbours,
    /// None. It binds all neighbours that have no mark of these types.
    AllNeighbours {
        except: &'static [Type],
    },
    /// A cell and its digits, which are the numbers.
    Digits,
    /// The first cell of a 2x2 block, and digits, which are the numbers.
    Block,
    /// A total, and a row or a column.
    WholeLine,
    /// A row or a column, and a number for either end. The cells start at that end.
    FromEdge,
    /// 1 for the diagonal that rises, and -1 for the other.
    LongDiagonal,
    /// A total, and the cell where a diagonal starts.
    AnyDiagonal,
    /// A key, and lines with their labels. The numbers are the digits that may follow each digit.
    Key,
}

impl Arguments {
    /// Arguments that are valid on a board of this size, for a message.
    pub fn example(self, size: usize) -> String {
        let key = format!("~{}~_name~R1C1~R1C2", pair_key(size, |a, b| a.abs_diff(b) > 1));
        String::from(match self {
            Self::Cells => "~R1C1~R1C2~R2C3",
            Self::Number { .. } | Self::Pill => "~2~R1C1~R1C2~R1C3~R1C4",
            Self::Weights => "~5_=_2_-1~R1C1~R1C2",
            Self::Neighbours => "~R1C1~R1C2",
            Self::AllNeighbours { .. } => "",
            Self::Digits => "~R1C1_2_4",
            Self::Block => "~R1C1~1~4",
            Self::WholeLine => "~5~R3",
            Self::FromEdge => "~R3~3~1",
            Self::LongDiagonal => "~-1",
            Self::AnyDiagonal => "~7~R3C1",
            Self::Key => &key,
        })
    }

    /// The constraints that some `words` state on a board of this size, if they have this form.
    pub fn read(self, kind: Type, words: &[&str], size: usize) -> Option<Vec<Constraint>> {
        let cells = |words: &[&str]| {
            let cells: Vec<_> = words.iter().map(|word| cell(word, size)).collect::<Option<_>>()?;
            (!cells.is_empty()).then_some(cells)
        };
        let one = |cells, numbers| vec![Constraint::new(kind, cells, numbers)];
        let mut all = match (self, words) {
            (Self::Cells, _) => one(cells(words)?, Vec::new()),
            (Self::Number { default }, [first, ..]) if cell(first, size).is_some() => {
                one(cells(words)?, vec![default?])
            }
            (Self::Number { default }, ["", rest @ ..]) => one(cells(rest)?, vec![default?]),
            (Self::Number { .. }, [first, rest @ ..]) => one(cells(rest)?, vec![number(first)?]),
            (Self::Weights, [first, rest @ ..]) => one(cells(rest)?, weights(first, rest.len())?),
            (Self::Pill, [first, rest @ ..]) => {
                let count = number(first).filter(|it| matches!(it, 2 | 3))?;
                let mut cells = cells(rest).filter(|it| it.len() > count as usize)?;
                cells[..count as usize].sort_unstable();
                one(cells, vec![count])
            }
            (Self::Neighbours, _) => {
                let pairs = neighbours_among(&cells(words)?, size);
                let all = pairs.into_iter().flat_map(|pair| one(pair, Vec::new()));
                Some(Vec::from_iter(all)).filter(|all| !all.is_empty())?
            }
            (Self::AllNeighbours { .. }, []) => one(Vec::new(), Vec::new()),
            (Self::Digits, _) => {
                let given = |word: &&str| {
                    let (place, listed) = word.split_once('_')?;
                    let digits = digits(listed.split('_').filter(|it| !it.is_empty()), size)?;
                    Some(Constraint::new(kind, vec![cell(place, size)?], digits))
                };
                words.iter().map(given).collect::<Option<_>>()?
            }
            (Self::Block, [first, rest @ ..]) => {
                let corner =
                    cell(first, size).filter(|it| (it / size).max(it % size) + 1 < size)?;
                let cells = [0, 1, size, size + 1].map(|step| corner + step);
                one(cells.to_vec(), digits(rest.iter().copied(), size)?)
            }
            (Self::WholeLine, [total, place]) => one(line(place, size)?, vec![number(total)?]),
            (Self::FromEdge, [place, clues @ ..]) if (1..=2).contains(&clues.len()) => {
                let (mut cells, mut all) = (line(place, size)?, Vec::new());
                for clue in clues {
                    if !clue.is_empty() {
                        all.extend(one(cells.clone(), vec![number(clue)?]));
                    }
                    cells.reverse();
                }
                all
            }
            (Self::LongDiagonal, ["-1"]) => one(diagonal(0, size)?, Vec::new()),
            (Self::LongDiagonal, ["1"]) => one(diagonal(size - 1, size)?, Vec::new()),
            (Self::AnyDiagonal, [total, start]) => {
                one(diagonal(cell(start, size)?, size)?, vec![number(total)?])
            }
            (Self::Key, [key, rest @ ..]) => {
                let (numbers, mut label, mut all) = (table(key, size)?, "", Vec::new());
                for words in rest.chunk_by(|_, next| !next.is_empty() && !next.starts_with('_')) {
                    label = words[0].strip_prefix('_').unwrap_or(label);
                    let has_start = words[0].is_empty() || words[0].starts_with('_');
                    let (cells, numbers) = (cells(&words[has_start.into()..])?, numbers.clone());
                    all.push(Constraint { kind, cells, numbers, label: escaped(label) });
                }
                Some(all).filter(|all| !all.is_empty())?
            }
            _ => return None,
        };
        all.iter_mut().for_each(|constraint| self.put_in_order(constraint));
        Some(all)
    }

    /// Sorts the cells where their order is not written.
    pub fn put_in_order(self, constraint: &mut Constraint) {
        match self {
            Self::Neighbours if constraint.kind == Type::GreaterThan => {}
            Self::Neighbours
            | Self::Block
            | Self::WholeLine
            | Self::LongDiagonal
            | Self::AnyDiagonal => constraint.cells.sort_unstable(),
            _ => {}
        }
    }

    /// Whether a later constraint in the same cells takes the place of an earlier one.
    pub fn is_one_to_a_place(self) -> bool {
        matches!(self, Self::Block | Self::WholeLine | Self::FromEdge | Self::AnyDiagonal)
    }

    /// Writes what [`Arguments::read`] reads, with a `~` before each.
    pub fn write(self, constraint: &Constraint, size: usize, out: &mut impl Write) -> fmt::Result {
        let (Constraint { cells, numbers, label, .. }, number) = (constraint, constraint.number());
        let listed = |mark: char, numbers: &[i32]| {
            String::from_iter(numbers.iter().map(|number| format!("{mark}{number}")))
        };
        let line = || match cells[0] / size == cells[1] / size {
            true => format!("R{}", cells[0] / size + 1),
            false => format!("C{}", cells[0] % size + 1),
        };
        let name = |cell: usize| cell_name(cell, size);
        match self {
            Self::Cells | Self::Neighbours | Self::AllNeighbours { .. } => {}
            Self::Weights if numbers[1..].iter().any(|&weight| weight != 1) => {
                write!(out, "~{number}_={}", listed('_', &numbers[1..]))?;
            }
            Self::Number { .. } | Self::Pill | Self::Weights => write!(out, "~{number}")?,
            Self::Key => {
                let key = pair_key(size, |a, b| constraint.allows(a as i32, b as i32));
                write!(out, "~{key}~_{label}")?;
            }
            Self::Digits if numbers.is_empty() => return write!(out, "~{}_", name(cells[0])),
            Self::Digits => return write!(out, "~{}{}", name(cells[0]), listed('_', numbers)),
            Self::Block => return write!(out, "~{}{}", name(cells[0]), listed('~', numbers)),
            Self::WholeLine => return write!(out, "~{number}~{}", line()),
            Self::FromEdge if cells[0] < cells[1] => return write!(out, "~{}~{number}~", line()),
            Self::FromEdge => return write!(out, "~{}~~{number}", line()),
            Self::LongDiagonal => return out.write_str(if cells[0] == 0 { "~-1" } else { "~1" }),
            Self::AnyDiagonal => return write!(out, "~{number}~{}", name(constraint.start(size))),
        }
        cells.iter().try_for_each(|&cell| write!(out, "~{}", name(cell)))
    }
}

impl Constraint {
    /// The end of its diagonal at which the clue stands.
    pub fn start(&self, size: usize) -> usize {
        let (first, last) = (self.cells[0], self.cells[self.cells.len() - 1]);
        let starts_at_top = diagonal(first, size).is_some_and(|it| it.last() == Some(&last));
        if starts_at_top { first } else { last }
    }
}

/// Such as `R3Ca`, for the tenth cell of the third row.
pub fn cell_name(cell: usize, size: usize) -> impl fmt::Display {
    let figure = |line: usize| char::from(b"123456789abcdefg"[line]);
    fmt::from_fn(move |f| write!(f, "R{}C{}", figure(cell / size), figure(cell % size)))
}

fn cell(word: &str, size: usize) -> Option<usize> {
    let &[b'R' | b'r', row, b'C' | b'c', column] = word.as_bytes() else { return None };
    let line = |figure: u8| char::from(figure).to_digit(size as u32 + 1)?.checked_sub(1);
    Some(line(row)? as usize * size + line(column)? as usize)
}

/// Whether a word is meant as a cell, but names none on a board of this size.
pub fn is_bad_cell(word: &str, size: usize) -> bool {
    word.starts_with(['R', 'r']) && word.contains(['C', 'c']) && cell(word, size).is_none()
}

fn number(word: &str) -> Option<i32> {
    word.parse().ok().filter(|number: &i32| number.unsigned_abs() <= LARGEST_NUMBER)
}

/// In rising order.
fn digits<'a>(words: impl Iterator<Item = &'a str>, size: usize) -> Option<Vec<i32>> {
    let digit = |word| number(word).filter(|digit| (1..=size as i32).contains(digit));
    let mut digits: Vec<_> = words.map(digit).collect::<Option<_>>()?;
    digits.sort_unstable();
    Some(digits)
}

/// The total and the weights of so many cells, from `10` or `10_=_2_-1`.
fn weights(word: &str, cells: usize) -> Option<Vec<i32>> {
    let Some((total, weights)) = word.split_once("_=_") else {
        return Some([vec![number(word)?], vec![1; cells]].concat());
    };
    let weight = |word| number(word).filter(|it| it.unsigned_abs() <= LARGEST_WEIGHT);
    let all = [number(total)].into_iter().chain(weights.split('_').map(weight));
    all.collect::<Option<Vec<_>>>().filter(|all| all.len() == cells + 1)
}

fn neighbours_among(cells: &[usize], size: usize) -> Vec<Vec<usize>> {
    let with_later = |(at, &cell): (usize, &usize)| {
        let later = neighbours(size, cell).filter(move |other| cells[at..].contains(other));
        later.map(move |other| vec![cell, other])
    };
    cells.iter().enumerate().flat_map(with_later).collect()
}

/// The cells of `R3` or `C3`.
fn line(word: &str, size: usize) -> Option<Vec<usize>> {
    let (letter, figures) = word.split_at_checked(1)?;
    let line = figures.parse::<usize>().ok()?.checked_sub(1).filter(|&line| line < size)?;
    match letter {
        "R" | "r" => Some((0..size).map(|column| line * size + column).collect()),
        "C" | "c" => Some((0..size).map(|row| row * size + line).collect()),
        _ => None,
    }
}

/// The cells of the diagonal that starts at a cell on the edge, and turns clockwise from it.
fn diagonal(start: usize, size: usize) -> Option<Vec<usize>> {
    let (row, column, last) = (start / size, start % size, size - 1);
    let (down, across) = match (row, column) {
        _ if row == last && column % last == 0 => return None,
        (_, 0) => (1, 1),
        (0, _) => (1, -1),
        _ if column == last => (-1, -1),
        _ if row == last => (-1, 1),
        _ => return None,
    };
    let step = |line: usize, by| line.checked_add_signed(by).filter(|&it| it < size);
    let next = |&(row, column): &(usize, usize)| step(row, down).zip(step(column, across));
    Some(successors(Some((row, column)), next).map(|(row, column)| row * size + column).collect())
}

/// For each digit, the set of those that a `key` lets follow it.
fn table(key: &str, size: usize) -> Option<Vec<i32>> {
    let mut rows = vec![0; size];
    for (at, character) in key.bytes().enumerate() {
        let value = KEY_ALPHABET.iter().position(|&it| it == character)?;
        for place in (0..6).filter(|bit| value >> bit & 1 == 1).map(|bit| 6 * at + bit) {
            *rows.get_mut(place / size)? |= 1 << (place % size);
        }
    }
    Some(rows)
}

/// A label as in a URL, so that no character of it can end a field or a line.
fn escaped(label: &str) -> String {
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"%-_".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    label.bytes().map(escape).collect()
}

/// The key that lets each digit be followed by those that it `allows`.
pub fn pair_key(size: usize, allows: impl Fn(usize, usize) -> bool) -> String {
    let bits = Vec::from_iter((0..size * size).map(|at| allows(at / size + 1, at % size + 1)));
    let value = |six: &[bool]| six.iter().rev().fold(0, |value, &bit| 2 * value + usize::from(bit));
    bits.chunks(6).map(|six| char::from(KEY_ALPHABET[value(six)])).collect()
}
