//! `sample`

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use crate::engine::Sudoku;
use crate::output::{Page, Writer};
use crate::pipeline::{Batch, Operation, Tools};
use crate::random::Random;
use crate::rows::{Column, Row, Schema};

/// Keeps a random choice of the records, in one pass. It is good for one run.
pub struct DrawSample {
    /// How many to keep for each value of the `stratum`.
    size: usize,
    stratum: Option<Column>,
    writer: Writer,
    pool: Mutex<Pool>,
}

struct Pool {
    random: Random,
    strata: HashMap<Box<str>, Reservoir>,
    /// The rows that are kept, among some that no longer are.
    page: Page,
    /// Where the text of each starts, and where the last ends.
    starts: Vec<usize>,
    kept: usize,
}

#[derive(Default)]
struct Reservoir {
    seen: u64,
    rows: Vec<usize>,
}

impl DrawSample {
    pub fn new(size: usize, seed: u64, stratum: Option<Column>, writer: Writer) -> Self {
        let (random, (strata, page, kept)) = (Random::new(seed, 0), Default::default());
        let pool = Mutex::new(Pool { random, strata, page, starts: vec![0], kept });
        Self { size, stratum, writer, pool }
    }

    /// The records in input order, how many they are, and how many strata have too few.
    pub fn finish(self) -> (Page, u64, u64) {
        let mut pool = self.pool.into_inner().unwrap_or_else(PoisonError::into_inner);
        pool.sweep(&self.writer);
        let short = pool.strata.values().filter(|it| it.rows.len() < self.size).count();
        (pool.page, pool.kept as u64, short as u64)
    }

    /// Gives a record the same chance as each before it.
    fn consider(&self, row: &dyn Row, pool: &mut Pool) {
        let value = self.stratum.map_or("all".into(), |column| row.value(column).text());
        let reservoir = match pool.strata.get_mut(&*value) {
            Some(known) => known,
            None => pool.strata.entry(value.into()).or_default(),
        };
        reservoir.seen += 1;
        let number = pool.starts.len() - 1;
        if reservoir.rows.len() < self.size {
            reservoir.rows.push(number);
            pool.kept += 1;
        } else {
            let place = pool.random.below_large(reservoir.seen).try_into().unwrap_or(usize::MAX);
            let Some(replaced) = reservoir.rows.get_mut(place) else { return };
            *replaced = number;
        }
        self.writer.write(&mut pool.page, row);
        pool.starts.push(pool.page.text.len());
        if number > pool.kept + pool.kept / 2 + 1024 {
            pool.sweep(&self.writer);
        }
    }
}

impl Pool {
    /// Forgets the rows that have been replaced.
    fn sweep(&mut self, writer: &Writer) {
        let mut rows: Vec<_> = self.strata.values_mut().flat_map(|it| &mut it.rows).collect();
        rows.sort_unstable();
        let (mut page, mut starts) = (Page::default(), vec![0]);
        for row in rows {
            page.text.push(&self.page.text.as_bytes()[self.starts[*row]..self.starts[*row + 1]]);
            let arrays = writer.arrays(&mut page).iter_mut().zip(&self.page.arrays);
            arrays.for_each(|(array, old)| array.extend(old, *row..*row + 1));
            *row = starts.len() - 1;
            starts.push(page.text.len());
        }
        (self.page, self.starts) = (page, starts);
    }
}

impl Operation for DrawSample {
    const SCHEMA: Schema = Schema::RECORDS;
    type Totals = ();

    fn run<P: Sudoku>(&self, _: &mut Tools<P>, batch: &mut Batch<P>) {
        batch.in_order(|| {
            let pool = &mut self.pool.lock().unwrap_or_else(PoisonError::into_inner);
            for entry in batch.records().entries() {
                batch.with_row(entry, |row| {
                    self.writer.takes(row).then(|| self.consider(row, pool))
                });
            }
        });
    }

    fn recall<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>, (): &()) {
        self.run(tools, batch);
    }
}
