//! The cages of a killer puzzle.

use std::fmt;

use super::error::Defect;
use super::spot::Spot;

/// The sum of a cage whose digits only differ.
pub const NO_SUM: u32 = 0;

/// Cages that do not overlap, and each of which can add up.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cages {
    cells: Vec<u16>,
    /// Each sum, and where its cells end.
    ends: Vec<(u16, u16)>,
}

#[derive(Clone, Copy)]
pub struct Cage<'a> {
    pub sum: u32,
    pub cells: &'a [u16],
}

impl Cage<'_> {
    /// Its cells, as constraints and levels hold them.
    pub fn indices(self) -> Vec<usize> {
        self.cells.iter().map(|&cell| cell.into()).collect()
    }
}

impl Cages {
    pub const NONE: Self = Self { cells: Vec::new(), ends: Vec::new() };

    /// Reads `15=r1c1+r1c2;9=r1c3+r2c3`, for a board of this size.
    pub fn parse(text: &str, size: usize) -> Result<Self, Defect> {
        let mut cages =
            Self { cells: Vec::with_capacity(size * size), ends: Vec::with_capacity(64) };
        let (mut is_caged, mut cells, mut rest) = ([false; 625], Vec::new(), text.as_bytes());
        loop {
            while take_separator(&mut rest) {}
            if rest.trim_ascii().is_empty() {
                return cages.check_total(size).map(|()| cages);
            }
            let number = cages.ends.len() + 1;
            let misspelt = Defect::CageSpelling(number);
            let sum = figures(&mut rest).filter(|_| take(&mut rest, b'=')).ok_or(misspelt)?;
            cells.clear();
            while cells.is_empty() || take(&mut rest, b'+') {
                let mut line = |letter| take(&mut rest, letter).then(|| figures(&mut rest))?;
                let (row, column) = line(b'r').zip(line(b'c')).ok_or(misspelt)?;
                let [row, column] = [row, column].map(|it| (it as usize).wrapping_sub(1));
                if row >= size || column >= size {
                    return Err(Defect::OffBoard(number));
                }
                cells.push((row * size + column) as u16);
            }
            if !take_separator(&mut rest) && !rest.trim_ascii().is_empty() {
                return Err(misspelt);
            }
            cages.add(Cage { sum, cells: &cells }, size, &mut is_caged)?;
        }
    }

    /// Adds a cage that can add up, and has no cell that `is_caged`.
    pub fn add(
        &mut self,
        cage: Cage,
        size: usize,
        is_caged: &mut [bool; 625],
    ) -> Result<(), Defect> {
        for cell in cage.cells.iter().map(|&cell| usize::from(cell)) {
            if std::mem::replace(&mut is_caged[cell], true) {
                return Err(Defect::Overlap(Spot::of(cell, size)));
            }
        }
        let (count, least) = (cage.cells.len(), triangle(cage.cells.len()));
        let most = least + (count * size.saturating_sub(count)) as u32;
        if count > size || cage.sum != NO_SUM && !(least..=most).contains(&cage.sum) {
            let spot = Spot::of(cage.cells[0].into(), size);
            return Err(Defect::CageSum { spot, sum: cage.sum, cells: count });
        }
        self.push(cage);
        Ok(())
    }

    pub fn check_total(&self, size: usize) -> Result<(), Defect> {
        let (found, expected) = (self.iter().map(|it| it.sum).sum(), size as u32 * triangle(size));
        let is_covered = self.cells.len() == size * size && self.iter().all(|it| it.sum != NO_SUM);
        let is_wrong = is_covered && found != expected;
        if is_wrong { Err(Defect::Total { found, expected }) } else { Ok(()) }
    }

    pub fn push(&mut self, cage: Cage) {
        self.cells.extend(cage.cells);
        self.ends.push((cage.sum as u16, self.cells.len() as u16));
    }

    /// The same cages in reading order, where each cell is taken from one of the `sources`.
    pub fn moved(&self, sources: &[usize]) -> Self {
        let (cages, mut owners) = (Vec::from_iter(self.iter()), vec![usize::MAX; sources.len()]);
        for (number, cage) in cages.iter().enumerate() {
            cage.cells.iter().for_each(|&cell| owners[usize::from(cell)] = number);
        }
        // For each cage that has begun, the place of its next cell.
        let (mut places, mut end) = (vec![None; cages.len()], 0);
        let mut moved = Self { cells: self.cells.clone(), ends: Vec::with_capacity(cages.len()) };
        for (cell, owner) in (0..).zip(sources.iter().map(|&source| owners[source])) {
            let Some(cage) = cages.get(owner) else { continue };
            let place = places[owner].get_or_insert_with(|| {
                end += cage.cells.len();
                moved.ends.push((cage.sum as u16, end as u16));
                end - cage.cells.len()
            });
            (moved.cells[*place], *place) = (cell, *place + 1);
        }
        moved
    }

    /// As `clone_from`, which a derived `Clone` makes allocate.
    pub fn copy(&mut self, other: &Self) {
        self.cells.clone_from(&other.cells);
        self.ends.clone_from(&other.ends);
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Cage<'_>> {
        self.ends.iter().scan(0, |start, &(sum, end)| {
            let cells = &self.cells[std::mem::replace(start, end).into()..end.into()];
            Some(Cage { sum: sum.into(), cells })
        })
    }

    /// Writes what [`Cages::parse`] reads.
    pub fn write(&self, size: usize, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Formatting each of 200 numbers by itself would take as long as solving.
        let mut text = String::with_capacity(8 * self.cells.len());
        let mut push = |marks: &str, number: u16| {
            text.push_str(marks);
            let figures = [number / 100, number / 10 % 10, number % 10];
            for figure in &figures[usize::from(number < 100) + usize::from(number < 10)..] {
                text.push(char::from(b'0' + *figure as u8 % 16));
            }
        };
        for cage in self.iter() {
            push(";", cage.sum as u16);
            for (at, cell) in cage.cells.iter().enumerate() {
                push(if at == 0 { "=r" } else { "+r" }, cell / size as u16 + 1);
                push("c", cell % size as u16 + 1);
            }
        }
        out.write_str(text.trim_start_matches(';'))
    }
}

/// The sum of the digits from 1 to `highest`.
pub fn triangle(highest: usize) -> u32 {
    (highest * (highest + 1) / 2) as u32
}

/// Passes `wanted` in either letter case, if that comes next.
fn take(text: &mut &[u8], wanted: u8) -> bool {
    let next = text.trim_ascii_start().split_first();
    next.filter(|it| it.0.to_ascii_lowercase() == wanted).map(|(_, rest)| *text = rest).is_some()
}

/// The same for what stands between cages, also in a list of JSON strings.
fn take_separator(text: &mut &[u8]) -> bool {
    b";,\"[]".iter().any(|&mark| take(text, mark))
}

fn figures(text: &mut &[u8]) -> Option<u32> {
    let start = text.trim_ascii_start();
    let figures;
    (figures, *text) = start.split_at(start.iter().take_while(|it| it.is_ascii_digit()).count());
    let add = |number, figure: &u8| 10 * number + u32::from(figure - b'0');
    (1..9).contains(&figures.len()).then(|| figures.iter().fold(0, add))
}
